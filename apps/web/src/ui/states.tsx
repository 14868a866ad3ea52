import { Button, Spinner } from '@blueprintjs/core';
import { ErrorIcon, InfoSignIcon, TickCircleIcon, WarningSignIcon } from '@blueprintjs/icons';
import type { ReactNode } from 'react';

export function Loading({ text = 'Loading...' }: { text?: string }) {
  return (
    <div className="state state-tall" role="status">
      <Spinner size={28} aria-hidden />
      <p>{text}</p>
    </div>
  );
}

interface EmptyStateProps {
  icon: ReactNode;
  title: string;
  children?: ReactNode;
  /** What to do next. */
  actions?: ReactNode;
}

export function EmptyState({ icon, title, children, actions }: EmptyStateProps) {
  return (
    <div className="state">
      <div className="state-icon">{icon}</div>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

const noticeIcons = { info: InfoSignIcon, success: TickCircleIcon, warning: WarningSignIcon };

interface NoticeProps {
  tone: keyof typeof noticeIcons;
  title: string;
  children?: ReactNode;
  /** What to do about it. */
  actions?: ReactNode;
}

export function Notice({ tone, title, children, actions }: NoticeProps) {
  const Icon = noticeIcons[tone];
  return (
    <div className={`notice notice-${tone}`} role="status">
      <Icon />
      <p>
        <strong>{title}</strong> {children}
      </p>
      {actions}
    </div>
  );
}

interface ErrorPanelProps {
  title: string;
  error: Error;
  onRetry?: () => unknown;
}

export function ErrorPanel({ title, error, onRetry }: ErrorPanelProps) {
  return (
    <div className="notice notice-error" role="alert">
      <ErrorIcon />
      <p>
        <strong>{title}</strong> <span>{error.message}</span>
      </p>
      {onRetry && <Button size="small" text="Retry" onClick={() => void onRetry()} />}
    </div>
  );
}
