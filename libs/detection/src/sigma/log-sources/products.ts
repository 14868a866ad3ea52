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
export const servicesByValue: Record<string, [field: string, values: RegExp, ...string[]][]> = {
  azure: [['properties.riskEventType', /./, 'riskdetection', 'pim']],
  m365: [
    ['Workload', /^Exchange$/i, 'exchange'],
    ['Workload', /^SecurityComplianceCenter$/i, 'threat_management', 'threat_detection'],
  ],
};

interface Implied {
  category?: string;
  /** For a `sourceType` that names the product alone. */
  services?: string[];
}

const application: Implied = { category: 'application' };

/** The products that a `sourceType` can name. What such a source sends by syslog is not Linux's. */
export const impliedByProduct = new Map<string, Implied>(
  Object.entries({
    aws: {},
    azure: {},
    bitbucket: { services: ['audit'] },
    cisco: { services: ['aaa', 'bgp', 'ldp', 'syslog'] },
    django: application,
    fortigate: { services: ['event'] },
    fortios: { services: ['sslvpnd'] },
    gcp: { services: ['gcp.audit'] },
    github: { services: ['audit'] },
    huawei: { services: ['bgp', 'ldp'] },
    juniper: { services: ['bgp', 'ldp'] },
    jvm: application,
    kubernetes: { ...application, services: ['audit'] },
    m365: {},
    macos: {},
    nodejs: application,
    okta: {},
    onelogin: { services: ['onelogin.events'] },
    opencanary: application,
    paloalto: { category: 'appliance', services: ['globalprotect'] },
    python: application,
    rpc_firewall: application,
    ruby_on_rails: application,
    spring: application,
    sql: application,
    velocity: application,
    windows: {},
    zeek: {},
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
