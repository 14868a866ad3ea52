import { FeedIcon } from '@blueprintjs/icons';
import { integrationKinds, type Integration } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { useCan } from '../../../api/session';
import { DataTable, type Column } from '../../../ui/data-table';
import { plural } from '../../../ui/format';
import { LinkButton } from '../../../ui/link-button';
import { EmptyState } from '../../../ui/states';
import { useUrlState } from '../../../ui/url-state';
import { Unavailable } from '../../integrations/integration-list';
import { ProblemText } from '../../integrations/problems';
import { StateTag, When } from '../../integrations/state-tag';
import { useIntegrationList } from '../../integrations/use-integration-list';
import { feedsUrl } from '../links';
import { Holdings } from './holdings';
import { ReportsDrawer } from './reports-drawer';
import { feedKinds } from './use-feeds';

function Problems({ feed: { streams } }: { feed: Integration }) {
  const problem = streams.find((stream) => stream.problem)?.problem;
  const skipping = streams.filter(({ skipped }) => skipped > 0);
  return (
    <div className="stream-health">
      {problem && (
        <p className="bad">
          <ProblemText problem={problem} />
        </p>
      )}
      {skipping.map(({ id, skipped, lastSkip }) => (
        <p key={id} className="muted">
          {plural(skipped, 'record')} skipped. The latest: {lastSkip}
        </p>
      ))}
      {!problem && skipping.length === 0 && <p className="muted">None</p>}
    </div>
  );
}

const columns: Column<Integration>[] = [
  { header: 'Feed', width: 200, cell: ({ name }) => <Link to={feedsUrl}>{name}</Link> },
  { header: 'Kind', width: 140, cell: ({ kind }) => integrationKinds[kind].label },
  { header: 'State', width: 120, cell: ({ state }) => <StateTag state={state} /> },
  { header: 'Last sync', width: 100, labelled: true, cell: (it) => <When time={it.lastSync} /> },
  { header: 'Holds', width: 170, cell: (feed) => <Holdings feed={feed} /> },
  { header: 'Problems', labelled: true, cell: (feed) => <Problems feed={feed} /> },
];

export function FeedHealth() {
  const url = useUrlState();
  const canConnect = useCan()('sources:write');
  const { query, integrations } = useIntegrationList(feedKinds);
  const opened = integrations?.find(({ id }) => id === url.text('feed'));
  if (query.data?.unavailable.includes('threat-feed'))
    return <Unavailable services={['threat-feed']} />;

  return (
    <section className="panel" aria-label="Feed health">
      <DataTable
        label="Feeds"
        columns={columns}
        query={query}
        rows={integrations}
        failure="Failed to load feeds"
        skeletonRows={2}
        empty={
          <EmptyState
            icon={<FeedIcon />}
            title="No threat feeds"
            actions={canConnect && <LinkButton text="Connect a feed" to={feedsUrl} />}
          >
            GuardianX collects from AlienVault OTX, USM Anywhere, TAXII servers and MISP feeds.
          </EmptyState>
        }
      />
      {opened && <ReportsDrawer feed={opened} />}
    </section>
  );
}
