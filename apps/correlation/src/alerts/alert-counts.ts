import { verdicts, type RuleInsight } from '@guardianx/contracts';
import { Injectable } from '@nestjs/common';
import { AlertCollection, bySilence } from './alert-collection';

export type Judgement = Pick<RuleInsight, 'verdicts' | 'falsePositiveShare'>;

@Injectable()
export class AlertCounts {
  constructor(private readonly alerts: AlertCollection) {}

  /** Silent alerts count too: judging them is how a rule earns its way out of silent mode. */
  async judgementsOf(ruleIds: string[]): Promise<Map<string, Judgement>> {
    const totals = await this.alerts.documents
      .aggregate<{ _id: string; all: number; wrong: number }>(
        [
          { $match: { ruleId: { $in: ruleIds }, verdict: { $in: verdicts } } },
          {
            $group: {
              _id: '$ruleId',
              all: { $sum: 1 },
              wrong: { $sum: { $toInt: { $eq: ['$verdict', 'false-positive'] } } },
            },
          },
        ],
        { hint: { ruleId: 1, verdict: 1 } },
      )
      .toArray();
    return new Map(
      totals.map(({ _id, all, wrong }) => [
        _id,
        { verdicts: all, falsePositiveShare: wrong / all },
      ]),
    );
  }

  /** Those that began since a time, by the techniques that they cite. */
  byTechniques(since: string): Promise<{ techniques: string[]; alerts: number }[]> {
    return this.alerts.documents
      .aggregate<{ techniques: string[]; alerts: number }>([
        {
          $match: {
            timestamp: { $gte: since },
            techniques: { $exists: true },
            ...bySilence(false),
          },
        },
        { $group: { _id: '$techniques', alerts: { $sum: 1 } } },
        { $project: { _id: 0, techniques: '$_id', alerts: 1 } },
      ])
      .toArray();
  }

  /** By the first word of their rule's name, the most first. */
  distribution(): Promise<{ word: string; alerts: number }[]> {
    return this.alerts.documents
      .aggregate<{ word: string; alerts: number }>(
        [
          // To match a field that is missing, MongoDB would open each alert.
          { $group: { _id: '$ruleName', alerts: { $sum: { $cond: ['$silent', 0, 1] } } } },
          { $match: { alerts: { $gt: 0 } } },
          { $group: { _id: { $first: { $split: ['$_id', ' '] } }, alerts: { $sum: '$alerts' } } },
          { $sort: { alerts: -1, _id: 1 } },
          { $project: { _id: 0, word: '$_id', alerts: 1 } },
        ],
        { hint: 'by-rule' },
      )
      .toArray();
  }
}
