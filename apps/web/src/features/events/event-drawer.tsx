import { Drawer } from '@blueprintjs/core';
import type { SecurityEvent } from '@guardianx/contracts';
import { useFocusReturn } from '../../ui/use-focus-return';
import { EventDetails } from './event-details';

interface EventDrawerProps {
  event: SecurityEvent;
  onClose: () => void;
}

export function EventDrawer({ event, onClose }: EventDrawerProps) {
  useFocusReturn();
  return (
    <Drawer isOpen title="Event details" size="min(620px, 100%)" onClose={onClose}>
      <section className="stack event-details" aria-label="Event details" tabIndex={0}>
        <EventDetails event={event} />
      </section>
    </Drawer>
  );
}
