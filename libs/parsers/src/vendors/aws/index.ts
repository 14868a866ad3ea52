import { isObject } from '../../formats/json/flatten';
import type { VendorReader } from '../reader';
import { objectsOf } from '../values';
import { readCloudTrail, readDigest } from './cloudtrail';
import { readFindings } from './security-hub';

export const readAwsRecord: VendorReader = (record, reading, context) => {
  // EventBridge wraps both kinds.
  const inner = 'detail-type' in record && isObject(record.detail) ? record.detail : record;
  if (inner.eventTime !== undefined) return readCloudTrail(inner, reading, context);
  if (inner.digestEndTime !== undefined) return readDigest(inner, reading, context);
  if (inner.ProductArn !== undefined) return readFindings([inner], reading, context);
  return inner !== record && readFindings(objectsOf(inner.findings), reading, context);
};
