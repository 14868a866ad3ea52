import { SearchIcon } from '@blueprintjs/icons';
import type { Paging } from '@guardianx/contracts';
import type { UseQueryResult } from '@tanstack/react-query';
import { Link } from 'react-router-dom';
import { DataTable, type Column } from '../../ui/data-table';
import { revealDirection } from '../../ui/format';
import { Pager } from '../../ui/pager';
import { EmptyState } from '../../ui/states';
import { lookUpUrl } from '../intel-matching/links';

interface IndicatorsTableProps<Row> {
  columns: Column<Row>[];
  list: UseQueryResult<Paging & { indicators: Row[]; total: number; totalPages: number }>;
}

/** It lies in a drawer over another list, so its page has a name of its own in the URL. */
export function IndicatorsTable<Row>({ columns, list }: IndicatorsTableProps<Row>) {
  return (
    <>
      <DataTable
        label="Indicators"
        columns={columns}
        query={list}
        rows={list.data?.indicators.map((row, at) => ({ ...row, id: String(at) }))}
        failure="Failed to load indicators"
        empty={<EmptyState icon={<SearchIcon />} title="No indicators found" />}
      />
      <Pager list={list.data} parameter="indicatorPage" />
    </>
  );
}

export function LookUpLink({ value }: { value: string }) {
  return (
    <Link className="intel-value" to={lookUpUrl(value)} title="Look it up">
      <code>{revealDirection(value)}</code>
    </Link>
  );
}
