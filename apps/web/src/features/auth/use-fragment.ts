import { useEffect } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';

/** A link's secrets. They move from the address bar to the history entry, which outlasts a reload. */
export function useFragment(): URLSearchParams {
  const location = useLocation();
  const navigate = useNavigate();
  const { pathname, hash } = location;
  useEffect(() => {
    if (hash) void navigate(pathname, { replace: true, state: { hash } });
  }, [navigate, pathname, hash]);

  const kept = (location.state as { hash?: string } | null)?.hash ?? '';
  return new URLSearchParams((hash || kept).slice(1));
}
