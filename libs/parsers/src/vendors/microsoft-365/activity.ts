import type { Reading } from '../../reading';
import { copyFields, set, type FieldPaths } from '../fields';
import { categories, classify, identify, setResource, setUtcTime, type Class } from '../meaning';
import type { VendorReader, VendorRecord } from '../reader';
import { embeddedJson, listOf, objectsOf, textAt } from '../values';
import { describeAudit, outcomeOf, setPrincipal, setTwin } from './audit';
import { classOfChange, readMembership } from './directory-change';
import { isInterruption } from './sign-in';

const paths: FieldPaths = {
  'event.action': 'Operation',
  'event.provider': 'Workload',
  'organization.id': 'OrganizationId',
  'source.ip': 'ClientIP ClientIPAddress ActorIpAddress SenderIp',
  'user_agent.original': 'UserAgent',
};

/** The first pattern that an operation matches gives its class. */
const classes: [RegExp, Class][] = [
  [/^FileMalwareDetected$|^AtpDetection$|^TIMailData$/, ['malware', 'info']],
  [/^Alert|^MCAS_ALERT|^AirInvestigation|^TIUrlClick/, ['intrusion_detection', 'info']],
  [/^File(Accessed|Previewed|(Sync)?Downloaded)/, ['file', 'access']],
  [/^(File|Folder)((Sync)?Uploaded|Copied|Created)/, ['file', 'creation']],
  [/^(File|Folder)(Deleted|Recycled)/, ['file', 'deletion']],
  [/^(File|Folder)[A-Z]/, ['file', 'change']],
  [/^Dlp/i, ['file', 'info']],
  [/^Sharing|(Anonymous|Secure|Company)Link|Group$|^Member(Added|Removed)/, ['iam', 'change']],
  [/^(MailItemsAccessed|MessageBind)$/, ['email', 'access']],
  [/^(Send(As|OnBehalf)?|(Soft|Hard)Delete|MoveToDeletedItems)$/, ['email', 'info']],
  [/^(New|Set|Add|Remove|Enable|Disable)-|InboxRules$/, ['configuration', 'change']],
];

/** Entra's user, when it has no name to give. */
const nobody = new Set(['Not Available', 'Unknown']);

const isLogon = (record: VendorRecord, operation: string) =>
  operation === 'UserLoggedIn' || operation === 'UserLoginFailed' || record.RecordType === 15;

/** A logon's `ResultStatus` only says whether the HTTP call worked. Answers whether it was refused. */
function readLogon(record: VendorRecord, reading: Reading): boolean {
  const { fields } = reading;
  const [code, name] = [textAt(record, 'ErrorNumber ErrorCode'), textAt(record, 'LogonError')];
  const errorCode = code === '0' ? undefined : code;
  const errorName = name === 'None' ? undefined : name;
  const error = errorCode ?? errorName;
  const interrupted = isInterruption(error);
  const failed =
    error !== undefined ||
    record.Operation === 'UserLoginFailed' ||
    fields['event.outcome'] === 'failure';
  classify(reading, ['authentication', interrupted ? 'info' : 'start']);
  fields['event.outcome'] = failed ? 'failure' : 'success';
  set(fields, 'error.code', errorCode);
  setTwin(fields, 'activity', textAt(record, 'IntraSystemId'));
  set(fields, 'event.reason', errorName);
  const agent = objectsOf(record.ExtendedProperties).find(({ Name }) => Name === 'UserAgent');
  copyFields(fields, agent, { 'user_agent.original': 'Value' });
  return failed && !interrupted;
}

function readDirectoryChange(record: VendorRecord, reading: Reading, operation: string): void {
  const { fields } = reading;
  const ids = objectsOf(record.Target).map((target) => textAt(target, 'ID'));
  const userId = ids.find((id) => id?.startsWith('User_'))?.slice('User_'.length);
  const target = textAt(record, 'ObjectId');
  classify(reading, classOfChange(operation));
  set(fields, 'user.target.id', userId);
  setTwin(fields, 'activity', textAt(record, 'InterSystemsId'), operation);
  if (target?.includes('@')) setPrincipal(fields, 'user.target', target);
  readMembership(fields, objectsOf(record.ModifiedProperties));
}

function readOperation(record: VendorRecord, reading: Reading, operation: string): void {
  const { fields } = reading;
  const found = classes.find(([pattern]) => pattern.test(operation))?.[1];
  if (found) classify(reading, found);
  if (/^(File|Folder)/.test(operation)) {
    copyFields(fields, record, { 'file.path': 'ObjectId', 'file.name': 'SourceFileName' });
  }
  if (record.AlertId ?? record.AlertDisplayName) {
    fields['event.kind'] = 'alert';
    copyFields(fields, record, { 'rule.name': 'Name AlertDisplayName' });
  }
  if (record.PolicyDetails) readPolicyMatch(record, reading, operation);
  setPrincipal(fields, 'user.target', textAt(record, 'TargetUserOrGroupName MailboxOwnerUPN'));
}

function readPolicyMatch(record: VendorRecord, { fields }: Reading, operation: string): void {
  const rules = objectsOf(record.PolicyDetails).flatMap((policy) => objectsOf(policy.Rules));
  set(fields, 'rule.name', textAt(rules, 'RuleName'));
  const blocked = rules.some((rule) => listOf(rule.Actions).includes('BlockAccess'));
  if (blocked && /^DlpRuleMatch$/i.test(operation) && !record.ExceptionInfo) {
    fields['event.type'] = 'denied';
    fields['event.outcome'] = 'failure';
  }
}

/** An alert or a policy match is logged by a service. This is the person whom it is about. */
function personOf(record: VendorRecord): string | undefined {
  if (record.AlertId === undefined) {
    return textAt(record, 'SharePointMetaData.From ExchangeMetaData.From');
  }
  const data = embeddedJson(record.Data);
  if (record.EntityType !== 'User') return textAt(data, 'f3u suid trc');
  // The entity's id may be a display name.
  const names = [textAt(record, 'AlertEntityId'), textAt(data, 'eid')];
  return names.find((name) => name?.includes('@')) ?? names[0];
}

/** A record of the Office 365 Management Activity API. */
export const readActivity: VendorReader = (record, reading, context) => {
  if (record.CreationTime === undefined) return false;
  if (record.RecordType === undefined && record.Workload === undefined) return false;

  const { fields } = reading;
  const operation = textAt(record, 'Operation') ?? 'Activity';
  const user = textAt(record, 'UserId');
  const result = textAt(record, 'ResultStatus');
  const logon = isLogon(record, operation);
  copyFields(fields, record, paths);
  // Workloads that give no result, such as SharePoint, record only what was done.
  set(fields, 'event.outcome', result === undefined ? 'success' : outcomeOf(result));

  const refused = logon && readLogon(record, reading);
  if (!logon) {
    const inDirectory = record.Workload === 'AzureActiveDirectory';
    (inDirectory ? readDirectoryChange : readOperation)(record, reading, operation);
  }
  describeAudit(reading, {
    activity: operation,
    actor: nobody.has(user ?? '') ? undefined : user,
    failed: refused || outcomeOf(result) === 'failure',
    category: logon ? categories.authentication : textAt(record, 'Category'),
  });
  setPrincipal(fields, 'user', personOf(record));
  setResource(reading, textAt(record, 'ObjectId'));
  setUtcTime(reading, textAt(record, 'CreationTime'), context);
  return identify(reading, 'office365.activity', textAt(record, 'Id'), textAt(record, 'ObjectId'));
};
