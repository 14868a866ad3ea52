import { Tag } from '@blueprintjs/core';
import { routes, type Pulse } from '@guardianx/contracts';
import { useRoute } from '../../../api/queries';
import { revealDirection } from '../../../ui/format';
import { Facts } from '../../../ui/layout';
import { ErrorPanel, Loading } from '../../../ui/states';
import { SeverityTag } from '../../../ui/tags';
import { Time } from '../../../ui/time';
import { DetailsDrawer, FeedLink } from '../parts';
import { PulseIndicators, type PulseParams } from './pulse-indicators';

const listed = (names: string[]) => revealDirection(names.join(', ')) || undefined;

function PulseFacts({ pulse }: { pulse: Pulse }) {
  const tags = (
    <span className="intel-tags">
      {pulse.tags.map((tag, at) => (
        <Tag key={at} minimal>
          {revealDirection(tag)}
        </Tag>
      ))}
    </span>
  );
  const references = pulse.references.map((text, at) => (
    <div key={at}>
      <FeedLink text={text} />
    </div>
  ));
  const page = `https://otx.alienvault.com/pulse/${encodeURIComponent(pulse.id)}`;
  return (
    <Facts
      entries={[
        ['Severity', <SeverityTag severity={pulse.severity} />],
        ['Author', pulse.author_name && revealDirection(pulse.author_name)],
        ['TLP', pulse.tlp?.toUpperCase()],
        ['Created', <Time value={pulse.created} />],
        ['Modified', <Time value={pulse.modified} />],
        ['Adversary', pulse.adversary && revealDirection(pulse.adversary)],
        ['Malware', listed(pulse.malware_families)],
        ['Techniques', listed(pulse.attack_ids)],
        ['Industries', listed(pulse.industries)],
        ['Targeted countries', listed(pulse.targeted_countries)],
        ['Tags', pulse.tags.length > 0 ? tags : undefined],
        ['References', references.length > 0 ? references : undefined],
        ['On OTX', <FeedLink text={page} />],
      ]}
    />
  );
}

export function PulseDrawer({ params, onClose }: { params: PulseParams; onClose: () => void }) {
  const { data: pulse, error, isPending, refetch } = useRoute(routes.getPulse, { params });
  return (
    <DetailsDrawer title={pulse?.name ?? 'Pulse'} onClose={onClose}>
      {isPending && <Loading />}
      {error && <ErrorPanel title="Failed to load the pulse" error={error} onRetry={refetch} />}
      {pulse && (
        <>
          {pulse.description && <p className="intel-text">{revealDirection(pulse.description)}</p>}
          <PulseFacts pulse={pulse} />
          <PulseIndicators params={params} />
        </>
      )}
    </DetailsDrawer>
  );
}
