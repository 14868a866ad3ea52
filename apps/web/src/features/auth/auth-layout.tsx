import { LockIcon } from '@blueprintjs/icons';
import type { Session } from '@guardianx/contracts';
import type { ReactNode } from 'react';
import { startSession } from '../../api/session';
import { Brand } from '../../ui/brand';
import { ThemeToggle } from '../../ui/theme';
import { toast } from '../../ui/toast';
import './auth.css';

export function welcome(signedIn: Session): void {
  startSession(signedIn);
  toast.clear();
  toast.success(`Welcome ${signedIn.user.user_metadata.first_name || 'back'}!`);
}

interface AuthLayoutProps {
  heading: string;
  children: ReactNode;
}

export function AuthLayout({ heading, children }: AuthLayoutProps) {
  return (
    <main className="auth">
      <title>{`${heading} · GuardianX`}</title>
      <div className="auth-theme">
        <ThemeToggle />
      </div>
      <header>
        <Brand />
        <p className="muted">Your comprehensive security platform</p>
      </header>
      <div className="panel stack auth-card">
        <h1>{heading}</h1>
        {children}
      </div>
      <footer className="row muted">
        {isSecureContext ? (
          <>
            <LockIcon size={12} /> Secure, encrypted connection
          </>
        ) : (
          'This connection is not encrypted. Serve GuardianX over HTTPS.'
        )}
      </footer>
    </main>
  );
}
