import type { VendorReader } from '../reader';
import { mapWindowsEvent } from './map-event';
import { eventOfExport } from './shapes/evtx-json';
import { eventOfFlatRecord } from './shapes/flat';
import { readWinlogbeat } from './shapes/winlogbeat';

export const readWindowsRecord: VendorReader = (record, reading, context) => {
  if (readWinlogbeat(record, reading, context)) return true;
  const event = eventOfExport(record) ?? eventOfFlatRecord(record);
  if (event) mapWindowsEvent(event, reading, context);
  return event !== undefined;
};
