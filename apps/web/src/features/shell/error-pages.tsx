import { Button } from '@blueprintjs/core';
import { ErrorIcon } from '@blueprintjs/icons';
import { useEffect } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { Brand } from '../../ui/brand';
import { EmptyState } from '../../ui/states';

export function NotFoundPage() {
  const { pathname } = useLocation();
  useEffect(() => console.warn('404: no page at', pathname), [pathname]);
  return (
    <main className="state state-tall">
      <title>Page not found · GuardianX</title>
      <Brand />
      <h1 className="display">404</h1>
      <p>Oops! Page not found</p>
      <Link to="/">Return to Home</Link>
    </main>
  );
}

/** The error boundary. The router has already logged the error. */
export function CrashPage() {
  return (
    <div role="alert">
      <EmptyState
        icon={<ErrorIcon />}
        title="Something went wrong"
        actions={<Button intent="primary" text="Reload Page" onClick={() => location.reload()} />}
      >
        An error occurred while rendering this component
      </EmptyState>
    </div>
  );
}
