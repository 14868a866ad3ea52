import { parseRecord } from '../parse-log';
import { cloudRecords, time } from './test-records';

const context = { format: 'auto', timezone: 'Asia/Tokyo', receivedAt: 0, metadata: {} };
const read = (record, more) => parseRecord(JSON.stringify({ ...record, ...more }), 'id', context);
const { finding, findingEvent, cloudTrail, graphAlert, cloudAlert, office } = cloudRecords;

test.each([
  [
    'directoryAudit',
    'entra.audit',
    'GroupManagement',
    'informational',
    'Add member to group by Mira@example.com',
  ],
  [
    'exportedAudit',
    'entra.audit',
    'GroupManagement',
    'informational',
    'Add member to group by Mira@example.com',
  ],
  ['signIn', 'entra.sign_in', 'Authentication', 'high', 'Failed sign in by mira@example.com'],
  [
    'exportedSignIn',
    'entra.sign_in',
    'Authentication',
    'high',
    'Failed sign in by mira@example.com',
  ],
  [
    'office',
    'office365.activity',
    'AuditLog',
    'informational',
    'FileDownloaded by mira@example.com',
  ],
  ['finding', 'aws.securityhub', 'Intrusion Detection', 'high', 'An instance is probed'],
  ['findingEvent', 'aws.securityhub', 'Intrusion Detection', 'high', 'An instance is probed'],
  ['cloudTrail', 'aws.cloudtrail', 'System Events', 'high', 'StopLogging by mira from 192.0.2.1'],
  [
    'azureActivity',
    'azure.activity',
    'Access Control',
    'medium',
    'Create role assignment by mira@example.com from 192.0.2.1',
  ],
  [
    'azureExport',
    'azure.activity',
    'Network Security',
    'medium',
    expect.stringMatching(/DELETE by mira@example.com from 192.0.2.1 failed$/),
  ],
  ['graphAlert', 'defender.graph_alert', 'Intrusion Detection', 'high', 'Password spray'],
  ['legacyAlert', 'defender.graph_alert', 'Intrusion Detection', 'high', 'Password spray'],
  ['endpointAlert', 'defender.endpoint_alert', 'Malware', 'high', 'Password spray'],
  ['cloudAlert', 'defender.cloud_alert', 'Intrusion Detection', 'high', 'Password spray'],
])("%s is %s, in UTC whatever the source's zone", (name, dataset, category, severity, message) => {
  const { event, identity } = read(cloudRecords[name]);
  expect(event).toMatchObject({ timestamp: time, category, severity, message });
  expect(event.fields['event.dataset']).toBe(dataset);
  expect(event.fields['source.ip']).toBe(name === 'endpointAlert' ? undefined : '192.0.2.1');
  // An export of the activity log has no id of its own.
  expect(identity === undefined).toBe(name === 'azureExport');
});

test('a repeat has the same identity, however it is written or wrapped', () => {
  const reordered = Object.fromEntries(Object.entries(office).toReversed());
  expect(read(reordered).identity).toBe(read(office).identity);
  expect(read(findingEvent).identity).toBe(read(finding).identity);
  expect(read(cloudRecords.exportedSignIn).identity).toBe(read(cloudRecords.signIn).identity);
});

test.each([
  [office, { Id: 'o2' }],
  [office, { Operation: 'FileDeleted' }],
  [cloudRecords.signIn, { status: { errorCode: 50053 } }],
  [cloudTrail, { eventID: 'c2' }],
  [finding, { ProductArn: 'another' }],
  [finding, { UpdatedAt: '2026-03-14T10:26:53.123999+01:00' }],
  [finding, { Workflow: { Status: 'RESOLVED' } }],
  [findingEvent, { detail: { findings: [finding, { ...finding, Id: 'f2' }] } }],
  [graphAlert, { lastUpdateDateTime: '2026-03-15T00:00:00Z' }],
  [cloudAlert, { properties: { ...cloudAlert.properties, status: 'Dismissed' } }],
])('another record or version has another identity: %#', (record, change) => {
  expect(read(record, change).identity).not.toBe(read(record).identity);
});

test.each([
  [0, 'informational'],
  [39, 'low'],
  [40, 'medium'],
  [89, 'high'],
  [90, 'critical'],
])('a finding with only the score %i is %s', (Normalized, severity) => {
  expect(read(finding, { Severity: { Normalized } }).event.severity).toBe(severity);
});

test('a failed check is a vulnerability', () => {
  const check = { Types: ['Software and Configuration Checks'], Compliance: { Status: 'FAILED' } };
  expect(read(finding, check).event).toMatchObject({
    category: 'Vulnerability Management',
    details: { resource: 'i-1' },
    fields: { 'event.outcome': 'failure', 'cloud.region': 'eu-west-1' },
  });
});

test.each([
  [
    { eventName: 'ConsoleLogin', responseElements: { ConsoleLogin: 'Failure' } },
    { 'event.category': 'authentication', 'event.type': 'start', 'event.outcome': 'failure' },
  ],
  [{ errorCode: 'AccessDenied' }, { 'event.outcome': 'failure', 'error.code': 'AccessDenied' }],
  [{ sourceIPAddress: 'ec2.amazonaws.com' }, { 'source.domain': 'ec2.amazonaws.com' }],
  [{ userIdentity: { type: 'Root' } }, { 'user.name': 'root' }],
  [{ userIdentity: { arn: 'arn:aws:sts::1:assumed-role/Deploy/i-1' } }, { 'user.name': 'Deploy' }],
])('a CloudTrail call with %j', (more, fields) => {
  expect(read(cloudTrail, more).event.fields).toMatchObject(fields);
});

test('flags a time that cannot be read', () => {
  const { fields } = read(office, { CreationTime: '2026-02-30T00:00:00' }).event;
  expect(fields['log.flags']).toBe('unreadable_time');
});

test.each([
  { EventId: 12, Category: 'Shop.Orders', LogLevel: 'Information', Message: 'Paid' },
  { EventID: 12, Hostname: 'elm' },
  { eventTime: time, eventName: 'click' },
  { CreationTime: time, Operation: 'Save' },
  { createdDateTime: time, severity: 'high', status: { code: 1 } },
  { operationName: 'GetBasket', time },
  { System: { Load: 1 }, properties: {}, winlog: 'no' },
])("%j is no vendor's", (record) => {
  const { event, identity } = read(record);
  expect([event.fields['event.dataset'], identity]).toEqual([undefined, undefined]);
});
