import { WarningSignIcon } from '@blueprintjs/icons';
import { ruleSeverities, type AlertSummary, type Severity } from '@guardianx/contracts';
import { formatCount } from '../../ui/format';
import { DemoTag } from '../../ui/tags';
import { toast } from '../../ui/toast';
import { alertsUrl, alertUrl } from './alert-links';

type Counts = Partial<Record<Severity, number>>;

/** Announces new alerts in one toast: those that come while it shows turn it into a summary. */
export function createAlertAnnouncer(goTo: (url: string) => void) {
  let counts: Counts = {};
  let total = 0;
  let allDemo = true;

  const reset = () => {
    counts = {};
    total = 0;
    allDemo = true;
  };

  return (alert: AlertSummary): void => {
    counts = { ...counts, [alert.severity]: (counts[alert.severity] ?? 0) + 1 };
    total += 1;
    allDemo &&= alert.demo;

    const url = total === 1 ? alertUrl(alert) : alertsUrl({ status: 'new' });
    const message = (
      <>
        <strong>{total === 1 ? alert.message : `${formatCount(total)} new alerts`}</strong>{' '}
        {allDemo && <DemoTag />}
        {total === 1 ? <OneAlert alert={alert} /> : <BySeverity counts={counts} />}
      </>
    );
    const action = { text: 'View', onClick: () => goTo(url) };
    toast.show(
      { message, action, intent: 'warning', icon: <WarningSignIcon />, onDismiss: reset },
      'alerts',
    );
  };
}

function OneAlert({ alert: { ruleName, count, severity } }: { alert: AlertSummary }) {
  return (
    <div className="muted">
      <div>{`Correlation rule "${ruleName}" triggered with ${count} matching logs`}</div>
      <div>Severity: {severity}</div>
    </div>
  );
}

function BySeverity({ counts }: { counts: Counts }) {
  const parts = ruleSeverities.flatMap((severity) =>
    counts[severity] ? `${formatCount(counts[severity])} ${severity}` : [],
  );
  return <div className="muted">{parts.join(', ')}</div>;
}
