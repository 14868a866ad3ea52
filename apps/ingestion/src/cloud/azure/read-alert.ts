import { isObject, listOf, severityOfLevel, textAt } from '@guardianx/parsers';
import { instantOf, webLinkOf, type FindingReader } from '../findings/finding-version';

/** An alert of Defender for Cloud. Nothing in it says when its status was changed. */
export const readDefenderAlert: FindingReader = (record) => {
  const alert = isObject(record) && isObject(record.properties) ? record.properties : {};
  const text = (paths: string) => textAt(alert, paths);
  const id = text('systemAlertId') ?? textAt(record, 'name');
  const createdAt = instantOf(text('timeGeneratedUtc startTimeUtc'));
  if (!isObject(record) || !id || !createdAt) return 'An alert needs an id and a time';

  const updatedAt = instantOf(text('processingEndTimeUtc')) ?? createdAt;
  const status = text('status') ?? 'Active';
  const severity = severityOfLevel(text('severity') ?? '') ?? 'informational';
  const azureId = text('resourceIdentifiers.azureResourceId');
  const steps = listOf(alert.remediationSteps).filter((step) => typeof step === 'string');
  return {
    key: id,
    version: JSON.stringify([updatedAt, text('endTimeUtc'), status, severity]),
    record,
    finding: {
      id,
      title: text('alertDisplayName alertType') ?? id,
      description: text('description') ?? '',
      severity,
      status,
      open: !/^(resolved|dismissed)$/i.test(status),
      resource: azureId ?? text('compromisedEntity') ?? 'Unknown',
      resourceType: /\/providers\/([^/]+\/[^/]+)/i.exec(azureId ?? '')?.[1] ?? null,
      account: /^\/subscriptions\/([^/]+)/i.exec(textAt(record, 'id') ?? '')?.[1] ?? null,
      remediation: steps.join('\n') || null,
      url: webLinkOf(text('alertUri')),
      createdAt,
      updatedAt,
    },
  };
};
