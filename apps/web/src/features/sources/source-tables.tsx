import type { Source } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { useCan } from '../../api/session';
import { Table, type Column } from '../../ui/data-table';
import { Fold } from '../../ui/fold';
import { formatCount } from '../../ui/format';
import { eventsUrl } from '../log-ingestion/links';
import { formatRate, History, LastMessage, ParseFailures } from './activity';
import { ConnectButton, DeleteButton, OpenButton, SetUpButton } from './source-actions';
import { addressOf } from './source-types';
import type { SourceList } from './use-sources';

type Unconfigured = SourceList['unconfigured'][number];

const nameColumn: Column<{ name: string }> = {
  header: 'Name',
  cell: ({ name }) => (
    <Link className="name" to={eventsUrl({ source: name })}>
      {name}
    </Link>
  ),
};

const lastMessageColumn: Column<Unconfigured> = {
  header: 'Last message',
  width: 120,
  labelled: true,
  cell: ({ activity }) => <LastMessage time={activity.lastMessage} />,
};

const activityColumns: Column<Unconfigured>[] = [
  nameColumn,
  { header: 'Last hour', width: 200, cell: ({ activity }) => <History activity={activity} /> },
  {
    header: 'Events/min',
    width: 100,
    labelled: true,
    cell: ({ activity }) => formatRate(activity.eventsPerMinute),
  },
  lastMessageColumn,
  {
    header: 'Parse failures',
    width: 120,
    labelled: true,
    cell: ({ name, activity }) => <ParseFailures name={name} count={activity.parseFailures} />,
  },
  {
    header: 'Dropped',
    width: 90,
    labelled: true,
    cell: ({ activity }) => (
      <span title={activity.lastDrop ?? undefined}>{formatCount(activity.dropped)}</span>
    ),
  },
];

const setUpColumn: Column<Unconfigured> = {
  header: 'Actions',
  width: 100,
  align: 'end',
  cell: ({ name }) => <SetUpButton name={name} />,
};

export function UnconfiguredSources({ names }: { names: Unconfigured[] }) {
  const canChange = useCan()('sources:write');
  if (names.length === 0) return null;
  return (
    <section className="panel">
      <div className="panel-bar">
        <h2>Other senders</h2>
        <p className="muted">
          Their logs are stored. Set one up for a time zone, field extraction and an alert on
          silence.
        </p>
      </div>
      <Table
        label="Other senders"
        columns={canChange ? [...activityColumns, setUpColumn] : activityColumns}
        rows={names.map((row) => ({ ...row, id: row.name }))}
      />
    </section>
  );
}

const disconnectedColumns: Column<Source>[] = [
  nameColumn,
  { header: 'Address', cell: (source) => <code className="muted">{addressOf(source)}</code> },
  { header: 'Type', width: 140, labelled: true, cell: ({ type }) => type },
  lastMessageColumn,
];

const reconnectColumn: Column<Source> = {
  header: 'Actions',
  width: 210,
  align: 'end',
  cell: (source) => (
    <>
      <ConnectButton source={source} />
      <OpenButton source={source} opens="edit" />
      <DeleteButton source={source} />
    </>
  ),
};

export function DisconnectedSources({ sources }: { sources: Source[] }) {
  const canChange = useCan()('sources:write');
  if (sources.length === 0) return null;
  return (
    <Fold title={`Disconnected sources (${sources.length})`}>
      <div className="panel">
        <Table
          label="Disconnected sources"
          columns={canChange ? [...disconnectedColumns, reconnectColumn] : disconnectedColumns}
          rows={sources}
        />
      </div>
    </Fold>
  );
}
