import type { Severity } from '@guardianx/contracts';
import { capitalise } from './format';

/** The one way to a severity's colour. The values for each theme are in theme.css. */
export const severityColour = (severity: Severity): string => `var(--severity-${severity})`;

export function SeverityMark({ severity }: { severity: Severity }) {
  return <span className="mark" style={{ background: severityColour(severity) }} />;
}

export function SeverityTag({ severity }: { severity: Severity }) {
  return (
    <span className="severity" data-severity={severity}>
      <SeverityMark severity={severity} />
      {capitalise(severity)}
    </span>
  );
}

export function DemoTag() {
  return (
    <span className="demo-tag" title="Made up by the demo source">
      Demo
    </span>
  );
}
