import { parse } from '../../testing';
import { cloudRecords } from '../test-records';

const changed = (record) => (more) => parse(JSON.stringify({ ...record, ...more }));
const audit = changed(cloudRecords.directoryAudit);
const signIn = changed(cloudRecords.signIn);
const office = changed(cloudRecords.office);

describe('a directory audit', () => {
  test('has its actor, its target and its group', () => {
    expect(audit()).toMatchObject({
      message: 'Add member to group by Mira@example.com',
      category: 'GroupManagement',
      details: { user: 'mira@example.com', resource: 'tovi@example.com' },
      fields: {
        'user.email': 'Mira@example.com',
        'initiatedBy.user.userPrincipalName': 'Mira@example.com',
        'user.target.name': 'tovi@example.com',
        'group.name': 'Ops',
      },
    });
    expect(audit({ category: null }).category).toBe('AuditLog');
  });

  test.each([
    [
      { user: { userPrincipalName: '', displayName: 'Mira O' }, app: { displayName: 'Sync' } },
      'Mira O',
    ],
    [{ user: null, app: { displayName: 'Sync' } }, 'Sync'],
    [{ user: { userPrincipalName: null }, app: null }, 'System'],
    [null, 'System'],
  ])('started by %j is by %s', (initiatedBy, actor) => {
    expect(audit({ initiatedBy }).message).toBe(`Add member to group by ${actor}`);
  });

  test.each([
    ['Reset password', { result: 'failure' }, 'high', 'failure'],
    ['Update user', { result: undefined, resultStatus: 'Failed' }, 'high', 'failure'],
    ['Update user', { result: undefined, resultStatus: 'Failure' }, 'high', 'failure'],
    ['Update user', { result: 'timeout' }, 'informational', 'failure'],
    ['Update user', { result: 'unknownFutureValue' }, 'informational', undefined],
    ['Reset Password', {}, 'medium', 'success'],
    ['Admin login', {}, 'medium', 'success'],
    ['Add member to role', {}, 'medium', 'success'],
    ['User Sign In', {}, 'low', 'success'],
    ['Login', {}, 'low', 'success'],
  ])('%s with %j is %s', (activityDisplayName, result, severity, outcome) => {
    const event = audit({ activityDisplayName, ...result });
    expect([event.severity, event.fields['event.outcome']]).toEqual([severity, outcome]);
  });
});

const summary = ({ fields, severity }) =>
  `${fields['event.type']} ${fields['event.outcome']} ${severity}`;

test.each([
  [0, 'start success low'],
  ['0', 'start success low'],
  [50126, 'start failure high'],
  [50053, 'start failure high'],
  [50140, 'info failure low'],
  [50076, 'info failure low'],
])('a sign-in with the code %j is %s', (errorCode, expected) => {
  expect(summary(signIn({ status: { errorCode, failureReason: 'Other.' } }))).toBe(expected);
});

describe('an Office 365 record', () => {
  test.each([
    ['UserLoggedIn', { ResultStatus: 'Succeeded' }, 'start success informational'],
    ['UserLoggedIn', { ErrorNumber: '0', LogonError: 'None' }, 'start success informational'],
    [
      'UserLoggedIn',
      { ResultStatus: 'Succeeded', LogonError: 'UserAccountNotFound' },
      'start failure high',
    ],
    ['UserLoggedIn', { ResultStatus: 'Success', ErrorNumber: '50126' }, 'start failure high'],
    ['UserLoginFailed', { ResultStatus: 'Success' }, 'start failure high'],
    [
      'UserLoginFailed',
      { ResultStatus: 'Success', LogonError: 'KmsiInterrupt' },
      'info failure low',
    ],
    ['Set-Mailbox', { ResultStatus: 'True' }, 'change success informational'],
    ['Set-Mailbox', { ResultStatus: 'False' }, 'change failure high'],
    ['SoftDelete', { ResultStatus: 'PartiallySucceeded' }, 'info success informational'],
    ['FileDeleted', { ResultStatus: 'failed' }, 'deletion failure high'],
    [
      'DlpRuleMatch',
      { PolicyDetails: [{ Rules: [{ Actions: ['BlockAccess'] }] }] },
      'denied failure informational',
    ],
  ])('%s with %j is %s', (Operation, more, expected) => {
    expect(summary(office({ Operation, ...more }))).toBe(expected);
  });

  test.each([
    [{ ClientIP: '2001:db8::31:443' }, '2001:db8::31:443', undefined],
    [{ ClientIP: '[2001:DB8::31]' }, '2001:db8::31', undefined],
    [{ ClientIP: '[::ffff:192.0.2.2]:443' }, '192.0.2.2', 443],
    [{ ClientIP: '[fe80::1%12]:443' }, 'fe80::1', 443],
    [{ ClientIP: '<null>' }, undefined, undefined],
    [{ ClientIP: null, ClientIPAddress: '192.0.2.3' }, '192.0.2.3', undefined],
    [{ ClientIP: '', ActorIpAddress: '192.0.2.4' }, '192.0.2.4', undefined],
  ])('with %j is from %s', (more, ip, port) => {
    const { fields } = office(more);
    expect([fields['source.ip'], fields['source.port']]).toEqual([ip, port]);
  });

  test.each([
    [{ UserId: 'i:0#.f|membership|Mira@example.com' }, 'mira@example.com'],
    [{ UserId: 'S-1-5-18' }, 'S-1-5-18'],
    [{ UserId: 'Not Available' }, undefined],
    [{ UserId: 'DlpAgent', ExchangeMetaData: { From: 'tovi@example.com' } }, 'tovi@example.com'],
    [{ UserId: 'Alerts', AlertId: 'a', Data: '{"f3u":"tovi@example.com"}' }, 'tovi@example.com'],
  ])('with %j has the user %s', (more, user) => {
    expect(office(more).fields['user.name']).toBe(user);
  });

  test('has a message, a category and a file', () => {
    expect(office()).toMatchObject({
      message: 'FileDownloaded by mira@example.com',
      category: 'AuditLog',
      fields: { 'event.category': 'file', 'event.type': 'access', 'file.name': 'q3.xlsx' },
    });
    expect(office({ message: 'Its own words' }).message).toBe('Its own words');
  });
});

test.each([
  ['Front Desk', 'desk@example.com'],
  ['mira@example.com', 'mira@example.com'],
])("takes an account for the user of an alert's entity %s", (AlertEntityId, user) => {
  const record = {
    CreationTime: '2026-03-14T09:26:53',
    RecordType: 40,
    Operation: 'AlertEntityGenerated',
    AlertId: '1',
    EntityType: 'User',
    AlertEntityId,
    Data: '{"eid":"desk@example.com"}',
  };
  expect(parse(JSON.stringify(record)).fields['user.name']).toBe(user);
});
