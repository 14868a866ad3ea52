/** A product, then its services. */
type Named = [product: string, ...services: string[]];

/** The records that the parsers recognise by themselves, by `event.dataset`. */
export const productByDataset = new Map<unknown, Named>([
  ['aws.cloudtrail', ['aws', 'cloudtrail']],
  ['aws.cloudtrail_digest', ['aws']],
  ['aws.securityhub', ['aws', 'securityhub']],
  ['azure.activity', ['azure', 'activitylogs']],
  ['azure.resource_log', ['azure']],
  ['entra.audit', ['azure', 'auditlogs']],
  ['entra.sign_in', ['azure', 'signinlogs']],
  ['office365.activity', ['m365', 'audit']],
  ['defender.graph_alert', ['defender']],
  ['defender.endpoint_alert', ['defender']],
  ['defender.cloud_alert', ['defender']],
]);

/** Services that share a product's records, and the field and values that tell them apart. */
export const servicesByValue: Record<string, [field: string, values: RegExp, service: string][]> = {
  azure: [
    ['category', /^(?:\w*RiskEvents|RiskyUsers)$/i, 'riskdetection'],
    ['properties.riskEventType', /./, 'riskdetection'],
    ['properties.riskEventType', /./, 'pim'],
  ],
  m365: [
    ['Workload', /^Exchange$/i, 'exchange'],
    ['Workload', /^SecurityComplianceCenter$/i, 'exchange'],
    ['Workload', /^SecurityComplianceCenter$/i, 'threat_management'],
    ['Workload', /^SecurityComplianceCenter$/i, 'threat_detection'],
  ],
};

/**
 * The other products that a `sourceType` can name, and what their logs are taken for where it
 * names nothing more. Such a source's syslog is not Linux's.
 */
export const impliedByProduct = new Map<string, string[]>(
  Object.entries({
    aws: [],
    azure: [],
    bitbucket: ['audit'],
    cisco: ['aaa', 'bgp', 'ldp', 'syslog'],
    django: ['application'],
    fortigate: ['event'],
    fortios: ['sslvpnd'],
    gcp: ['gcp.audit'],
    github: ['audit'],
    huawei: ['bgp', 'ldp'],
    juniper: ['bgp', 'ldp'],
    jvm: ['application'],
    kubernetes: ['application', 'audit'],
    m365: [],
    macos: [],
    nodejs: ['application'],
    okta: [],
    onelogin: ['onelogin.events'],
    opencanary: ['application'],
    paloalto: ['appliance', 'globalprotect'],
    python: ['application'],
    rpc_firewall: ['application'],
    ruby_on_rails: ['application'],
    spring: ['application'],
    sql: ['application'],
    velocity: ['application'],
    windows: [],
    zeek: [],
  }),
);

/** Linux's services besides the program's own name, and the programs that write to each. */
const programsByService = {
  auth: 'sshd sshd-session sshd-auth sudo su login passwd useradd userdel usermod groupadd pkexec polkitd systemd-logind',
  sshd: 'sshd-session sshd-auth',
  cron: 'crond crontab anacron',
  clamav: 'clamd clamscan clamonacc freshclam',
  guacamole: 'guacd',
  apache: 'apache2 httpd',
};

export const servicesOfProgram = (program: string): string[] => [
  program,
  ...Object.entries(programsByService).flatMap(([service, programs]) =>
    programs.split(' ').includes(program) ? [service] : [],
  ),
];

/** For endpoints other than Windows: the category of each `event.category` and `event.type`. */
export const categoryByClass = new Map([
  ['process start', 'process_creation'],
  ['file creation', 'file_event'],
  ['file deletion', 'file_delete'],
  ['network start', 'network_connection'],
  ['network connection', 'network_connection'],
]);
