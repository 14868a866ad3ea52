import type { FieldPaths } from '../fields';

/** Where one of Microsoft's kinds of alert has each thing, as `textAt` takes paths. */
export interface AlertShape {
  dataset: string;
  id: string;
  time: string;
  updated: string;
  title: string;
  topic: string;
  resource: string;
  user: string;
  fields: FieldPaths;
}

/** Microsoft Graph's `alerts_v2`, then the legacy `alerts`. */
export const graph: AlertShape = {
  dataset: 'defender.graph_alert',
  id: 'id',
  time: 'createdDateTime',
  updated: 'lastUpdateDateTime lastModifiedDateTime',
  title: 'title description',
  topic: 'category',
  resource: 'evidence.deviceDnsName hostStates.fqdn evidence.resourceId',
  user:
    'evidence.userAccount.userPrincipalName evidence.userAccount.accountName ' +
    'userStates.userPrincipalName userStates.accountName',
  fields: {
    'event.provider': 'serviceSource vendorInformation.provider',
    'event.url': 'alertWebUrl sourceMaterials',
    'rule.description': 'description',
    'organization.id': 'tenantId azureTenantId',
    'host.name': 'evidence.deviceDnsName hostStates.fqdn hostStates.netBiosName',
    'source.ip': 'evidence.ipAddress userStates.logonIp networkConnections.sourceAddress',
    'source.port': 'networkConnections.sourcePort',
    'destination.ip': 'networkConnections.destinationAddress',
    'destination.port': 'networkConnections.destinationPort',
    'url.original': 'evidence.url networkConnections.destinationUrl',
    'file.name': 'evidence.fileDetails.fileName fileStates.name',
    'file.hash.sha1': 'evidence.fileDetails.sha1',
    'file.hash.sha256': 'evidence.fileDetails.sha256',
    'process.name': 'evidence.imageFile.fileName processes.name',
    'process.pid': 'evidence.processId processes.processId',
    'process.command_line': 'evidence.processCommandLine processes.commandLine',
  },
};

/** Defender for Endpoint's own API. */
export const endpoint: AlertShape = {
  dataset: 'defender.endpoint_alert',
  id: 'id',
  time: 'alertCreationTime',
  updated: 'lastUpdateTime',
  title: 'title description',
  topic: 'category',
  resource: 'computerDnsName',
  user: 'relatedUser.userName evidence.userPrincipalName evidence.accountName',
  fields: {
    'event.provider': 'detectionSource',
    'rule.description': 'description',
    'organization.id': 'aadTenantId',
    'host.name': 'computerDnsName',
    'host.id': 'machineId',
    'user.domain': 'relatedUser.domainName',
    'url.original': 'evidence.url',
    'file.name': 'evidence.fileName',
    'file.hash.sha1': 'evidence.sha1',
    'file.hash.sha256': 'evidence.sha256',
    'process.pid': 'evidence.processId',
    'process.parent.pid': 'evidence.parentProcessId',
    'process.command_line': 'evidence.processCommandLine',
  },
};

/** Defender for Cloud: the REST API's `properties`, then the capitalised names of its exports. */
export const cloud: AlertShape = {
  dataset: 'defender.cloud_alert',
  id: 'systemAlertId SystemAlertId',
  time: 'timeGeneratedUtc TimeGenerated startTimeUtc StartTimeUtc',
  updated: 'processingEndTimeUtc ProcessingEndTime endTimeUtc EndTimeUtc',
  title: 'alertDisplayName AlertDisplayName',
  topic: 'alertType AlertType',
  resource: 'compromisedEntity CompromisedEntity resourceIdentifiers.azureResourceId',
  user: 'entities.userPrincipalName Entities.UserPrincipalName',
  fields: {
    'event.provider': 'productName ProductName',
    'event.url': 'alertUri AlertUri',
    'rule.id': 'alertType AlertType',
    'rule.description': 'description Description',
    'host.name': 'entities.hostName Entities.HostName',
    'source.ip': 'entities.address Entities.Address',
    'process.command_line': 'entities.commandLine Entities.CommandLine',
  },
};
