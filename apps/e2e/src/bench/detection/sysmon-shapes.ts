import type { SysmonEvent } from './sysmon-events';

const provider = 'Microsoft-Windows-Sysmon';
const providerGuid = '{5770385F-C22A-43E0-BF4C-06F5698FFBD9}';
const channel = `${provider}/Operational`;
const keywords = '0x8000000000000000';
const namespace = 'http://schemas.microsoft.com/win/2004/08/events/event';

const escaped = (value: string | number) =>
  String(value).replaceAll('&', '&amp;').replaceAll('<', '&lt;');

const xml = ({ id, time, computer, recordId, data }: SysmonEvent) =>
  `<Event xmlns='${namespace}'><System><Provider Name='${provider}' Guid='${providerGuid}'/>` +
  `<EventID>${id}</EventID><Version>5</Version><Level>4</Level><Task>${id}</Task><Opcode>0</Opcode>` +
  `<Keywords>${keywords}</Keywords><TimeCreated SystemTime='${time}'/><EventRecordID>${recordId}</EventRecordID>` +
  `<Correlation/><Execution ProcessID='3100' ThreadID='4200'/><Channel>${channel}</Channel>` +
  `<Computer>${computer}</Computer><Security UserID='S-1-5-18'/></System><EventData>` +
  Object.entries(data)
    .map(([name, value]) => `<Data Name='${name}'>${escaped(value)}</Data>`)
    .join('') +
  '</EventData></Event>';

const evtxDump = ({ id, time, computer, recordId, data }: SysmonEvent) => ({
  Event: {
    '#attributes': { xmlns: namespace },
    System: {
      Provider: { '#attributes': { Name: provider, Guid: providerGuid } },
      EventID: id,
      Version: 5,
      Level: 4,
      Task: id,
      Opcode: 0,
      Keywords: keywords,
      TimeCreated: { '#attributes': { SystemTime: time } },
      EventRecordID: recordId,
      Correlation: null,
      Execution: { '#attributes': { ProcessID: 3100, ThreadID: 4200 } },
      Channel: channel,
      Computer: computer,
      Security: { '#attributes': { UserID: 'S-1-5-18' } },
    },
    EventData: data,
  },
});

const winlogbeat = ({ id, time, computer, recordId, data }: SysmonEvent) => ({
  '@timestamp': time,
  event: { code: String(id), kind: 'event', provider },
  host: { name: computer },
  log: { level: 'information' },
  winlog: {
    channel,
    computer_name: computer,
    event_data: Object.fromEntries(Object.entries(data).map(([name, it]) => [name, String(it)])),
    event_id: String(id),
    process: { pid: 3100, thread: { id: 4200 } },
    provider_guid: providerGuid,
    provider_name: provider,
    record_id: recordId,
    user: { identifier: 'S-1-5-18' },
    version: 5,
  },
});

const nxlog = ({ id, time, computer, recordId, data }: SysmonEvent) => ({
  EventTime: time,
  Hostname: computer,
  EventType: 'INFO',
  Severity: 'INFO',
  EventID: id,
  SourceName: provider,
  ProviderGuid: providerGuid,
  RecordNumber: recordId,
  Channel: channel,
  UserID: 'S-1-5-18',
  ...data,
});

export const winlogbeatLine = (event: SysmonEvent): string => JSON.stringify(winlogbeat(event));

/** One event, as each kind of shipper writes it. */
export const sysmonShapes: Record<string, (event: SysmonEvent) => string> = {
  XML: xml,
  NXLog: (event) => JSON.stringify(nxlog(event)),
  Winlogbeat: winlogbeatLine,
  evtx_dump: (event) => JSON.stringify(evtxDump(event)),
};
