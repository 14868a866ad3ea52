import { formatCount, formatTime, plural } from '../../ui/format';
import { StatCard } from '../../ui/layout';
import { formatAtLeast } from '../events/search-progress';
import type { EntityData } from './use-entity';

function SeenCard({ label, search }: { label: string; search: EntityData['first'] }) {
  const event = search.data?.logs[0];
  const [day, clock] = event ? formatTime(event.timestamp).split(' ') : [];
  return (
    <StatCard
      label={label}
      value={day ?? (search.state === 'complete' ? 'Never' : undefined)}
      loading={!event && search.state === 'running'}
    >
      <div className="truncate">{event && `${clock ?? ''} · ${event.source}`}</div>
    </StatCard>
  );
}

export function EntityCards({ data: { first, last, summary, alerts } }: { data: EntityData }) {
  const counts = summary.isStale ? undefined : summary.data;
  const alertCount = alerts.isPlaceholderData ? undefined : alerts.data?.total;
  const severe = counts ? counts.severities.critical + counts.severities.high : 0;
  return (
    <div className="stats">
      <SeenCard label="First seen" search={first} />
      <SeenCard label="Last seen" search={last} />
      <StatCard
        label="Events in range"
        value={counts && formatAtLeast(counts.total, counts.progress.state === 'complete')}
        loading={!counts && summary.state === 'running'}
      >
        {counts &&
          counts.total > 0 &&
          `${formatCount(severe)} high or critical, ${plural(counts.sources.length, 'source')}`}
      </StatCard>
      <StatCard
        label="Alerts in range"
        value={alertCount}
        loading={alertCount === undefined && alerts.isFetching}
      />
    </div>
  );
}
