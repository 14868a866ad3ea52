import { isObject } from '../../formats/json/flatten';
import type { ParseContext, Reading } from '../../reading';
import { readAlert } from '../alert';
import { copyFields } from '../fields';
import { identify } from '../meaning';
import { setPrincipal } from '../microsoft-365/audit';
import type { VendorReader, VendorRecord } from '../reader';
import { listOf, textAt } from '../values';
import { cloud, endpoint, graph, type AlertShape } from './shapes';

function read(
  shape: AlertShape,
  alert: VendorRecord,
  reading: Reading,
  context: ParseContext,
): true {
  const text = (part: Exclude<keyof AlertShape, 'fields' | 'dataset'>) =>
    textAt(alert, shape[part]);
  const described = {
    time: text('time'),
    title: text('title'),
    severity: textAt(alert, 'severity Severity'),
    topic: text('topic'),
    resource: text('resource'),
    techniques: [alert.mitreTechniques, alert.techniques, alert.subTechniques].flatMap(listOf),
  };
  readAlert(described, reading, context);
  copyFields(reading.fields, alert, shape.fields);
  setPrincipal(reading.fields, 'user', text('user'));
  return identify(
    reading,
    shape.dataset,
    text('id'),
    text('updated'),
    textAt(alert, 'status Status'),
  );
}

/** Graph has many resources with a title and a time. These belong to its alerts, old and new. */
const graphMarks = [
  'serviceSource',
  'vendorInformation',
  'providerAlertId',
  'alertWebUrl',
  'evidence',
];

export const readDefenderAlert: VendorReader = (record, reading, context) => {
  if (record.alertCreationTime !== undefined) return read(endpoint, record, reading, context);
  if (record.createdDateTime !== undefined && record.severity !== undefined) {
    const isAlert = graphMarks.some((mark) => mark in record) || 'lastUpdateDateTime' in record;
    return isAlert && read(graph, record, reading, context);
  }
  const inner = isObject(record.properties) ? record.properties : record;
  const isCloudAlert = (inner.alertDisplayName ?? inner.SystemAlertId) !== undefined;
  return isCloudAlert && read(cloud, inner, reading, context);
};
