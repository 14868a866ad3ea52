import { randomUUID } from 'node:crypto';

// Records in the shapes of Microsoft's references, about an invented company.

const administrator = 'ines@larch.example';
const address = '198.51.100.23';

/** Graph writes seven digits of a second. */
const graphTime = (time: number) => new Date(time).toISOString().replace('Z', '4170Z');

export function directoryAudit(time: number, activity: string, more: object = {}) {
  const correlationId = randomUUID();
  return {
    id: `Directory_${correlationId}_K7Q2M_40412207`,
    category: 'UserManagement',
    correlationId,
    result: 'success',
    resultReason: '',
    activityDisplayName: activity,
    activityDateTime: graphTime(time),
    loggedByService: 'Core Directory',
    operationType: 'Add',
    initiatedBy: {
      app: null,
      user: { displayName: null, userPrincipalName: administrator, ipAddress: address },
    },
    targetResources: [
      { type: 'User', userPrincipalName: 'temp@larch.example', modifiedProperties: [] },
    ],
    additionalDetails: [],
    ...more,
  };
}

export const signIn = (time: number, user: string, errorCode = 0) => ({
  id: randomUUID(),
  createdDateTime: `${new Date(time).toISOString().slice(0, 19)}Z`,
  userPrincipalName: user,
  appDisplayName: 'OfficeHome',
  ipAddress: address,
  clientAppUsed: 'Browser',
  correlationId: randomUUID(),
  conditionalAccessStatus: 'notApplied',
  isInteractive: true,
  riskLevelDuringSignIn: 'hidden',
  status: { errorCode, failureReason: errorCode ? 'Invalid username or password.' : 'Other.' },
  location: { city: 'Leeds', countryOrRegion: 'GB' },
});

export const alert = (time: number, title: string) => ({
  id: `da${randomUUID()}`,
  incidentId: '28',
  title,
  category: 'InitialAccess',
  status: 'new',
  severity: 'medium',
  serviceSource: 'microsoftDefenderForOffice365',
  mitreTechniques: ['T1566.002'],
  createdDateTime: graphTime(time),
  lastUpdateDateTime: graphTime(time),
  evidence: [],
});

/** A record of the Management Activity API, whose times have no zone. */
export const activity = (time: number, operation: string, user: string, more: object = {}) => ({
  CreationTime: new Date(time).toISOString().slice(0, 19),
  Id: randomUUID(),
  Operation: operation,
  RecordType: 6,
  UserType: 0,
  Version: 1,
  Workload: 'SharePoint',
  ClientIP: address,
  ObjectId: 'https://larch.sharepoint.example/Shared Documents/Payroll.xlsx',
  UserId: user,
  ...more,
});

const inDirectory = { Workload: 'AzureActiveDirectory', ObjectId: 'temp@larch.example' };

/** A sign-in of Graph's, as the Management Activity API reports it. */
export function logonOf(graph: ReturnType<typeof signIn>) {
  const { errorCode } = graph.status;
  const operation = errorCode ? 'UserLoginFailed' : 'UserLoggedIn';
  return activity(Date.parse(graph.createdDateTime), operation, graph.userPrincipalName, {
    ...inDirectory,
    RecordType: 15,
    ResultStatus: 'Success',
    ErrorNumber: String(errorCode),
    InterSystemsId: graph.correlationId,
    IntraSystemId: graph.id,
  });
}

/** A directory audit of Graph's, as the Management Activity API reports it. */
export const changeOf = (graph: ReturnType<typeof directoryAudit>) =>
  activity(Date.parse(graph.activityDateTime), `${graph.activityDisplayName}.`, administrator, {
    ...inDirectory,
    RecordType: 8,
    ResultStatus: 'Success',
    InterSystemsId: graph.correlationId,
    IntraSystemId: randomUUID(),
  });
