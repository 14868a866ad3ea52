import { isDemo, type SecurityEvent } from '@guardianx/contracts';
import { useState, type ReactNode } from 'react';
import { DataTable, type Column } from '../../ui/data-table';
import { DemoTag, SeverityTag } from '../../ui/tags';
import { Time } from '../../ui/time';
import { EventDrawer } from './event-drawer';
import './events.css';
import type { useEvents } from './use-events';

/** More than a row can show. Laying out a whole 256 KiB message each second would stall the page. */
const previewLength = 500;

interface EventsTableProps {
  events: ReturnType<typeof useEvents>;
  skeletonRows: number;
  showCategory?: boolean;
  empty: ReactNode;
}

export function EventsTable({ events, showCategory, ...table }: EventsTableProps) {
  // The event itself is kept, so that it stays open when newer ones push its row off the page.
  const [opened, setOpened] = useState<SecurityEvent>();

  const columns: Column<SecurityEvent>[] = [
    { header: 'Time', width: 150, cell: ({ timestamp }) => <Time value={timestamp} /> },
    { header: 'Source', width: 204, cell: (event) => <SourceCell event={event} /> },
    {
      header: 'Severity',
      width: 116,
      trailing: true,
      cell: ({ severity }) => <SeverityTag severity={severity} />,
    },
    {
      header: 'Message',
      cell: (event) => (
        <button className="cell-button mono event-preview" onClick={() => setOpened(event)}>
          {event.message.slice(0, previewLength) || <span className="muted">(no message)</span>}
        </button>
      ),
    },
  ];
  if (showCategory) {
    columns.push({
      header: 'Category',
      width: 140,
      trailing: true,
      cell: ({ category }) => <div className="muted truncate">{category ?? 'Uncategorized'}</div>,
    });
  }

  return (
    <>
      <DataTable
        {...table}
        label="Security events"
        columns={columns}
        query={events}
        rows={events.data?.logs}
        failure="Failed to refresh logs"
        onOpen={setOpened}
      />
      {opened && <EventDrawer event={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function SourceCell({ event }: { event: SecurityEvent }) {
  return (
    <div className="cell-line">
      <span className="truncate" title={event.source}>
        {event.source}
      </span>
      {isDemo(event) && <DemoTag />}
    </div>
  );
}
