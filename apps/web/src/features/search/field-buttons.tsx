import {
  AddColumnRightIcon,
  AsteriskIcon,
  RemoveColumnIcon,
  ZoomInIcon,
  ZoomOutIcon,
} from '@blueprintjs/icons';
import type { Scalar } from '@guardianx/contracts';
import { quoteField, termFor } from '@guardianx/detection/search';
import { IconButton } from '../../ui/icon-button';
import { useSearchState } from './use-search-state';

export const existsTerm = (field: string): string => `${quoteField(field)}:*`;

export function FilterButtons({ field, value }: { field: string; value: Scalar }) {
  const { addTerm } = useSearchState();
  const name = `${field}: ${String(value).slice(0, 60)}`;
  return (
    <>
      <IconButton
        Icon={ZoomInIcon}
        label={`Filter for ${name}`}
        onClick={() => addTerm(termFor(field, value))}
      />
      <IconButton
        Icon={ZoomOutIcon}
        label={`Filter out ${name}`}
        onClick={() => addTerm(termFor(field, value), { negate: true })}
      />
    </>
  );
}

export function ExistsButton({ field }: { field: string }) {
  const { addTerm } = useSearchState();
  return (
    <IconButton
      Icon={AsteriskIcon}
      label={`Filter for events with ${field}`}
      onClick={() => addTerm(existsTerm(field))}
    />
  );
}

export function ColumnButton({ field }: { field: string }) {
  const { state, toggleColumn } = useSearchState();
  const isShown = state.columns.includes(field);
  return (
    <IconButton
      Icon={isShown ? RemoveColumnIcon : AddColumnRightIcon}
      label={`${isShown ? 'Remove' : 'Add'} column ${field}`}
      disabled={isShown && state.columns.length === 1}
      onClick={() => toggleColumn(field)}
    />
  );
}
