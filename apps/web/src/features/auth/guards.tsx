import { LockIcon } from '@blueprintjs/icons';
import type { Permission } from '@guardianx/contracts';
import type { ReactNode } from 'react';
import { Navigate, Outlet, useLocation } from 'react-router-dom';
import { restoreSession, session, useCan, useUser } from '../../api/session';
import { EmptyState, ErrorPanel, Loading } from '../../ui/states';
import { useStore } from '../../ui/store';

/** What the sign-in page is told by the route that sent the visitor there. */
export interface SignInState {
  returnTo?: string;
}

export function RequireSession() {
  const state = useStore(session);
  const { pathname, search, hash } = useLocation();

  switch (state.status) {
    case 'signed-in':
      return <Outlet />;
    case 'checking':
      return <Loading text="Checking authentication..." />;
    case 'unreachable':
      return (
        <main className="state state-tall">
          <ErrorPanel
            title="Could not check your session"
            error={state.error}
            onRetry={restoreSession}
          />
        </main>
      );
    case 'signed-out': {
      const signIn: SignInState = state.byChoice ? {} : { returnTo: pathname + search + hash };
      return <Navigate to="/auth" replace state={signIn} />;
    }
  }
}

interface RequirePermissionProps {
  permission: Permission;
  children: ReactNode;
}

export function RequirePermission({ permission, children }: RequirePermissionProps) {
  const user = useUser();
  if (useCan()(permission)) return children;
  return (
    <EmptyState icon={<LockIcon />} title="You do not have access to this page">
      {user?.role === 'pending'
        ? 'Your account is waiting for an administrator to give it a role.'
        : 'Ask an administrator if you need a role that includes it.'}
    </EmptyState>
  );
}
