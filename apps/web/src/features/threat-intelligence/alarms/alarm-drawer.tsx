import { routes, type Alarm } from '@guardianx/contracts';
import { termFor } from '@guardianx/detection/search';
import { useRoute } from '../../../api/queries';
import { capitalise, revealDirection } from '../../../ui/format';
import { Facts } from '../../../ui/layout';
import { LinkButton } from '../../../ui/link-button';
import { ErrorPanel, Loading } from '../../../ui/states';
import { SeverityTag } from '../../../ui/tags';
import { Time } from '../../../ui/time';
import { searchUrl } from '../../search/search-state';
import { DetailsDrawer } from '../parts';
import { End, statusLabel } from './alarm-parts';

const shown = (text: string | undefined) => text && revealDirection(capitalise(text));

function eventUrlOf({ alarm_id, create_time }: Alarm): string {
  const after = (minutes: number) =>
    new Date(Date.parse(create_time) + minutes * 60_000).toISOString();
  return searchUrl({ q: termFor('event.id', alarm_id), range: { from: after(-5), to: after(5) } });
}

interface AlarmDrawerProps {
  params: Record<'feedId' | 'id', string>;
  onClose: () => void;
}

export function AlarmDrawer({ params, onClose }: AlarmDrawerProps) {
  const { data: alarm, error, isPending, refetch } = useRoute(routes.getAlarm, { params });
  return (
    <DetailsDrawer title={alarm?.alarm_title ?? 'Alarm'} onClose={onClose}>
      {isPending && <Loading />}
      {error && <ErrorPanel title="Failed to load the alarm" error={error} onRetry={refetch} />}
      {alarm && (
        <>
          <Facts
            entries={[
              ['Severity', <SeverityTag severity={alarm.severity} />],
              ['Status', statusLabel(alarm.status)],
              ['Priority', shown(alarm.priority)],
              ['Category', shown(alarm.alarm_category)],
              ['Description', shown(alarm.description)],
              ['Technique', shown(alarm.attack_id)],
              ['Source', <End alarm={alarm} end="source" />],
              ['Destination', <End alarm={alarm} end="destination" />],
              ['Occurred', <Time value={alarm.create_time} />],
              ['Updated', <Time value={alarm.update_time} />],
              ['Alarm id', <code>{revealDirection(alarm.alarm_id)}</code>],
            ]}
          />
          <div className="row">
            <LinkButton intent="none" text="Show its event" to={eventUrlOf(alarm)} />
          </div>
        </>
      )}
    </DetailsDrawer>
  );
}
