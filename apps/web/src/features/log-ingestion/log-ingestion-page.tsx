import { Tab, Tabs } from '@blueprintjs/core';
import { lazy, Suspense } from 'react';
import { useSearchParams } from 'react-router-dom';
import { Loading } from '../../ui/states';

const tabs = [
  {
    id: 'ingestion',
    title: 'Log Ingestion',
    View: lazy(() => import('../events/events-dashboard')),
  },
  {
    id: 'correlation',
    title: 'Attack Correlation',
    View: lazy(() => import('../correlation/correlation-view')),
  },
] as const;

export default function LogIngestionPage() {
  const [params, setParams] = useSearchParams();
  const selected = tabs.find(({ id }) => id === params.get('tab')) ?? tabs[0];

  return (
    <>
      <Tabs
        id="log-ingestion"
        className="tab-bar page-tabs"
        selectedTabId={selected.id}
        onChange={(tab) => setParams({ tab: String(tab) })}
      >
        {tabs.map(({ id, title }) => (
          <Tab key={id} id={id} title={title} />
        ))}
      </Tabs>
      <Suspense key={selected.id} fallback={<Loading text="Loading page..." />}>
        <selected.View />
      </Suspense>
    </>
  );
}
