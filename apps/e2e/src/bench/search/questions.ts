import { addressHits, rareAddress, rareSubstring, substringHits } from './planted';
import { pathOf } from './opensearch';

/** One question in both languages: a page of events, or with `countBy` a field's top values. */
export interface Question {
  q?: string;
  filter?: object;
  countBy?: { ours: string; theirs: string };
  /** How many events match, where that is known beforehand. */
  hits?: number;
}

export interface Comparison {
  title: string;
  /** The most that our time may be, as a multiple of theirs. */
  target?: number;
  /** Warming up is sample 0, and the timed calls count from 1. */
  question: (sample: number) => Question;
}

export const fromAddress = (address: string): Question => ({
  q: `source.ip:${address}`,
  filter: { term: { [pathOf('source.ip')]: address } },
});

const address = (index: number) => ({ ...fromAddress(rareAddress(index)), hits: addressHits });

/** It is spared the look at `source` that a bare word means for us. */
const substring = (index: number): Question => ({
  q: rareSubstring(index),
  filter: { wildcard: { message: `*${rareSubstring(index)}*` } },
  hits: substringHits,
});

export const comparisons: Comparison[] = [
  { title: 'Newest page', target: 1, question: () => ({}) },
  { title: 'Rare address, asked again', target: 2, question: () => address(0) },
  { title: 'Rare address, new each time', target: 2, question: address },
  {
    title: 'Counts by severity',
    target: 2,
    question: () => ({ countBy: { ours: 'severity', theirs: 'severity' } }),
  },
  { title: 'Rare substring, asked again', target: 5, question: () => substring(0) },
  { title: 'Rare substring, new each time', target: 5, question: substring },
  {
    title: 'Common word',
    question: () => ({ q: 'disconnected', filter: { match: { message: 'disconnected' } } }),
  },
  {
    title: 'Top values of user.name',
    question: () => ({ countBy: { ours: 'user.name', theirs: pathOf('user.name') } }),
  },
  { title: 'CIDR', question: () => fromAddress('10.7.0.0/16') },
];
