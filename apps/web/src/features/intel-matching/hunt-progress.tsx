import { ProgressBar } from '@blueprintjs/core';
import { routes } from '@guardianx/contracts';
import { useRoute } from '../../api/queries';
import { plural } from '../../ui/format';
import { Time } from '../../ui/time';

/** The hunt that is under way, or else the last one. */
export function HuntProgress() {
  const hunt = useRoute(routes.listIndicatorHunts, {}, { refetchInterval: 3000 }).data?.hunts[0];
  if (!hunt) return null;
  const indicators = plural(hunt.indicators, 'new indicator');
  const found = `${plural(hunt.sightings, 'sighting')} in ${plural(hunt.events, 'stored event')}`;

  return (
    <div className="hunt-progress muted push" role="status" aria-label="Hunt">
      {hunt.endedAt ? (
        <span>
          Last hunt, <Time value={hunt.endedAt} />, for {indicators}: {found}
        </span>
      ) : (
        <>
          <span>
            Hunting for {indicators}: {hunt.state === 'waiting' ? 'waiting for the store' : found}
          </span>
          <ProgressBar aria-label="Hunted" intent="primary" stripes={false} value={hunt.fraction} />
        </>
      )}
    </div>
  );
}
