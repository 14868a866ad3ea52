import { severityOfLevel } from '../levels';
import type { ParseContext, Reading } from '../reading';
import { set } from './fields';
import { classify, setResource, setUtcTime, type Kind } from './meaning';
import { listOf, textOf } from './values';

/** What every vendor's alert or finding has. */
export interface Alert {
  time: string | undefined;
  title: string | undefined;
  severity: string | undefined;
  /** The vendor's words for the sort of threat. */
  topic: string | undefined;
  resource: string | undefined;
  techniques?: unknown;
}

const kindsByTopic: [RegExp, Kind][] = [
  [/malware|ransomware|unwanted ?software|virus|eicar/i, 'malware'],
  [/^Software and Configuration Checks|vulnerabilit/i, 'vulnerability'],
  [/sensitive data|data ?loss/i, 'file'],
];

export function readAlert(alert: Alert, reading: Reading, context: ParseContext): void {
  const { fields } = reading;
  const kind = kindsByTopic.find(([words]) => words.test(alert.topic ?? ''))?.[1];
  const techniques = listOf(alert.techniques).flatMap((id) => textOf(id) ?? []);
  classify(reading, [kind ?? 'intrusion_detection', 'info']);
  if (kind === 'file') reading.category = 'Data Loss Prevention';
  setUtcTime(reading, alert.time, context);
  setResource(reading, alert.resource);
  reading.severity = severityOfLevel(alert.severity ?? '');
  reading.message ||= alert.title ?? '';
  fields['event.kind'] = 'alert';
  set(fields, 'rule.name', alert.title);
  if (techniques.length > 0) fields['threat.technique.id'] = techniques;
}
