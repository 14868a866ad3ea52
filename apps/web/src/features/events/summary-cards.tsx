import { StatCard } from '../../ui/layout';
import { Ago } from '../../ui/time';
import type { useSummary } from './use-events';

const percent = new Intl.NumberFormat('en', { style: 'percent', maximumSignificantDigits: 2 });

export function SummaryCards({ summary }: { summary: ReturnType<typeof useSummary> }) {
  const { data, isPending: loading, dataUpdatedAt } = summary;
  const share = (count = 0) =>
    data?.total !== undefined &&
    data.total > 0 &&
    `${percent.format(count / data.total)} of events`;
  const [critical, high] = [data?.severities.critical, data?.severities.high];
  const busiest = data?.sources.toSorted((one, other) => other.count - one.count)[0];

  return (
    <div className="stats">
      <StatCard label="Critical Events" severity="critical" value={critical} loading={loading}>
        {share(critical)}
      </StatCard>
      <StatCard label="High Severity" severity="high" value={high} loading={loading}>
        {share(high)}
      </StatCard>
      <StatCard label="Active Sources" value={data?.sources.length} loading={loading}>
        {busiest && <div className="truncate">Busiest: {busiest.source}</div>}
      </StatCard>
      <StatCard label="Total Events" value={data?.total} loading={loading}>
        {dataUpdatedAt > 0 && (
          <>
            Last refreshed <Ago time={dataUpdatedAt} />
          </>
        )}
      </StatCard>
    </div>
  );
}
