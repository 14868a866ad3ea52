import type { Integration } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { plural } from '../../../ui/format';
import { intelligenceUrl } from '../links';
import { useIndicatorCounts } from './use-feeds';

/** A link to what a feed has brought. */
export function Holdings({ feed: { id, kind } }: { feed: Integration }) {
  const count = useIndicatorCounts()(id);
  if (kind === 'usm-anywhere')
    return <Link to={intelligenceUrl({ tab: 'alarms', feed: id })}>Its alarms</Link>;
  if (count === undefined) return null;
  const to = intelligenceUrl({ tab: kind === 'otx' ? 'pulses' : 'health', feed: id });
  return <Link to={to}>{plural(count, 'indicator')}</Link>;
}
