import { GlobeIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { useRoute } from '../../api/queries';

/** Where an address is and who owns its network. Nothing, for one that no database knows. */
export function AddressPlace({ address }: { address: string }) {
  const { data } = useRoute(routes.locateAddress, { params: { address } }, { staleTime: 600_000 });
  if (!data?.place) return null;
  const { city, region, country, latitude, longitude, asn, owner } = data.place;
  const parts = [
    [city, region, country].filter(Boolean).join(', '),
    latitude !== undefined && `${latitude.toFixed(2)}, ${longitude?.toFixed(2) ?? '?'}`,
    [asn && `AS${asn}`, owner].filter(Boolean).join(' '),
  ];
  return (
    <p className="row" role="note" aria-label="Place">
      <GlobeIcon className="muted" />
      {parts.filter(Boolean).join(' · ')}
      {data.credit && <span className="small muted">Data: {data.credit}</span>}
    </p>
  );
}
