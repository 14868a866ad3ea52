import type { Fields, FieldValue, Scalar } from '@guardianx/contracts';
import { valuesOf } from '../../matcher/expression';
import { fieldReader, type FieldReader } from '../../predicates/field';
import { classicContext, moduleContext, modulePayload } from './powershell';
import { everyOf, firstOf, mapped, ownReader, perEvent, textOf, type Mapping } from './readers';

const [eventData, userData] = ['winlog.event_data.', 'winlog.user_data.'];

// The same few hundred names come with every event.
const keys = new Map<string, string>();
const mostKeys = 10_000;

/** Sigma writes `Threat Name` as `ThreatName` or `Threat_Name`, and shippers change its case. */
const keyOf = (name: string) => name.replace(/[ _]/g, '').toLowerCase();

/** The key of a field of EventData or UserData, and an empty text for any other field. */
export function dataKeyOf(field: string): string {
  let key = keys.get(field);
  if (key === undefined) {
    const prefix = [eventData, userData].find((it) => field.startsWith(it));
    key = prefix ? keyOf(field.slice(prefix.length)) : '';
    if (keys.size >= mostKeys) keys.clear();
    keys.set(field, key);
  }
  return key;
}

const dataOf = perEvent((fields) => {
  const data = new Map<string, FieldValue | undefined>();
  for (const field in fields) {
    const key = dataKeyOf(field);
    if (key !== '' && !data.has(key)) data.set(key, fields[field]);
  }
  return data;
});

/** Adds the values of EventData and UserData. */
export function withData(values: Scalar[], fields: Fields): Scalar[] {
  for (const field in fields) {
    const value = dataKeyOf(field) === '' ? undefined : fields[field];
    if (Array.isArray(value)) for (const item of value) values.push(item);
    else if (value !== undefined) values.push(value);
  }
  return values;
}

function data(name: string): FieldReader {
  const key = keyOf(name);
  return ({ fields }) => dataOf(fields).get(key);
}

/** A message is its data in a sentence, and an export may have only one of the two. */
const message: FieldReader = (event) => withData([event.message], event.fields);

const unnamedData: FieldReader = ({ fields }) => {
  const values = [...dataOf(fields)].flatMap(([key, value]) =>
    /^param\d+$/.test(key) ? valuesOf(value) : [],
  );
  return values.length > 0 ? values : undefined;
};

/** Windows 10 and earlier give a crash's data no names. */
const crashData =
  (place: number): FieldReader =>
  ({ fields }) =>
    fields['winlog.provider_name'] === 'Application Error'
      ? fields[`${eventData}param${place}`]
      : undefined;

const isIpv6 =
  (field: string): FieldReader =>
  ({ fields }) =>
    textOf(fields[field])?.includes(':');

const levelNumbers = new Map<unknown, number>(
  Object.entries({ critical: 1, error: 2, warning: 3, information: 4, info: 4, verbose: 5 }),
);

const level: FieldReader = ({ fields }) => {
  const name = textOf(fields['log.level']);
  const number = levelNumbers.get(name);
  return name !== undefined && number !== undefined ? [number, name] : name;
};

/** As the mask that the XML has, where NXLog has a signed number and Winlogbeat has words. */
const keywords: FieldReader = ({ fields }) => {
  const given = fields['winlog.keywords'] ?? fields.Keywords;
  if (given === undefined) return undefined;
  return valuesOf(given).flatMap((value) => {
    const text = String(value);
    if (/^-?\d{1,20}$/.test(text)) return `0x${BigInt.asUintN(64, BigInt(text)).toString(16)}`;
    if (/^audit.?failure$/i.test(text)) return [text, '0x8010000000000000'];
    return /^audit.?success$/i.test(text) ? [text, '0x8020000000000000'] : text;
  });
};

/** These come before any data of the same name. */
const overrides: Mapping = {
  EventID: 'winlog.event_id',
  Provider_Name: 'winlog.provider_name',
  // Windows pads it with spaces, and rules do not.
  LogonProcessName: ({ fields }) => textOf(dataOf(fields).get('logonprocessname'))?.trim(),
};

/** For an event with no data of that name. */
const header: Mapping = {
  Channel: 'winlog.channel',
  EventLog: 'winlog.channel',
  Computer: 'winlog.computer_name',
  ComputerName: 'winlog.computer_name',
  EventRecordID: 'winlog.record_id',
  Provider_Guid: 'winlog.provider_guid',
  Correlation_ActivityID: 'winlog.activity_id',
  Execution_ProcessID: 'winlog.process.pid',
  Execution_ThreadID: 'winlog.process.thread.id',
  Security_UserID: 'winlog.user.identifier',
  TimeCreated_SystemTime: 'timestamp',
  Task: 'winlog.task',
  Opcode: 'winlog.opcode',
  Version: 'winlog.version',
  Level: level,
  Keywords: keywords,
  Message: message,
  Data: firstOf([unnamedData, everyOf([message, classicContext])]),
  AppName: crashData(1),
  AppVersion: crashData(2),
  ModuleName: crashData(4),
  ModuleVersion: crashData(5),
  ExceptionCode: crashData(7),
};

const integrityLevels = new Map<unknown, string>(
  Object.entries({
    'S-1-16-0': 'Untrusted',
    'S-1-16-4096': 'Low',
    'S-1-16-8192': 'Medium',
    'S-1-16-8448': 'MediumPlus',
    'S-1-16-12288': 'High',
    'S-1-16-16384': 'System',
    'S-1-16-20480': 'Protected',
  }),
);

/** Sysmon's names for the accounts that the Security log calls by the machine's. */
const serviceAccounts = new Map<unknown, string>([
  ['S-1-5-18', 'NT AUTHORITY\\SYSTEM'],
  ['S-1-5-19', 'NT AUTHORITY\\LOCAL SERVICE'],
  ['S-1-5-20', 'NT AUTHORITY\\NETWORK SERVICE'],
]);

/** In 4688 the subject made the process, which runs as the target where there is one. */
function accountPart(fields: Fields, role: 'Subject' | 'Target', part: string) {
  const target = textOf(fields[`${eventData}TargetUserName`]) ?? '-';
  return textOf(fields[eventData + (target === '-' ? 'Subject' : role) + part]);
}

const account =
  (role: 'Subject' | 'Target'): FieldReader =>
  ({ fields }) => {
    const name = accountPart(fields, role, 'UserName');
    if (name === undefined) return undefined;
    const known = serviceAccounts.get(accountPart(fields, role, 'UserSid'));
    return known ?? `${accountPart(fields, role, 'DomainName') ?? ''}\\${name}`;
  };

/** Security 4688, by Sysmon's names. */
const processAudit: Mapping = {
  Image: data('NewProcessName'),
  ParentImage: data('ParentProcessName'),
  ProcessId: 'process.pid',
  ParentProcessId: 'process.parent.pid',
  User: account('Target'),
  ParentUser: account('Subject'),
  LogonId: ({ fields }) => accountPart(fields, 'Target', 'LogonId'),
  IntegrityLevel({ fields }) {
    const label = fields[`${eventData}MandatoryLabel`];
    return integrityLevels.get(label) ?? label;
  },
};

/** For an event of a category with no data of that name. */
const byCategory = new Map<string | undefined, Mapping>(
  Object.entries<Mapping>({
    antivirus: { Signature: data('ThreatName'), Filename: data('Path') },
    ps_module: { ContextInfo: moduleContext, Payload: modulePayload },
    network_connection: {
      SourceIsIpv6: isIpv6('source.ip'),
      DestinationIsIpv6: isIpv6('destination.ip'),
    },
    file_rename: { TargetFilename: data('FilePath') },
  }),
);

/** A field of a Windows event by Sigma's name for it, for a rule of the given category. */
export function windowsReader(name: string, category: string | undefined): FieldReader {
  const [fixed] = mapped(overrides, name);
  if (fixed) return fixed;
  const usual = firstOf([
    // The events of a category are the most frequent by far, and spell their names one way.
    category ? fieldReader(eventData + name) : data(name),
    ...mapped(byCategory.get(category) ?? {}, name),
    ...mapped(header, name),
    ownReader(name),
  ]);
  const [audited] = category === 'process_creation' ? mapped(processAudit, name) : [];
  if (!audited) return usual;
  return (event) => (event.fields['winlog.event_id'] === 4688 ? audited(event) : usual(event));
}
