import { lazy, Suspense } from 'react';
import { useSearchParams } from 'react-router-dom';
import { useCan } from '../../api/session';
import { Loading } from '../../ui/states';
import { TabView } from '../../ui/tab-view';
import { FileUpload } from '../upload/file-upload';

const sections = [
  {
    id: 'monitor',
    title: 'Monitor',
    permission: 'events:read',
    View: lazy(() => import('../events/events-dashboard')),
  },
  {
    id: 'sources',
    title: 'Log Sources',
    permission: 'sources:read',
    View: lazy(() => import('../sources/sources-view')),
  },
  {
    id: 'test',
    title: 'Test Utilities',
    permission: 'events:write',
    View: lazy(() => import('../test-logs/test-utilities-view')),
  },
] as const;

export default function IngestionView() {
  const can = useCan();
  const [params, setParams] = useSearchParams();
  const allowed = sections.filter(({ permission }) => can(permission));
  const selected = allowed.find(({ id }) => id === params.get('section')) ?? sections[0];

  return (
    <TabView
      tabs={allowed}
      selected={selected.id}
      onSelect={(section) => setParams(section === 'monitor' ? {} : { section })}
      toolbar={can('events:write') && <FileUpload />}
    >
      <Suspense key={selected.id} fallback={<Loading text="Loading page..." />}>
        <selected.View />
      </Suspense>
    </TabView>
  );
}
