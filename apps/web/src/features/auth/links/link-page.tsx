import type { ComponentType, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { hasStatus } from '../../../api/http';
import { LinkButton } from '../../../ui/link-button';
import { ErrorPanel, Notice } from '../../../ui/states';
import { AuthLayout } from '../auth-layout';
import { useFragment } from '../use-fragment';

/** The page that a mailed link opens. Opening it spends nothing, since mail scanners do that too. */
export function LinkPage({
  heading,
  Form,
}: {
  heading: string;
  Form: ComponentType<{ token: string }>;
}) {
  const token = useFragment().get('token');
  return (
    <AuthLayout heading={heading}>
      {token ? (
        <Form key={token} token={token} />
      ) : (
        <>
          <Notice tone="warning" title="This link is not complete.">
            Open it from the email again, or copy all of it.
          </Notice>
          <Link to="/auth">Go to sign-in</Link>
        </>
      )}
    </AuthLayout>
  );
}

interface LinkOutcomeProps {
  mutation: { isSuccess: boolean; error: Error | null };
  success: string;
  failure: string;
  /** How to get another link. */
  ifSpent: ReactNode;
  /** The form, shown until the link is used. */
  children: ReactNode;
}

export function LinkOutcome({ mutation, success, failure, ifSpent, children }: LinkOutcomeProps) {
  const { isSuccess, error } = mutation;
  const isSpent = hasStatus(error, 410);
  return (
    <>
      {isSuccess && <Notice tone="success" title={success} />}
      {error && <ErrorPanel title={failure} error={error} />}
      {isSpent && <p>{ifSpent}</p>}
      {isSuccess || isSpent ? (
        <LinkButton to="/auth" size="large" text="Go to sign-in" autoFocus />
      ) : (
        children
      )}
    </>
  );
}
