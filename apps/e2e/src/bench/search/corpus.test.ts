import { parseBatch } from '@guardianx/ingestion/stages';
import { arrivals, lastDays, rawBatches } from './corpus';
import { addressHits, rareAddress, rareSubstring, samples, substringHits } from './planted';

it.each(arrivals)('plants each rare value as often as it says, in %s', (arrival) => {
  const batches = [...rawBatches({ events: 5000, days: 2, arrival })];
  const events = batches.flatMap(parseBatch).map(({ event }) => event);
  const { from, to } = lastDays(2);
  expect(events.filter(({ timestamp }) => timestamp >= from && timestamp <= to)).toHaveLength(5000);
  expect(new Set(events.map(({ id }) => id)).size).toBe(5000);

  for (let index = 0; index <= samples; index++) {
    const [address, inWord] = [rareAddress(index), new RegExp(`\\w${rareSubstring(index)}\\w`)];
    expect(events.filter(({ fields }) => fields['source.ip'] === address)).toHaveLength(
      addressHits,
    );
    expect(events.filter(({ message }) => inWord.test(message))).toHaveLength(substringHits);
  }
});
