import { Link } from 'react-router-dom';
import { EventsTable } from './events-table';
import { NoLogs } from './no-logs';
import { defaultPreset } from './time-range';
import { useEvents } from './use-events';

const rows = 5;

export function CompactDashboard() {
  const events = useEvents({ range: defaultPreset }, 1, rows);
  return (
    <section className="panel" aria-label="Recent events">
      <div className="panel-bar">
        <h2>Recent events</h2>
        <span className="muted">Last 24 hours</span>
        <Link className="push" to="/log-ingestion">
          View all
        </Link>
      </div>
      <EventsTable events={events} skeletonRows={rows} empty={<NoLogs view="all" />} />
    </section>
  );
}
