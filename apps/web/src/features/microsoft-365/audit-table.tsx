import type { SecurityEvent } from '@guardianx/contracts';
import { parseLog } from '@guardianx/parsers';
import { useMemo } from 'react';
import { Table, type Column } from '../../ui/data-table';
import { revealDirection } from '../../ui/format';
import { SeverityTag } from '../../ui/tags';
import { Time } from '../../ui/time';

const columns: Column<SecurityEvent>[] = [
  { header: 'Time', width: 150, cell: ({ timestamp }) => <Time value={timestamp} /> },
  { header: 'Severity', width: 116, cell: ({ severity }) => <SeverityTag severity={severity} /> },
  { header: 'Message', cell: ({ message }) => revealDirection(message) },
  {
    header: 'Category',
    width: 200,
    cell: ({ category }) => <div className="muted truncate">{category}</div>,
  },
];

/** Audit records, as the events that ingesting them would make. */
export default function AuditTable({ records, at }: { records: object[]; at: number }) {
  const rows = useMemo(() => {
    const labels = { source: 'Microsoft 365', sourceType: 'office365', metadata: {} };
    const context = { ...labels, format: 'json', receivedAt: at } as const;
    return records.map((record, row) => parseLog(JSON.stringify(record), String(row), context));
  }, [records, at]);
  if (rows.length === 0) return <p>There are no directory audits in the last 7 days.</p>;
  return (
    <div className="panel">
      <Table label="Latest directory audits" {...{ columns, rows }} />
    </div>
  );
}
