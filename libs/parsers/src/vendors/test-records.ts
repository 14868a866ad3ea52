// Model-written records, one of each shape that a mapping knows.

export const time = '2026-03-14T09:26:53.123Z';
const zoneless = '2026-03-14T09:26:53.123';

export function windowsXml(provider: string, id: number, body: string | Record<string, string>) {
  const data = Object.entries(body).map(([name, value]) => `<Data Name='${name}'>${value}</Data>`);
  return (
    `<Event xmlns='http://schemas.microsoft.com/win/2004/08/events/event'><System>` +
    `<Provider Name='${provider}'/><EventID>${id}</EventID><Level>4</Level>` +
    `<TimeCreated SystemTime='2026-03-14T09:26:53.1239999Z'/><EventRecordID>77</EventRecordID>` +
    `<Execution ProcessID='4' ThreadID='60'/><Channel>Log</Channel><Computer>ws7</Computer></System>` +
    `${typeof body === 'string' ? body : `<EventData>${data.join('')}</EventData>`}</Event>`
  );
}

/** One Windows event as each exporter writes it. */
export function windowsRecords(provider: string, id: number, data: Record<string, string>) {
  const named = Object.entries(data).map(([name, text]) => ({ '@Name': name, '#text': text }));
  const system = { EventID: id, EventRecordID: 77, Channel: 'Log', Computer: 'ws7', Level: 4 };
  const [source, created] = [{ Name: provider }, { SystemTime: time }];
  const winlog = { provider_name: provider, event_id: id, record_id: '77', channel: 'Log' };
  return {
    winlogbeat: {
      '@timestamp': time,
      winlog: { ...winlog, computer_name: 'ws7', event_data: data },
    },
    nxlog: {
      EventTime: '2026-03-14T10:26:53.123456+01:00',
      Hostname: 'ws7',
      EventID: id,
      SourceName: provider,
      RecordNumber: 77,
      ExecutionProcessID: 4,
      Channel: 'Log',
      ...data,
    },
    evtx: {
      Event: {
        System: {
          ...system,
          Provider: { '#attributes': source },
          TimeCreated: { '#attributes': created },
        },
        EventData: data,
      },
    },
    chainsaw: {
      Event: {
        System: { ...system, Provider_attributes: source, TimeCreated_attributes: created },
        EventData: data,
      },
    },
    evtxecmd: {
      EventId: id,
      Provider: provider,
      Channel: 'Log',
      Computer: 'ws7',
      EventRecordId: '77',
      TimeCreated: zoneless,
      Payload: JSON.stringify({ EventData: { Data: named } }),
    },
  };
}

const directoryAudit = {
  id: 'Directory_1',
  activityDateTime: time,
  activityDisplayName: 'Add member to group',
  category: 'GroupManagement',
  result: 'success',
  initiatedBy: {
    app: null,
    user: { userPrincipalName: 'Mira@example.com', ipAddress: '192.0.2.1' },
  },
  targetResources: [
    {
      id: 'u2',
      userPrincipalName: 'tovi@example.com',
      modifiedProperties: [{ displayName: 'Group.DisplayName', oldValue: null, newValue: '"Ops"' }],
    },
  ],
};

const signIn = {
  id: 's1',
  createdDateTime: time,
  userPrincipalName: 'mira@example.com',
  ipAddress: '192.0.2.1',
  status: { errorCode: 50126, failureReason: 'Invalid username or password' },
};

const finding = {
  ProductArn: 'arn:aws:securityhub:eu-west-1::product/aws/guardduty',
  Id: 'f1',
  AwsAccountId: '111122223333',
  UpdatedAt: '2026-03-14T10:26:53.123456789+01:00',
  Title: 'An instance is probed',
  Types: ['TTPs/Discovery'],
  Severity: { Label: 'HIGH', Normalized: 10 },
  Resources: [{ Id: 'i-1', Region: 'eu-west-1' }],
  Network: { SourceIpV4: '192.0.2.1', SourcePort: 4000 },
};

const alert = { id: 'a1', title: 'Password spray', severity: 'high', status: 'new' };
const exported = { time: '2026-03-14T09:30:00Z', resourceId: '/tenants/t', operationName: 'x' };

export const cloudRecords = {
  directoryAudit,
  signIn,
  finding,
  exportedAudit: { ...exported, category: 'AuditLogs', properties: directoryAudit },
  exportedSignIn: { ...exported, category: 'SignInLogs', properties: signIn },
  findingEvent: {
    'detail-type': 'Security Hub Findings - Imported',
    detail: { findings: [finding] },
  },
  office: {
    Id: 'o1',
    CreationTime: zoneless,
    RecordType: 6,
    Workload: 'SharePoint',
    Operation: 'FileDownloaded',
    UserId: 'mira@example.com',
    ClientIP: '192.0.2.1',
    ObjectId: 'https://example.com/Plans/q3.xlsx',
  },
  cloudTrail: {
    eventVersion: '1.08',
    eventID: 'c1',
    eventTime: zoneless,
    eventSource: 'cloudtrail.amazonaws.com',
    eventName: 'StopLogging',
    sourceIPAddress: '192.0.2.1',
    userIdentity: { type: 'IAMUser', userName: 'mira' },
  },
  azureActivity: {
    eventDataId: 'e1',
    eventTimestamp: zoneless,
    caller: 'Mira@example.com',
    httpRequest: { clientIpAddress: '192.0.2.1' },
    operationName: {
      value: 'Microsoft.Authorization/roleAssignments/write',
      localizedValue: 'Create role assignment',
    },
    status: { value: 'Succeeded' },
    resourceId: '/subscriptions/S1/resourceGroups/g',
  },
  azureExport: {
    time: zoneless,
    resourceId: '/SUBSCRIPTIONS/S1/RESOURCEGROUPS/G',
    operationName: 'MICROSOFT.NETWORK/NETWORKSECURITYGROUPS/DELETE',
    category: 'Administrative',
    resultType: 'Failure',
    correlationId: 'shared',
    callerIpAddress: '192.0.2.1',
    identity: {
      claims: { 'http://schemas.xmlsoap.org/ws/2005/05/identity/claims/upn': 'mira@example.com' },
    },
  },
  graphAlert: {
    ...alert,
    createdDateTime: time,
    lastUpdateDateTime: time,
    mitreTechniques: ['T1110.003'],
    evidence: [
      { ipAddress: '192.0.2.1' },
      { userAccount: { userPrincipalName: 'mira@example.com' } },
    ],
  },
  legacyAlert: {
    ...alert,
    createdDateTime: time,
    vendorInformation: { provider: 'IPC' },
    userStates: [{ userPrincipalName: 'mira@example.com', logonIp: '192.0.2.1' }],
  },
  endpointAlert: {
    ...alert,
    alertCreationTime: time,
    category: 'Ransomware',
    computerDnsName: 'ws7',
    relatedUser: { userName: 'mira', domainName: 'LARCH' },
  },
  cloudAlert: {
    properties: {
      systemAlertId: 'd1',
      alertDisplayName: 'Password spray',
      severity: 'High',
      status: 'Active',
      timeGeneratedUtc: zoneless,
      compromisedEntity: 'vm1',
      entities: [{ type: 'ip', address: '192.0.2.1' }],
    },
  },
};
