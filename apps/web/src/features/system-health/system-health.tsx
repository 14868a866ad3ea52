import { routes, type SystemHealth as Health } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { useRoute } from '../../api/queries';
import { Table, type Column } from '../../ui/data-table';
import { formatBytes, formatCount } from '../../ui/format';
import { StatCard } from '../../ui/layout';
import { ErrorPanel, Notice } from '../../ui/states';

type Row<List extends 'services' | 'stages'> = Health[List][number] & { id: string };

const state = (isGood: boolean, text: string) => (
  <span className={isGood ? 'good' : 'bad'}>{text}</span>
);

const serviceColumns: Column<Row<'services'>>[] = [
  { header: 'Service', width: 180, cell: ({ name }) => <strong>{name}</strong> },
  { header: 'State', cell: ({ ready, problem }) => state(ready, problem ?? 'Ready') },
  {
    header: 'Storage',
    width: 140,
    align: 'end',
    labelled: true,
    cell: ({ storageBytes }) => (storageBytes === null ? '–' : formatBytes(storageBytes)),
  },
];

const stageColumns: Column<Row<'stages'>>[] = [
  { header: 'Stage', width: 180, cell: ({ name }) => <strong>{name}</strong> },
  {
    header: 'State',
    cell: ({ running }) =>
      running === null ? 'Unknown' : state(running, running ? 'Running' : 'Not running'),
  },
  { header: 'Topic', width: 200, cell: ({ topic }) => <code>{topic}</code> },
  {
    header: 'Lag',
    width: 140,
    align: 'end',
    labelled: true,
    cell: ({ lag }) => (lag === null ? '–' : formatCount(lag)),
  },
];

const withIds = <T extends { name: string }>(rows?: T[]) =>
  rows?.map((row) => ({ ...row, id: row.name }));
const reach = (server?: { ready: boolean }) => server && (server.ready ? 'Up' : 'Down');

export function SystemHealth() {
  const { data, error, isPending, refetch } = useRoute(
    routes.getSystemHealth,
    {},
    { refetchInterval: 5000 },
  );
  // An old answer would say that all is well.
  if (error)
    return <ErrorPanel title="Failed to load system health" error={error} onRetry={refetch} />;
  const disk = data?.mongodb.disk;
  const stored = data?.services.reduce((sum, { storageBytes }) => sum + (storageBytes ?? 0), 0);

  return (
    <div className="stack">
      {data?.healthy === true && <Notice tone="success" title="Everything is running." />}
      {data?.healthy === false && <Notice tone="warning" title="Something is not running." />}
      <div className="stats">
        <StatCard label="Kafka" value={reach(data?.kafka)} loading={isPending}>
          {data?.kafka.problem}
        </StatCard>
        <StatCard label="MongoDB" value={reach(data?.mongodb)} loading={isPending}>
          {data?.mongodb.problem}
        </StatCard>
        <StatCard
          label="Stored"
          value={stored ? formatBytes(stored) : undefined}
          loading={isPending}
        >
          In MongoDB, with indexes
        </StatCard>
        <StatCard
          label="Disk used"
          value={disk ? `${Math.round((100 * disk.usedBytes) / disk.totalBytes)}%` : undefined}
          loading={isPending}
        >
          {disk && `${formatBytes(disk.totalBytes - disk.usedBytes)} free for MongoDB`}
        </StatCard>
      </div>
      <section className="panel">
        <div className="panel-bar">
          <h2>Services</h2>
          <Link className="push" to="/api-reference">
            API reference
          </Link>
        </div>
        <Table label="Services" columns={serviceColumns} rows={withIds(data?.services)} />
      </section>
      <section className="panel">
        <div className="panel-bar">
          <h2>Pipeline</h2>
          <p className="muted">
            Lag counts the Kafka records that wait. One holds up to 1,000 logs.
          </p>
        </div>
        <Table label="Pipeline" columns={stageColumns} rows={withIds(data?.stages)} />
      </section>
    </div>
  );
}
