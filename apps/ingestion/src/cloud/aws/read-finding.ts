import { isObject, findingSeverityOf, severityOfLevel, textAt } from '@guardianx/parsers';
import { instantOf, webLinkOf, type FindingReader } from '../findings/finding-version';

/** The first of these that a finding has closes it. */
const closings = ['ARCHIVED', 'RESOLVED', 'SUPPRESSED', 'PASSED'];

/** A finding in the AWS Security Finding Format. */
export const readAwsFinding: FindingReader = (record) => {
  const text = (paths: string) => textAt(record, paths);
  const [id, product, updatedAt] = [text('Id'), text('ProductArn'), instantOf(text('UpdatedAt'))];
  if (!isObject(record) || !id || !product || !updatedAt)
    return 'A finding needs Id, ProductArn and UpdatedAt';

  const states = ['RecordState', 'Workflow.Status', 'Compliance.Status'].map(text);
  const closing = closings.find((state) => states.includes(state));
  const severity = severityOfLevel(findingSeverityOf(record) ?? '') ?? 'informational';
  return {
    key: `${product} ${id}`,
    // A customer's own edits leave `UpdatedAt` as it was.
    version: JSON.stringify([updatedAt, ...states, severity, text('Note.UpdatedAt')]),
    record,
    finding: {
      id,
      title: text('Title') ?? id,
      description: text('Description') ?? '',
      severity,
      status: closing ?? text('Workflow.Status') ?? 'NEW',
      open: closing === undefined,
      resource: text('Resources.Id') ?? 'Unknown',
      resourceType: text('Resources.Type') ?? null,
      account: text('AwsAccountId') ?? null,
      remediation: text('Remediation.Recommendation.Text') ?? null,
      url: webLinkOf(text('SourceUrl Remediation.Recommendation.Url')),
      createdAt: instantOf(text('CreatedAt')) ?? updatedAt,
      updatedAt,
    },
  };
};
