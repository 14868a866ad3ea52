import { Button, ButtonGroup } from '@blueprintjs/core';
import { ChevronBackwardIcon, ChevronLeftIcon, ChevronRightIcon } from '@blueprintjs/icons';
import { formatCount } from './format';

interface PagerProps {
  list: { page: number; pageSize: number; total: number; totalPages: number } | undefined;
  onChange: (page: number) => void;
  /** How many rows the server lets a client page through. */
  depth?: number;
}

export function Pager({ list, onChange, depth = Infinity }: PagerProps) {
  if (!list || list.total === 0) return null;
  const { page, pageSize, total, totalPages } = list;
  const lastPage = Math.min(totalPages, Math.floor(depth / pageSize));
  const [first, last] = [(page - 1) * pageSize + 1, Math.min(page * pageSize, total)];

  return (
    <nav className="pager" aria-label="Pages">
      <span>
        {page > lastPage
          ? `This page is past the end of ${formatCount(total)} rows`
          : `${formatCount(first)}–${formatCount(last)} of ${formatCount(total)}`}
        {page === lastPage && lastPage < totalPages && '. Narrow the time range to see the rest.'}
      </span>
      <span className="push">
        Page {formatCount(page)} of {formatCount(lastPage)}
      </span>
      <ButtonGroup variant="minimal">
        <Button
          icon={<ChevronBackwardIcon />}
          aria-label="First page"
          disabled={page === 1}
          onClick={() => onChange(1)}
        />
        <Button
          icon={<ChevronLeftIcon />}
          aria-label="Previous page"
          disabled={page === 1}
          onClick={() => onChange(Math.min(page - 1, lastPage))}
        />
        <Button
          icon={<ChevronRightIcon />}
          aria-label="Next page"
          disabled={page >= lastPage}
          onClick={() => onChange(page + 1)}
        />
      </ButtonGroup>
    </nav>
  );
}
