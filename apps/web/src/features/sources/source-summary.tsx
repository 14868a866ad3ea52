import type { Activity } from '@guardianx/contracts';
import { plural } from '../../ui/format';
import { StatCard } from '../../ui/layout';
import { formatRate } from './activity';
import type { SourceList } from './use-sources';

export function SourceSummary({ list: { sources, unconfigured } }: { list: SourceList }) {
  const active = sources.filter((source) => source.active);
  const connected = active.filter(({ status }) => status === 'connected');
  const silent = active.filter((source) => source.silent);
  const total = (count: (activity: Activity) => number) =>
    [...sources, ...unconfigured].reduce((sum, { activity }) => sum + count(activity), 0);

  return (
    <div className="stats">
      <StatCard label="Connected" value={`${connected.length} / ${active.length}`} loading={false}>
        {silent.length > 0 ? `${silent.length} silent` : 'None is silent'}
      </StatCard>
      <StatCard
        label="Events a minute"
        value={formatRate(total(({ eventsPerMinute }) => eventsPerMinute))}
        loading={false}
      >
        Over the last five minutes
      </StatCard>
      <StatCard
        label="Parse failures"
        value={total(({ parseFailures }) => parseFailures)}
        loading={false}
      >
        Of{' '}
        {plural(
          total(({ events }) => events),
          'event',
        )}{' '}
        in the last hour
      </StatCard>
      <StatCard label="Dropped" value={total(({ dropped }) => dropped)} loading={false}>
        In the last hour
      </StatCard>
    </div>
  );
}
