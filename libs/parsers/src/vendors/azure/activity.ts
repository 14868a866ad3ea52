import type { Severity } from '@guardianx/contracts';
import { isObject } from '../../formats/json/flatten';
import { severityOfLevel } from '../../levels';
import { copyFields, set, type FieldPaths } from '../fields';
import { classify, identify, sentence, setResource, setUtcTime, type Class } from '../meaning';
import { outcomeOf, setPrincipal } from '../microsoft-365/audit';
import type { VendorReader, VendorRecord } from '../reader';
import { textAt, textOf } from '../values';

/** Here the REST API's name comes first, and then the export's. */
const paths: FieldPaths = {
  'event.action': 'operationName.value operationName',
  'event.provider': 'resourceProviderName.value',
  'source.ip': 'httpRequest.clientIpAddress callerIpAddress claims.ipaddr identity.claims.ipaddr',
  'organization.id': 'tenantId',
  'user.id': 'properties.userId identity.authorization.evidence.principalId',
  'user_agent.original': 'properties.userAgent',
  'http.request.method': 'httpRequest.method properties.requestMethod',
  'http.response.status_code': 'properties.responseStatusCode',
  'url.original': 'properties.requestUri',
};

const claimRoot = 'http://schemas.xmlsoap.org/ws/2005/05/identity/claims';
const activityCategories =
  /^(Administrative|Action|Write|Delete|Policy|Security|Alert|Autoscale|Recommendation|(Service|Resource)Health)$/;

function callerOf(record: VendorRecord): string | undefined {
  const { claims } = isObject(record.identity) ? record.identity : record;
  const claim = (name: string) => (isObject(claims) ? textOf(claims[name]) : undefined);
  return (
    textAt(record, 'caller properties.userPrincipalName') ??
    claim(`${claimRoot}/upn`) ??
    claim(`${claimRoot}/name`) ??
    claim('appid')
  );
}

/** Exports write an operation in capitals. */
function classOf(operation: string, category: string): Class {
  const type = /\/delete$/i.test(operation)
    ? 'deletion'
    : /\/(write|action)$/i.test(operation)
      ? 'change'
      : 'info';
  if (category === 'Security') return ['intrusion_detection', 'info'];
  if (category.endsWith('Health')) return ['host', 'info'];
  if (/^Microsoft\.Authorization\/role/i.test(operation)) return ['iam', type];
  if (/^Microsoft\.Network\//i.test(operation)) return ['network', type];
  return [type === 'info' ? 'api' : 'configuration', type];
}

function severityOf(record: VendorRecord, [kind, type]: Class, failed: boolean): Severity {
  const level = severityOfLevel(textAt(record, 'properties.Severity level Level') ?? '');
  if (level && level !== 'informational') return level;
  if (failed || (kind === 'iam' && type !== 'info')) return 'medium';
  return type === 'deletion' ? 'low' : 'informational';
}

/** The activity log. Other resources' logs share the export's envelope, and get what it tells. */
export const readActivity: VendorReader = (record, reading, context) => {
  const { fields } = reading;
  const operation = textAt(record, 'operationName.value operationName') ?? 'Operation';
  const category = textAt(record, 'category.value properties.eventCategory category') ?? '';
  const resource = textAt(record, 'resourceId resourceUri');
  // An operation that has only started, or been accepted, has no outcome yet.
  const outcome = outcomeOf(textAt(record, 'status.value resultType'));
  const found = classOf(operation, category);
  classify(reading, found);
  copyFields(fields, record, paths);
  setPrincipal(fields, 'user', callerOf(record));
  set(fields, 'event.outcome', outcome);
  set(
    fields,
    'cloud.account.id',
    /^\/subscriptions\/([^/]+)/i.exec(resource ?? '')?.[1]?.toLowerCase(),
  );
  fields['cloud.provider'] = 'azure';

  reading.severity = severityOf(record, found, outcome === 'failure');
  reading.message ||=
    textAt(record, 'description resultDescription') ??
    sentence(textAt(record, 'operationName.localizedValue') ?? operation, fields);
  setResource(reading, resource);
  setUtcTime(reading, textAt(record, 'eventTimestamp time'), context);
  const isActivity = record.eventTimestamp !== undefined || activityCategories.test(category);
  // An export may have no id: its `correlationId` belongs to all the records of one operation.
  const id = textAt(record, 'eventDataId');
  return identify(reading, isActivity ? 'azure.activity' : 'azure.resource_log', id);
};
