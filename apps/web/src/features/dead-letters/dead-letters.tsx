import { routes, type DeadLetterSummary } from '@guardianx/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import { useRoute } from '../../api/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { formatCount } from '../../ui/format';
import { CountBadge } from '../../ui/layout';
import { Pager } from '../../ui/pager';
import { Time } from '../../ui/time';
import { useUrlState } from '../../ui/url-state';
import { DeadLetterDrawer } from './dead-letter-drawer';
import { ReplayButton } from './replay-button';

const pageParameter = 'letters';

export function DeadLetters() {
  const url = useUrlState(pageParameter);
  const letters = useRoute(
    routes.listDeadLetters,
    { query: { page: url.page, pageSize: 10 } },
    { placeholderData: keepPreviousData, refetchInterval: 5000 },
  );
  const openId = url.text('letter');
  const open = ({ id }: DeadLetterSummary) => url.set({ letter: id });

  const columns: Column<DeadLetterSummary>[] = [
    { header: 'Failed', width: 160, cell: ({ failedAt }) => <Time value={failedAt} /> },
    { header: 'Stage', width: 110, labelled: true, cell: ({ stage }) => stage },
    { header: 'Source', width: 160, labelled: true, cell: ({ source }) => source ?? 'Unknown' },
    { header: 'Logs', width: 70, labelled: true, cell: ({ count }) => formatCount(count) },
    {
      header: 'Reason',
      cell: (letter) => (
        <button type="button" className="cell-button" onClick={() => open(letter)}>
          <span className="two-lines">{letter.reason}</span>
        </button>
      ),
    },
    {
      header: 'Actions',
      width: 130,
      align: 'end',
      cell: (letter) => <ReplayButton letter={letter} variant="minimal" size="small" />,
    },
  ];

  return (
    <section className="panel">
      <div className="panel-bar">
        <h2>
          Dead letters
          <CountBadge severity="high" count={letters.data?.total} />
        </h2>
        <p className="muted">
          Records that a stage could not handle, kept to be read and replayed.
        </p>
      </div>
      <DataTable
        label="Dead letters"
        columns={columns}
        query={letters}
        rows={letters.data?.deadLetters}
        failure="Failed to load dead letters"
        skeletonRows={1}
        empty={<p className="muted panel-note">Nothing has been set aside.</p>}
        onOpen={open}
      />
      <Pager list={letters.data} parameter={pageParameter} />
      {openId && <DeadLetterDrawer id={openId} onClose={() => url.set({ letter: undefined })} />}
    </section>
  );
}
