import type { ParseContext, Reading } from '../../reading';
import { readAlert } from '../alert';
import { copyFields, type FieldPaths } from '../fields';
import { identify } from '../meaning';
import type { VendorRecord } from '../reader';
import { textAt } from '../values';

const remoteAddresses = ['AwsApiCallAction', 'NetworkConnectionAction']
  .map((action) => `Action.${action}.RemoteIpDetails.IpAddressV4`)
  .join(' ');

const paths: FieldPaths = {
  'cloud.account.id': 'AwsAccountId',
  'cloud.region': 'Region Resources.Region',
  'event.provider': 'ProductName',
  'event.url': 'SourceUrl',
  'rule.id': 'GeneratorId',
  'rule.description': 'Description',
  'source.ip': 'Network.SourceIpV4 Network.SourceIpV6',
  'source.port': 'Network.SourcePort',
  'destination.ip': 'Network.DestinationIpV4 Network.DestinationIpV6',
  'destination.port': 'Network.DestinationPort',
  'process.executable': 'Process.Path',
  'process.pid': 'Process.Pid',
  'user.name':
    'Resources.Details.AwsIamAccessKey.PrincipalName Resources.Details.AwsIamUser.UserName',
  'vulnerability.id': 'Vulnerabilities.Id',
};

/** The lowest `Severity.Normalized` of each label. */
const labels = Object.entries({ critical: 90, high: 70, medium: 40, low: 1, informational: 0 });

const outcomes = new Map([
  ['PASSED', 'success'],
  ['FAILED', 'failure'],
]);

/** A customer's own edits leave `UpdatedAt` as it was. */
const versionPaths =
  'ProductArn Id UpdatedAt Workflow.Status RecordState Compliance.Status Severity.Label Note.UpdatedAt'.split(
    ' ',
  );

export function findingSeverityOf(finding: VendorRecord): string | undefined {
  const score = Number(textAt(finding, 'Severity.Normalized'));
  return (
    textAt(finding, 'Severity.Label FindingProviderFields.Severity.Label') ??
    labels.find(([, lowest]) => score >= lowest)?.[0]
  );
}

/** Findings in the AWS Security Finding Format. Where an envelope has several, the first is mapped. */
export function readFindings(
  findings: VendorRecord[],
  reading: Reading,
  context: ParseContext,
): boolean {
  const [finding] = findings;
  if (finding?.ProductArn === undefined || finding.Id === undefined) return false;

  const { fields } = reading;
  const alert = {
    time: textAt(finding, 'UpdatedAt CreatedAt'),
    title: textAt(finding, 'Title Description'),
    severity: findingSeverityOf(finding),
    topic: finding.Malware ? 'malware' : textAt(finding, 'Types FindingProviderFields.Types'),
    resource: textAt(finding, 'Resources.Id'),
  };
  readAlert(alert, reading, context);
  // The remote end of a connection that went out is its destination.
  const outbound = textAt(finding, 'Action.NetworkConnectionAction.ConnectionDirection') === 'OUT';
  copyFields(fields, finding, { [outbound ? 'destination.ip' : 'source.ip']: remoteAddresses });
  copyFields(fields, finding, paths);
  fields['cloud.provider'] = 'aws';
  const outcome = outcomes.get(textAt(finding, 'Compliance.Status') ?? '');
  if (outcome) fields['event.outcome'] = outcome;

  const versions = findings.flatMap((each) => versionPaths.map((path) => textAt(each, path)));
  return identify(reading, 'aws.securityhub', textAt(finding, 'Id'), JSON.stringify(versions));
}
