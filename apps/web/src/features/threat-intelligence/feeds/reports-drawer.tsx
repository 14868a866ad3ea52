import { Button } from '@blueprintjs/core';
import { ArrowLeftIcon, SearchIcon } from '@blueprintjs/icons';
import { routes, type Integration, type Reply } from '@guardianx/contracts';
import { useRoute } from '../../../api/queries';
import { DataTable, type Column } from '../../../ui/data-table';
import { SearchBox } from '../../../ui/filters';
import { formatCount, revealDirection } from '../../../ui/format';
import { Pager } from '../../../ui/pager';
import { EmptyState } from '../../../ui/states';
import { useUrlState } from '../../../ui/url-state';
import { DetailsDrawer, keptFresh, OpenButton } from '../parts';
import { ReportIndicators } from '../report-indicators';

type Report = Reply<typeof routes.listReports>['reports'][number];

/** A feed's STIX indicators or MISP events, and the indicators of one of them. */
export function ReportsDrawer({ feed }: { feed: Integration }) {
  const url = useUrlState();
  const [q, id] = [url.text('q'), url.text('report')];
  const input = { params: { feedId: feed.id }, query: { q, page: url.page } };
  const list = useRoute(routes.listReports, input, keptFresh);
  const show = (report: string) => url.set({ report, indicatorPage: '' });
  const close = () => url.filter({ feed: '', q: '', report: '', indicatorPage: '' });

  const columns: Column<Report>[] = [
    { header: 'Report', cell: (it) => <OpenButton text={it.name} onClick={() => show(it.id)} /> },
    { header: 'Indicators', width: 110, align: 'end', cell: (it) => formatCount(it.indicators) },
  ];

  return (
    <DetailsDrawer title={feed.name} onClose={close}>
      {id ? (
        <>
          <div className="row">
            <Button
              icon={<ArrowLeftIcon />}
              text="All reports"
              autoFocus
              onClick={() => show('')}
            />
            <h3 className="intel-value">
              {revealDirection(list.data?.reports.find((it) => it.id === id)?.name ?? id)}
            </h3>
          </div>
          <ReportIndicators feedId={feed.id} id={id} />
        </>
      ) : (
        <div className="panel">
          <div className="panel-bar">
            <SearchBox
              label="Search reports"
              placeholder="Name or id"
              maxLength={200}
              value={q}
              onSearch={(text) => url.filter({ q: text })}
            />
          </div>
          <DataTable
            label="Reports"
            columns={columns}
            query={list}
            rows={list.data?.reports}
            failure="Failed to load reports"
            empty={<EmptyState icon={<SearchIcon />} title="No reports found" />}
            onOpen={(report) => show(report.id)}
          />
          <Pager list={list.data} />
        </div>
      )}
    </DetailsDrawer>
  );
}
