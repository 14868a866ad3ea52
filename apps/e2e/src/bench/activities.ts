import type { Random } from '../random';
import type { Actor } from './company';

/** A line, still to be given its time. */
export type Line = (time: Date) => string;

export interface Activity {
  source: keyof typeof sources;
  /** How often it begins, against the others. */
  weight: number;
  lines: (actor: Actor, random: Random) => Line[];
}

export const sources = {
  servers: { sourceType: 'linux-syslog', format: 'syslog' },
  firewall: { sourceType: 'linux-syslog', format: 'syslog' },
  network: { sourceType: 'siem-generic', format: 'syslog' },
  applications: { sourceType: 'siem-generic', format: 'json' },
  'web-access': { sourceType: 'siem-generic', format: 'raw' },
  workstations: { sourceType: 'windows-event', format: 'json' },
} as const;

function bsdTime(time: Date): string {
  const [, , month, , clock] = time.toUTCString().split(' ');
  return `${month ?? ''} ${String(time.getUTCDate()).padStart(2)} ${clock ?? ''}`;
}

/** RFC 3164. With no priority, it is a line of a log file. */
const bsd =
  (priority: string, host: string, tag: string, message: string): Line =>
  (time) =>
    `${priority}${bsdTime(time)} ${host} ${tag}: ${message}`;

export const sshd = ({ host, pid }: Actor, message: string) =>
  bsd('<38>', host, `sshd[${pid}]`, message);
const port = (random: Random) => random.between(32_768, 60_999);
const times = <T>(count: number, make: () => T) => Array.from({ length: count }, make);

function sshSession(actor: Actor, random: Random): Line[] {
  const { user, uid, ip } = actor;
  const from = `from ${ip} port ${port(random)}`;
  const key = `ED25519 SHA256:${Buffer.from(random.hex(64), 'hex').toString('base64url')}`;
  const signIn =
    random.next() < 0.7
      ? [`Accepted publickey for ${user} ${from} ssh2: ${key}`]
      : [
          ...(random.next() < 0.2 ? [`Failed password for ${user} ${from} ssh2`] : []),
          `Accepted password for ${user} ${from} ssh2`,
        ];
  return [
    ...signIn,
    `pam_unix(sshd:session): session opened for user ${user}(uid=${uid}) by (uid=0)`,
    `Received disconnect ${from}:11: disconnected by user`,
    `pam_unix(sshd:session): session closed for user ${user}`,
  ].map((message) => sshd(actor, message));
}

export function guessing(actor: Actor, random: Random, attempts = random.between(2, 30)): Line[] {
  const { ip } = actor;
  return times(attempts, () => {
    const name = random.pick(['root', 'root', 'admin', 'oracle', 'test', 'git', 'ubuntu']);
    const from = `from ${ip} port ${port(random)}`;
    const who = name === 'root' ? name : `invalid user ${name}`;
    return [
      ...(name === 'root' ? [] : [`Invalid user ${name} ${from}`]),
      `pam_unix(sshd:auth): authentication failure; logname= uid=0 euid=0 tty=ssh ruser= rhost=${ip}`,
      `Failed password for ${who} ${from} ssh2`,
    ];
  })
    .flat()
    .map((message) => sshd(actor, message));
}

function sudo({ user, uid, host }: Actor, random: Random): Line[] {
  const command = random.pick([
    '/usr/bin/systemctl restart nginx',
    '/usr/bin/apt-get upgrade',
    `/usr/bin/journalctl -n ${random.between(10, 5000)}`,
    `/usr/bin/docker logs ${random.hex(12)}`,
  ]);
  return [
    `${user} : TTY=pts/${random.between(0, 9)} ; PWD=/home/${user} ; USER=root ; COMMAND=${command}`,
    `pam_unix(sudo:session): session opened for user root(uid=0) by ${user}(uid=${uid})`,
    'pam_unix(sudo:session): session closed for user root',
  ].map((message) => bsd('<85>', host, 'sudo', message));
}

function cron({ host, pid }: Actor, random: Random): Line[] {
  const job = random.pick(['run-parts /etc/cron.hourly', '/opt/backup/run', 'certbot renew -q']);
  return [
    'pam_unix(cron:session): session opened for user root(uid=0) by (uid=0)',
    `(root) CMD (${job})`,
    'pam_unix(cron:session): session closed for user root',
  ].map((message) => bsd('', host, `CRON[${pid}]`, message));
}

function blockedPackets({ host, ip }: Actor, random: Random): Line[] {
  return times(random.between(1, 6), () => {
    const packet =
      `IN=eth0 OUT= SRC=${ip} DST=10.200.0.${random.between(1, 200)} LEN=${random.between(40, 1500)} ` +
      `TOS=0x00 TTL=${random.between(40, 250)} ID=${random.between(0, 65_535)} PROTO=TCP ` +
      `SPT=${port(random)} DPT=${random.pick([22, 23, 80, 443, 445, 3389, 5432, 8080])} SYN URGP=0`;
    return bsd('<4>', host, 'kernel', `[UFW BLOCK] ${packet}`);
  });
}

function lookUps({ host, ip, pid }: Actor, random: Random): Line[] {
  return times(random.between(1, 5), () => {
    const name = `${random.pick(['api', 'cdn', 'mail', 'www'])}.s${random.skewed(9000)}.example`;
    const type = random.pick(['A', 'A', 'AAAA', 'MX', 'TXT']);
    const data = `[query@32473 client="${ip}" type="${type}" ms="${random.skewed(400)}"]`;
    return (time) => `<30>1 ${time.toISOString()} ${host} resolver ${pid} QUERY ${data} ${name}`;
  });
}

function applicationCalls({ user, ip, host }: Actor, random: Random): Line[] {
  const service = random.pick(['orders', 'billing', 'catalogue', 'documents']);
  return times(random.between(1, 8), () => {
    const status = random.next() < 0.95 ? 200 : random.pick([400, 403, 404, 500]);
    const path = `/${service}/${random.skewed(200_000)}`;
    const record = {
      level: status === 200 ? 'info' : status < 500 ? 'warning' : 'error',
      message: `${random.pick(['Read', 'Read', 'Updated', 'Exported'])} ${path}: ${status}`,
      service,
      host,
      user,
      ip,
      http: { path, status, durationMs: random.skewed(3000) },
      traceId: random.hex(32),
    };
    return (time) => JSON.stringify({ timestamp: time.toISOString(), ...record });
  });
}

function pageViews({ ip }: Actor, random: Random): Line[] {
  const agent = `Mozilla/5.0 (X11; Linux x86_64) Firefox/${random.between(115, 140)}.0`;
  return times(random.between(1, 6), () => {
    const request = `GET /${random.pick(['docs', 'shop', 'assets'])}/${random.skewed(30_000)} HTTP/1.1`;
    const answer = `${random.pick([200, 200, 200, 304, 404])} ${random.between(120, 90_000)}`;
    return (time) => `${ip} - - [${time.toISOString()}] "${request}" ${answer} "-" "${agent}"`;
  });
}

export const activities: [Activity, ...Activity[]] = [
  { source: 'servers', weight: 20, lines: sshSession },
  { source: 'servers', weight: 1, lines: guessing },
  { source: 'servers', weight: 6, lines: sudo },
  { source: 'servers', weight: 8, lines: cron },
  { source: 'firewall', weight: 18, lines: blockedPackets },
  { source: 'network', weight: 15, lines: lookUps },
  { source: 'applications', weight: 20, lines: applicationCalls },
  { source: 'web-access', weight: 12, lines: pageViews },
];
