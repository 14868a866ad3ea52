import { LockIcon, ShieldIcon, TimeIcon } from '@blueprintjs/icons';
import { mustEnrol, type Permission } from '@guardianx/contracts';
import type { ReactNode } from 'react';
import { Navigate, Outlet, useLocation } from 'react-router-dom';
import { restoreSession, session, useCan, useUser } from '../../api/session';
import { LinkButton } from '../../ui/link-button';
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
      return <Outlet key={state.user.id} />;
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
  if (user && mustEnrol(user)) {
    return (
      <EmptyState
        icon={<ShieldIcon />}
        title="Set up a second factor to continue"
        actions={<LinkButton to="/security-settings?tab=mfa" text="Set up a second factor" />}
      >
        An administrator requires multi-factor authentication for your account.
      </EmptyState>
    );
  }
  if (user?.role === 'pending') {
    return (
      <EmptyState icon={<TimeIcon />} title="Waiting for approval">
        Your account is waiting for an administrator to give it a role. This page opens by itself
        once that is done.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={<LockIcon />} title="You do not have access to this page">
      Ask an administrator if you need a role that includes it.
    </EmptyState>
  );
}
