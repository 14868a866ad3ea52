import { routes } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { formatCount, plural } from '../../ui/format';
import { ErrorPanel, Notice } from '../../ui/states';

const shownProblems = 10;

export const useVerification = () =>
  useMutation({ mutationFn: () => call(routes.verifyAuditLogs) });

export function VerificationResult({
  verification,
}: {
  verification: ReturnType<typeof useVerification>;
}) {
  const { data, error } = verification;
  if (error) return <ErrorPanel title="Failed to verify the audit log" error={error} />;
  if (!data) return null;

  const { intact, checked, unchecked, problems, problemCount } = data;
  if (intact) {
    return (
      <Notice tone="success" title="The audit log is intact.">
        Entries checked: {formatCount(checked)}.
        {unchecked > 0 &&
          ` Not checked, from before the secret was changed: ${formatCount(unchecked)}.`}
      </Notice>
    );
  }
  const named = problems.slice(0, shownProblems).map(({ message }) => `${message}.`);
  if (problemCount > named.length)
    named.push(`And ${plural(problemCount - named.length, 'other')}.`);
  return <ErrorPanel title="The audit log is not intact." error={new Error(named.join(' '))} />;
}
