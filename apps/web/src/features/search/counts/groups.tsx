import { Link } from 'react-router-dom';
import type { TimeRange } from '../../events/time-range';
import { FilterButtons } from '../field-buttons';
import { Value } from '../results/value';
import { formatShare, ShareBar } from '../../../ui/share';

interface GroupsProps {
  field: string;
  range: TimeRange;
  groups: { value: string; count: number; countText: string; share: number; url: string }[];
}

export function CountsTable({ field, range, groups }: GroupsProps) {
  return (
    <table className="grid counts-table" aria-label={`Counts by ${field}`}>
      <thead>
        <tr>
          <th scope="col">{field}</th>
          <th scope="col">Events</th>
          <th scope="col">Share</th>
        </tr>
      </thead>
      <tbody>
        {groups.map(({ value, countText, share, url }) => (
          <tr key={value} className="reveals">
            <td>
              <div className="cell-line">
                <span className="truncate mono" title={value}>
                  <Value field={field} value={value} range={range} />
                </span>
                <span className="revealed">
                  <FilterButtons field={field} value={value} />
                </span>
              </div>
            </td>
            <td>
              <Link to={url} title="Show these events">
                {countText}
              </Link>
            </td>
            <td className="muted">{formatShare(share)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function CountsChart({ field, range, groups }: GroupsProps) {
  const longest = Math.max(...groups.map(({ count }) => count));
  return (
    <ul className="counts-chart" aria-label={`Chart of counts by ${field}`}>
      {groups.map(({ value, count, countText, share, url }) => (
        <li key={value}>
          <span className="truncate mono" title={value}>
            <Value field={field} value={value} range={range} />
          </span>
          <Link to={url} title={`${formatShare(share)}. Show these events`}>
            <ShareBar share={count / longest} />
            <span className="time">{countText}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
