const sysmon = 'Microsoft-Windows-Sysmon/Operational';

/** Each `service`, and its channels. `~` stands for `Microsoft-Windows-`. */
const channelsByService: Record<string, string[]> = {
  application: ['Application'],
  'application-experience': [
    '~Application-Experience/Program-Telemetry',
    '~Application-Experience/Program-Compatibility-Assistant',
  ],
  applocker: [
    '~AppLocker/EXE and DLL',
    '~AppLocker/MSI and Script',
    '~AppLocker/Packaged app-Deployment',
    '~AppLocker/Packaged app-Execution',
  ],
  'appmodel-runtime': ['~AppModel-Runtime/Admin'],
  'appxdeployment-server': ['~AppXDeploymentServer/Operational'],
  'appxpackaging-om': ['~AppxPackaging/Operational'],
  bitlocker: ['~BitLocker/BitLocker Management'],
  'bits-client': ['~Bits-Client/Operational'],
  capi2: ['~CAPI2/Operational'],
  'certificateservicesclient-lifecycle-system': [
    '~CertificateServicesClient-Lifecycle-System/Operational',
  ],
  'codeintegrity-operational': ['~CodeIntegrity/Operational'],
  dhcp: ['~DHCP-Server/Operational'],
  'diagnosis-scripted': ['~Diagnosis-Scripted/Operational'],
  'dns-client': ['~DNS-Client/Operational', '~DNS Client Events/Operational'],
  'dns-server': ['DNS Server'],
  'dns-server-analytic': ['~DNS-Server/Analytical', '~DNSServer/Analytical'],
  'dns-server-audit': ['~DNS-Server/Audit', '~DNSServer/Audit'],
  'driver-framework': ['~DriverFrameworks-UserMode/Operational'],
  'firewall-as': ['~Windows Firewall With Advanced Security/Firewall'],
  'hyper-v-worker': ['~Hyper-V-Worker', '~Hyper-V-Worker-Admin'],
  'iis-configuration': ['Microsoft-IIS-Configuration/Operational'],
  'kernel-event-tracing': ['~Kernel-EventTracing', '~Kernel-EventTracing/Admin'],
  'kernel-file': ['~Kernel-File/Analytic'],
  'kernel-shimengine': ['~Kernel-ShimEngine/Operational', '~Kernel-ShimEngine/Diagnostic'],
  ldap: ['~LDAP-Client/Debug'],
  ldap_debug: ['~LDAP-Client/Debug'],
  'lsa-server': ['~LSA/Operational'],
  'microsoft-servicebus-client': [
    'Microsoft-ServiceBus-Client',
    'Microsoft-ServiceBus-Client/Admin',
    'Microsoft-ServiceBus-Client/Operational',
  ],
  'msexchange-management': ['MSExchange Management'],
  ntfs: ['~Ntfs/Operational'],
  ntlm: ['~NTLM/Operational'],
  openssh: ['OpenSSH/Operational'],
  powershell: ['~PowerShell/Operational', 'PowerShellCore/Operational'],
  'powershell-classic': ['Windows PowerShell'],
  'printservice-admin': ['~PrintService/Admin'],
  'printservice-operational': ['~PrintService/Operational'],
  security: ['Security'],
  'security-mitigations': [
    '~Security-Mitigations/KernelMode',
    '~Security-Mitigations/UserMode',
    '~Security-Mitigations/Kernel Mode',
    '~Security-Mitigations/User Mode',
  ],
  sense: ['~SENSE/Operational'],
  'shell-core': ['~Shell-Core/Operational'],
  'smbclient-connectivity': ['~SmbClient/Connectivity'],
  'smbclient-security': ['~SmbClient/Security'],
  'smbserver-connectivity': ['~SMBServer/Connectivity'],
  sysmon: [sysmon],
  system: ['System'],
  taskscheduler: ['~TaskScheduler/Operational'],
  'terminalservices-localsessionmanager': ['~TerminalServices-LocalSessionManager/Operational'],
  vhdmp: ['~VHDMP/Operational', '~VHDMP-Operational'],
  windefend: ['~Windows Defender/Operational'],
  wmi: ['~WMI-Activity/Operational'],
};

/** For an event that names no channel: the providers whose channel is not `PROVIDER/Operational`. */
const channelByProvider = new Map([
  ['microsoft-windows-security-auditing', 'security'],
  ['service control manager', 'system'],
  ['powershell', 'windows powershell'],
  ['microsoft-windows-kernel-file', 'microsoft-windows-kernel-file/analytic'],
  // Sysmon for Linux writes the same events.
  ['linux-sysmon', sysmon.toLowerCase()],
]);

/** Each `category`, and the events of each service that belong to it. */
const eventsByCategory: Record<string, Record<string, number[]>> = {
  process_creation: { sysmon: [1], security: [4688] },
  file_change: { sysmon: [2] },
  network_connection: { sysmon: [3] },
  sysmon_status: { sysmon: [4, 16] },
  process_termination: { sysmon: [5] },
  driver_load: { sysmon: [6] },
  image_load: { sysmon: [7] },
  create_remote_thread: { sysmon: [8] },
  raw_access_thread: { sysmon: [9] },
  process_access: { sysmon: [10] },
  file_event: { sysmon: [11] },
  registry_event: { sysmon: [12, 13, 14] },
  registry_add: { sysmon: [12] },
  registry_delete: { sysmon: [12] },
  registry_set: { sysmon: [13] },
  registry_rename: { sysmon: [14] },
  create_stream_hash: { sysmon: [15] },
  pipe_created: { sysmon: [17, 18] },
  wmi_event: { sysmon: [19, 20, 21] },
  dns_query: { sysmon: [22] },
  file_delete: { sysmon: [23, 26] },
  clipboard_capture: { sysmon: [24] },
  clipboard_change: { sysmon: [24] },
  process_tampering: { sysmon: [25] },
  file_delete_detected: { sysmon: [26] },
  file_block_executable: { sysmon: [27] },
  file_block_shredding: { sysmon: [28] },
  file_executable_detected: { sysmon: [29] },
  sysmon_error: { sysmon: [255] },
  ps_module: { powershell: [4103] },
  ps_script: { powershell: [4104] },
  ps_classic_start: { 'powershell-classic': [400] },
  ps_classic_provider_start: { 'powershell-classic': [600] },
  ps_classic_script: { 'powershell-classic': [800] },
  // Sysmon sees neither. The kernel's trace of files does.
  file_access: { 'kernel-file': [12] },
  file_rename: { 'kernel-file': [19, 27] },
  antivirus: { windefend: [1006, 1007, 1008, 1009, 1011, 1012, 1015, 1116, 1117, 1118, 1119] },
};

/** Event 12 is for both, and its `EventType` says which it is not. */
const otherEventType = new Map([
  ['registry_add', 'Delete'],
  ['registry_delete', 'Create'],
]);

const servicesByChannel = new Map<string, string[]>();
for (const [service, channels] of Object.entries(channelsByService)) {
  for (const written of channels) {
    const channel = written.replace('~', 'Microsoft-Windows-').toLowerCase();
    servicesByChannel.set(channel, [...(servicesByChannel.get(channel) ?? []), service]);
  }
}

/** A channel also goes by its own name, so that a rule can name one that has no `service`. */
export function windowsServices(channel: string, provider: string): string[] {
  const [given, writer] = [channel.toLowerCase(), provider.toLowerCase()];
  const name =
    (given && writer !== 'linux-sysmon' ? given : channelByProvider.get(writer)) ??
    `${writer}/operational`;
  return [name, ...(servicesByChannel.get(name) ?? [])];
}

export function windowsCategories(services: string[], id: number, eventType: string): string[] {
  return Object.entries(eventsByCategory).flatMap(([category, idsByService]) => {
    const fits = services.some(
      (it) => Object.hasOwn(idsByService, it) && idsByService[it]?.includes(id),
    );
    const other = otherEventType.get(category);
    return fits && !(other && eventType.startsWith(other)) ? [category] : [];
  });
}
