// The stages from logs to blocks, for the benchmark, which fills a store without HTTP or Kafka.
export { parseBatch } from './normalise/parse-batch';
export { BlockWriter } from './store/block-writer';
