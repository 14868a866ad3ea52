import { valuesOf } from '../../matcher/expression';
import type { FieldReader } from '../../predicates/field';
import { http } from './http';
import { everyOf, firstOf, looseReader, textOf, type Mapping } from './readers';

/** What an agent on any system reports of processes, files and connections. */
const endpoint: Mapping = {
  // The audit system's EXECVE has only the name by which the program was called.
  Image({ fields }) {
    const called = textOf(fields.a0);
    return (
      fields['process.executable'] ?? (called?.includes('/') ? called : called && `/${called}`)
    );
  },
  CommandLine: 'process.command_line',
  CurrentDirectory: 'process.working_directory',
  OriginalFileName: 'process.pe.original_file_name',
  ProcessId: 'process.pid',
  ParentImage: 'process.parent.executable',
  ParentCommandLine: 'process.parent.command_line',
  ParentProcessId: 'process.parent.pid',
  User: 'user.name',
  TargetFilename: 'file.path',
  SourceIp: 'source.ip',
  SourcePort: 'source.port',
  DestinationIp: 'destination.ip',
  DestinationPort: 'destination.port',
  DestinationHostname: 'destination.domain',
  Protocol: 'network.transport',
  Initiated({ fields }) {
    const direction = textOf(fields['network.direction']);
    return direction && ['egress', 'outbound'].includes(direction);
  },
};

const connection: Mapping = {
  src_ip: 'source.ip',
  src_port: 'source.port',
  dst_ip: 'destination.ip',
  dst_port: 'destination.port',
  username: 'user.name',
};

/** An audit log that is not enriched has only a call's number. These are the ones that rules name. */
const systemCalls: [name: string, x86_64: string, aarch64?: string][] = [
  ['execve', '59', '221'],
  ['execveat', '322', '281'],
  ['memfd_create', '319', '279'],
  ['mknod', '133'],
  ['personality', '135', '92'],
  ['socket', '41', '198'],
  ['sysinfo', '99', '179'],
  ['syslog', '103', '116'],
];

const systemCall: FieldReader = ({ fields: { arch, syscall } }) => {
  if (syscall === undefined) return undefined;
  const column = ['c000003e', 'c00000b7'].indexOf(String(arch)) + 1;
  return systemCalls.find((call) => call[column] === syscall)?.[0] ?? syscall;
};

/** Azure Monitor wraps in `properties` what Microsoft Graph gives bare. */
export const azureReader = (name: string): FieldReader => {
  const bare = name.replace(/^properties\./i, '');
  return firstOf([looseReader(`properties.${bare}`), looseReader(bare)]);
};
const azureValues = (names: string) => everyOf(names.split(' ').map(azureReader));
const activityName = 'activityDisplayName operationName';

/** Microsoft 365 gives some fields as a list of names and values. */
const extendedProperty =
  (name: string): FieldReader =>
  ({ fields }) => {
    const names = valuesOf(fields['ExtendedProperties.Name']);
    const values = valuesOf(fields['ExtendedProperties.Value']);
    return names.length === values.length ? values[names.indexOf(name)] : undefined;
  };

/** By `product/service`, `category` or `product`. A rule takes every one that fits it, in that order. */
export const mappings = new Map<string | undefined, Mapping>(
  Object.entries<Mapping>({
    windows: endpoint,
    linux: endpoint,
    macos: endpoint,
    process_creation: endpoint,
    'linux/auditd': { SYSCALL: systemCall },
    'linux/sudo': { USER: 'user.effective.name', COMMAND: 'process.command_line' },
    webserver: { ...connection, ...http },
    proxy: { ...connection, ...http },
    dns: {
      ...connection,
      query: 'dns.question.name dns.rrname',
      record_type: 'dns.question.type qtype_name dns.rrtype',
      answer: 'dns.answers.data dns.resolved_ip answers dns.answers.rdata',
    },
    firewall: {
      ...connection,
      action: 'event.action',
      blocked: ({ fields }) =>
        fields.blocked ?? (fields['event.type'] && fields['event.type'] === 'denied'),
    },
    antivirus: { Signature: 'threat.name rule.name', Filename: 'file.path' },
    aws: { status: 'event.outcome' },
    'azure/activitylogs': {
      operationName: 'event.action',
      OperationNameValue: 'event.action',
      CategoryValue: 'category.value category',
      ResourceProviderValue: ({ fields }) => textOf(fields['event.action'])?.split('/')[0],
    },
    'azure/auditlogs': {
      operationName: activityName,
      OperationName: activityName,
      activityType: activityName,
      ActivityType: activityName,
      'properties.message': activityName,
      Status: azureValues('result resultReason'),
      failure_status_reason: 'resultReason',
      Initiatedby: 'user.name',
      Target: 'user.target.name',
      'additionalDetails.additionalInfo': 'additionalDetails.value',
      // The name is one value of a changed property, and what it became is another.
      'ConsentContext.IsAdminConsent': ({ rawLog }) =>
        /ConsentContext\.IsAdminConsent[^}]{0,100}?newValue\W{1,20}(true|false)/i.exec(rawLog)?.[1],
    },
    'azure/signinlogs': {
      ActivityDetails: () => 'Sign-ins',
      Status: azureValues('event.outcome status.additionalDetails status.failureReason'),
      ResultType: 'status.errorCode',
      ResultDescription: 'status.failureReason',
      Resultdescription: 'status.failureReason',
      ClientApp: 'clientAppUsed',
      Username: 'userPrincipalName',
      NetworkLocationDetails: firstOf([azureReader('networkLocationDetails'), () => '[]']),
      'properties.message': ({ fields }) =>
        textOf(
          fields['properties.authenticationProtocol'] ?? fields.authenticationProtocol,
        )?.replace(/([a-z])([A-Z])/g, '$1 $2'),
    },
    m365: {
      eventSource: 'Workload',
      RequestType: extendedProperty('RequestType'),
      UserAgent: extendedProperty('UserAgent'),
      // An alert's operation is always AlertTriggered, and its policy has the name.
      eventName: everyOf([({ fields }) => fields.Operation, ({ fields }) => fields.Name]),
      status: 'event.outcome',
      Payload: ({ rawLog }) => rawLog,
    },
    gcp: {
      'gcp.audit.method_name': 'protoPayload.methodName',
      'data.protoPayload.logName': 'logName',
      'data.protoPayload.resource.type': 'resource.type',
      eventService: 'protoPayload.serviceName',
      eventName: 'protoPayload.metadata.event.eventName',
      setting_name: 'protoPayload.metadata.event.parameter.value',
      new_value: 'protoPayload.metadata.event.parameter.value',
    },
    kubernetes: {
      apiGroup: 'objectRef.apiGroup',
      hostPath: 'requestObject.spec.volumes.hostPath',
      capabilities: 'requestObject.spec.containers.securityContext.capabilities.add',
    },
    zeek: { 'c-useragent': 'user_agent', 'c-uri': 'uri' },
  }),
);
