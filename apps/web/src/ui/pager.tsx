import { Button, ButtonGroup } from '@blueprintjs/core';
import { ChevronBackwardIcon, ChevronLeftIcon, ChevronRightIcon } from '@blueprintjs/icons';
import { useEffect, useEffectEvent } from 'react';
import { formatCount } from './format';
import { useUrlState } from './url-state';

interface PagerProps {
  list: { page: number; pageSize: number; total: number; totalPages: number } | undefined;
  /** How many rows the server lets a client page through. */
  depth?: number;
  /** Its name in the URL, for the second list of a view. */
  parameter?: string;
}

/** Moves the URL's `page`. */
export function Pager({ list, depth = Infinity, parameter }: PagerProps) {
  const { setPage } = useUrlState(parameter);

  // A list can shrink under its reader, and a link can outlive its page.
  const fallback = list && list.total > 0 && list.page > list.totalPages ? list.totalPages : 0;
  const fallBack = useEffectEvent(() => setPage(fallback, { replace: true }));
  useEffect(() => {
    if (fallback > 0) fallBack();
  }, [fallback]);

  if (!list || list.page > list.totalPages) return null;
  const { page, pageSize, total, totalPages } = list;
  const lastPage = Math.min(totalPages, Math.floor(depth / pageSize));
  const [first, last] = [(page - 1) * pageSize + 1, Math.min(page * pageSize, total)];

  return (
    <nav className="pager" aria-label="Pages">
      <span>
        {formatCount(first)}–{formatCount(last)} of {formatCount(total)}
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
          onClick={() => setPage(1)}
        />
        <Button
          icon={<ChevronLeftIcon />}
          aria-label="Previous page"
          disabled={page === 1}
          onClick={() => setPage(page - 1)}
        />
        <Button
          icon={<ChevronRightIcon />}
          aria-label="Next page"
          disabled={page >= lastPage}
          onClick={() => setPage(page + 1)}
        />
      </ButtonGroup>
    </nav>
  );
}
