import {
  indicatorSeverities,
  indicatorStates,
  limits,
  type IndicatorListing,
  type IndicatorLookUp,
} from '@guardianx/contracts';
import { coveringValues, readIndicator } from '@guardianx/detection';
import { Injectable } from '@nestjs/common';
import { AllowList } from '../allow-list/allow-list';
import { IndicatorCollections } from '../indicators/collections';
import { describeEntry, withValue } from '../indicators/entry';

const byWeight = (a: IndicatorListing, b: IndicatorListing) =>
  indicatorStates.indexOf(a.state) - indicatorStates.indexOf(b.state) ||
  indicatorSeverities.indexOf(a.severity) - indicatorSeverities.indexOf(b.severity) ||
  b.value.length - a.value.length;

function verdictOf([first]: IndicatorListing[], isAllowed: boolean): IndicatorLookUp['verdict'] {
  if (isAllowed) return 'allowed';
  if (!first) return 'unknown';
  return first.state === 'live' ? 'known-bad' : 'inactive';
}

@Injectable()
export class LookUp {
  constructor(
    private readonly collections: IndicatorCollections,
    private readonly allowList: AllowList,
  ) {}

  async of(text: string): Promise<IndicatorLookUp> {
    const indicator = readIndicator(text);
    if (typeof indicator === 'string') {
      const problem = indicator;
      return { text, indicator: null, problem, verdict: 'unknown', listings: [], allowedBy: [] };
    }
    const values = coveringValues(indicator);
    const [listings, allowedBy] = await Promise.all([
      this.listingsOf(values),
      this.allowList.among(values),
    ]);
    const verdict = verdictOf(listings, allowedBy.length > 0);
    return { text, indicator, verdict, listings, allowedBy };
  }

  private async listingsOf(values: string[]): Promise<IndicatorListing[]> {
    const { entries, reports, feeds } = this.collections;
    const found = await entries.find({ $or: values.map(withValue) }).toArray();
    if (found.length === 0) return [];
    const [ofReports, ofFeeds] = await Promise.all([
      reports.find({ _id: { $in: found.map(({ report }) => report) } }).toArray(),
      feeds.find().toArray(),
    ]);
    const reportOf = new Map(ofReports.map(({ _id, id, name }) => [_id, { id, name }]));
    const feedOf = new Map(ofFeeds.map(({ _id, name }) => [_id, { id: _id, name }]));
    const listings = found.flatMap((entry) => {
      const [feed, report] = [feedOf.get(entry.feed), reportOf.get(entry.report)];
      return feed && report ? { ...describeEntry(entry, Date.now()), feed, report } : [];
    });
    return listings.sort(byWeight).slice(0, limits.listingsShown);
  }
}
