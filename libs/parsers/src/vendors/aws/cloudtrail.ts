import type { Severity } from '@guardianx/contracts';
import { copyFields, set, type FieldPaths } from '../fields';
import { classify, identify, sentence, setResource, setUtcTime, type Class } from '../meaning';
import type { VendorReader, VendorRecord } from '../reader';
import { textAt } from '../values';

const paths: FieldPaths = {
  'event.action': 'eventName insightDetails.eventName',
  'event.provider': 'eventSource insightDetails.eventSource',
  'error.code': 'errorCode',
  'error.message': 'errorMessage',
  'cloud.account.id': 'recipientAccountId userIdentity.accountId',
  'cloud.region': 'awsRegion',
  'source.ip': 'sourceIPAddress',
  'user.id': 'userIdentity.principalId',
  'user_agent.original': 'userAgent',
};

const iamPaths: FieldPaths = {
  'user.target.name': 'requestParameters.userName',
  'group.name': 'requestParameters.groupName',
};

const resourcePaths =
  'resources.ARN requestParameters.bucketName requestParameters.roleName requestParameters.userName';

/** Calls that matter more than other changes, by name. */
const severities: [RegExp, Severity][] = [
  [/^(StopLogging|DeleteTrail|DeleteFlowLogs|DeleteDetector|DisableSecurityHub)$/, 'high'],
  [/^(StopConfigurationRecorder|DeleteConfigurationRecorder|LeaveOrganization)$/, 'high'],
  [
    /^(Create|Delete)(User|AccessKey|LoginProfile)$|^(AddUserToGroup|UpdateLoginProfile)$/,
    'medium',
  ],
  [
    /^(Attach|Put)(User|Group|Role|Bucket)Policy$|^(PutBucketAcl|UpdateAssumeRolePolicy)$/,
    'medium',
  ],
  [/^(DeactivateMFADevice|UpdateTrail|PutEventSelectors|ScheduleKeyDeletion)$/, 'medium'],
];

const typesByVerb: [RegExp, string][] = [
  [/^(Get|List|Describe|Lookup|Head|Search|Select|BatchGet)/, 'access'],
  [/^(Create|Run|PutObject$)/, 'creation'],
  [/^(Delete|Terminate)/, 'deletion'],
];

function classOf(record: VendorRecord, name: string): Class {
  const service = textAt(record, 'eventSource');
  const type =
    typesByVerb.find(([verb]) => verb.test(name))?.[1] ??
    (record.readOnly === true ? 'access' : 'change');
  if (record.insightDetails) return ['intrusion_detection', 'info'];
  if (name === 'ConsoleLogin') return ['authentication', 'start'];
  if (service === 'signin.amazonaws.com' || service === 'sts.amazonaws.com') {
    return ['authentication', 'info'];
  }
  if (service === 'iam.amazonaws.com') return ['iam', type];
  if (service === 's3.amazonaws.com' && /Objects?$/.test(name)) return ['file', type];
  if (/SecurityGroup|NetworkAcl/.test(name)) return ['network', type];
  return [type === 'access' ? 'api' : 'configuration', type];
}

function userOf(record: VendorRecord): string | undefined {
  const name = textAt(
    record,
    'userIdentity.userName userIdentity.sessionContext.sessionIssuer.userName',
  );
  // AWS hides a name that does not exist, since it may be a password typed into the wrong box.
  if (name === 'HIDDEN_DUE_TO_SECURITY_REASONS') return undefined;
  if (name !== undefined) return name;
  if (textAt(record, 'userIdentity.type') === 'Root') return 'root';
  return (
    textAt(record, 'userIdentity.arn')?.split('/')[1] ?? textAt(record, 'userIdentity.invokedBy')
  );
}

export const readCloudTrail: VendorReader = (record, reading, context) => {
  const fromAws = record.eventVersion !== undefined || record.awsRegion !== undefined;
  if (!fromAws || (record.eventSource ?? record.insightDetails) === undefined) return false;

  const { fields } = reading;
  const name = textAt(record, 'eventName insightDetails.eventName') ?? 'Call';
  const error = textAt(record, 'errorMessage errorCode');
  // A failed sign-in has no error code.
  const failed =
    error !== undefined || textAt(record, 'responseElements.ConsoleLogin') === 'Failure';
  const [kind, type] = classOf(record, name);
  classify(reading, [kind, type]);
  copyFields(fields, record, paths);
  if (kind === 'iam') copyFields(fields, record, iamPaths);
  if (kind === 'file') copyFields(fields, record, { 'file.path': 'requestParameters.key' });
  set(fields, 'user.name', userOf(record));
  fields['event.outcome'] = failed ? 'failure' : 'success';
  fields['cloud.provider'] = 'aws';

  const denied = /AccessDenied|Unauthorized/.test(textAt(record, 'errorCode') ?? '');
  const isRootLogin = type === 'start' && fields['user.name'] === 'root';
  const notable = denied || isRootLogin || (failed && type === 'start') || !!record.insightDetails;
  const routine = !failed && ['access', 'start', 'info'].includes(type);
  if (denied) reading.category = 'Authorization';
  reading.severity =
    severities.find(([names]) => names.test(name))?.[1] ??
    (notable ? 'medium' : routine || kind === 'file' ? 'informational' : 'low');
  reading.message ||= sentence(
    record.insightDetails ? `Unusual rate of ${name}` : name,
    fields,
    error,
  );
  setResource(reading, textAt(record, resourcePaths));
  setUtcTime(reading, textAt(record, 'eventTime'), context);
  return identify(reading, 'aws.cloudtrail', textAt(record, 'eventID'));
};

/** The hourly file that signs a trail's log files. */
export const readDigest: VendorReader = (record, reading, context) => {
  const file = textAt(record, 'digestS3Object');
  if (file === undefined) return false;
  classify(reading, ['configuration', 'info']);
  copyFields(reading.fields, record, { 'cloud.account.id': 'awsAccountId' });
  reading.fields['cloud.provider'] = 'aws';
  reading.message ||= `CloudTrail digest ${file}`;
  setUtcTime(reading, textAt(record, 'digestEndTime'), context);
  return identify(reading, 'aws.cloudtrail_digest', file);
};
