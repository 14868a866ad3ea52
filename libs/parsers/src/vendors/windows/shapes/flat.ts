import { isObject } from '../../../formats/json/flatten';
import { numberOf } from '../../fields';
import type { VendorRecord } from '../../reader';
import { embeddedJson, listOf, textAt, textOf } from '../../values';
import { auditOf, type Pairs, type WindowsEvent } from '../event';
import { scalarText, treeOf } from './evtx-json';
import { eventDataOf, userDataOf } from './tree';

type Payload = Pick<WindowsEvent, 'eventData' | 'userData'>;

/** What NXLog adds. All its other keys are the event's data. */
const nxlogKeys = new Set(
  `EventTime EventReceivedTime Hostname Keywords EventType SeverityValue Severity EventID
  SourceName ProviderGuid Version Task TaskValue Opcode OpcodeValue Level LevelValue RecordNumber
  ActivityID RelatedActivityID ProcessID ThreadID ExecutionProcessID ExecutionThreadID Channel
  Domain AccountName UserID AccountType Message Category SourceModuleName SourceModuleType
  TimeCreated Computer ProviderName Provider_Name EventRecordID @timestamp @version message host
  tags`.split(/\s+/),
);

/** NXLog's own fields can push out data of the same name, which Sysmon's message still has. */
const pushedOut = /^(ProcessId|EventType): (\w+)/gm;

function nxlogData(record: VendorRecord): Pairs {
  const data: Pairs = [];
  for (const key in record) if (!nxlogKeys.has(key)) data.push([key, scalarText(record[key])]);
  const eventType = textOf(record.EventType);
  // NXLog's own types are in capitals, and Sysmon's, such as SetValue, are not.
  if (eventType && eventType !== eventType.toUpperCase()) data.push(['EventType', eventType]);
  // It names the logger's account along with its type. Alone, the name is the event's.
  if (record.AccountType === undefined) data.push(['AccountName', scalarText(record.AccountName)]);
  if (record.SourceName === 'Microsoft-Windows-Sysmon' && typeof record.Message === 'string') {
    const known = new Set(data.map(([name]) => name));
    for (const [, name = '', value = ''] of record.Message.matchAll(pushedOut)) {
      if (!known.has(name)) data.push([name, value]);
      known.add(name);
    }
  }
  return data;
}

function payloadOf(record: VendorRecord): Payload {
  const inner = record.EventId === undefined ? record : embeddedJson(record.Payload);
  if (isObject(inner) && (isObject(inner.EventData) || isObject(inner.UserData))) {
    return {
      eventData: eventDataOf(treeOf('EventData', inner.EventData)),
      userData: userDataOf(treeOf('UserData', inner.UserData)),
    };
  }
  if (record.EventID !== undefined && record.StringInserts === undefined) {
    return { eventData: nxlogData(record), userData: [] };
  }
  const eventData = listOf(record.StringInserts ?? record.Properties).map(
    (item, index): Pairs[number] => [
      `param${index + 1}`,
      scalarText(isObject(item) ? item.Value : item),
    ],
  );
  return { eventData, userData: [] };
}

/** Windows PowerShell writes `/Date(1773480413123)/`. */
const dotNetDate = /^\/Date\((\d+)(?:[+-]\d{4})?\)\/$/;

/** NXLog, Fluent Bit, EvtxECmd and `Get-WinEvent | ConvertTo-Json`, which differ in little but names. */
export function eventOfFlatRecord(record: VendorRecord): WindowsEvent | undefined {
  const given =
    record.EventID ?? record.EventId ?? (record.LogName === undefined ? undefined : record.Id);
  if (given === undefined) return undefined;
  const id = numberOf(textOf(given));
  const provider = textAt(record, 'SourceName ProviderName Provider_Name Provider');
  const channel = textAt(record, 'Channel LogName');
  const computer = textAt(record, 'Hostname Computer MachineName');
  // .NET's loggers have an `EventId` too.
  const marks = [provider, channel, computer].filter((mark) => mark !== undefined);
  if (id === undefined || marks.length < 2) return undefined;

  const { eventData, userData } = payloadOf(record);
  const time = textAt(record, 'EventTime TimeCreated @timestamp');
  return {
    id,
    provider,
    channel,
    computer,
    recordId: textAt(record, 'RecordNumber EventRecordID EventRecordId RecordId'),
    time: time?.replace(dotNetDate, '$1'),
    // EvtxECmd writes UTC.
    timeIsLocal: record.EventId === undefined,
    // NXLog calls every failed audit an error.
    level: auditOf(textOf(record.EventType)) ? undefined : textAt(record, 'Level Severity'),
    audit: auditOf(textOf(record.EventType)) ?? auditOf(textOf(record.Keywords)),
    message: textOf(record.Message),
    eventData,
    userData,
    header: {
      provider_guid: textAt(record, 'ProviderGuid ProviderId'),
      activity_id: textAt(record, 'ActivityID ActivityId'),
      'user.identifier': textAt(record, 'UserID UserId.Value UserId'),
      'user.name': record.AccountType === undefined ? undefined : textOf(record.AccountName),
      'user.domain': record.AccountType === undefined ? undefined : textOf(record.Domain),
    },
  };
}
