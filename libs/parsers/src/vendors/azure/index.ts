import { isObject } from '../../formats/json/flatten';
import { setField } from '../fields';
import { readDirectoryAudit } from '../microsoft-365/directory-audit';
import { readSignIn } from '../microsoft-365/sign-in';
import type { VendorReader } from '../reader';
import { textAt } from '../values';
import { readActivity } from './activity';

/** The activity log's REST API, and whatever Azure Monitor exports to storage or an event hub. */
export const readAzureRecord: VendorReader = (record, reading, context) => {
  if (record.operationName === undefined) return false;
  const isExport =
    record.time !== undefined && (record.resourceId ?? record.tenantId) !== undefined;
  if (!isExport && record.eventTimestamp === undefined) return false;

  // An export of Entra's logs holds the records that Microsoft Graph would give.
  const inner = isObject(record.properties) ? record.properties : {};
  if (readDirectoryAudit(inner, reading, context) || readSignIn(inner, reading, context)) {
    if (!('source.ip' in reading.fields)) {
      setField(reading.fields, 'source.ip', textAt(record, 'callerIpAddress'));
    }
    return true;
  }
  return readActivity(record, reading, context);
};
