import { Menu, MenuItem, PopoverNext } from '@blueprintjs/core';
import {
  ArrowLeftIcon,
  ArrowRightIcon,
  CaretDownIcon,
  HorizontalBarChartIcon,
  RemoveColumnIcon,
} from '@blueprintjs/icons';
import { arrowKeysAmong } from '../../../ui/arrow-keys';
import { isProse, moveColumn } from '../columns';
import { useSearchState } from '../use-search-state';

const enabledItem = '[role=menuitem]:not([aria-disabled=true])';

export function ColumnHeader({ field }: { field: string }) {
  const { state, change, toggleColumn } = useSearchState();
  const { columns } = state;
  const move = (places: number) => change({ columns: moveColumn(columns, field, places) });

  const menu = (
    <Menu aria-label={`Column ${field}`} onKeyDown={arrowKeysAmong(enabledItem)}>
      <MenuItem
        icon={<ArrowLeftIcon />}
        text="Move left"
        disabled={columns[0] === field}
        onClick={() => move(-1)}
      />
      <MenuItem
        icon={<ArrowRightIcon />}
        text="Move right"
        disabled={columns.at(-1) === field}
        onClick={() => move(1)}
      />
      <MenuItem
        icon={<HorizontalBarChartIcon />}
        text="Count by this field"
        onClick={() => change({ view: 'counts', groupBy: field, around: undefined })}
      />
      <MenuItem
        icon={<RemoveColumnIcon />}
        text="Remove column"
        disabled={columns.length === 1}
        onClick={() => toggleColumn(field)}
      />
    </Menu>
  );
  const isWide = columns.some(isProse) ? isProse(field) : columns.at(-1) === field;
  return (
    <th scope="col" data-wide={isWide || undefined}>
      <PopoverNext
        placement="bottom-start"
        arrow={false}
        animation="minimal"
        content={menu}
        onOpened={(popover) => popover.querySelector<HTMLElement>(enabledItem)?.focus()}
      >
        <button className="cell-button cell-line">
          <span className="truncate" title={field}>
            {field}
          </span>
          <CaretDownIcon size={12} />
        </button>
      </PopoverNext>
    </th>
  );
}
