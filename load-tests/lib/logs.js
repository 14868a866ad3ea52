const below = (size) => Math.floor(Math.random() * size);

/** A few are very common and most are rare, as in real logs. */
export const someone = () => Math.floor(5000 * Math.random() ** 3);

export const userOf = (person) => `load-user-${person}`;
export const addressOf = (person) => `10.77.${person >> 8}.${person & 255}`;
export const hostOf = (person) => `load-host-${person % 200}`;

/** All are harmless, so that no shipped rule alerts. */
const messages = [
  (person) => [
    'sshd',
    `Accepted publickey for ${userOf(person)} from ${addressOf(person)} port ${32768 + below(28000)} ssh2`,
  ],
  (person) => ['sshd', `pam_unix(sshd:session): session closed for user ${userOf(person)}`],
  () => ['CRON', '(root) CMD (run-parts /etc/cron.hourly)'],
  (person) => [
    'resolver',
    `query from ${addressOf(person)}: www.s${below(9000)}.example IN A, answered in ${below(400)} ms`,
  ],
  (person) => ['orders', `${userOf(person)} read /orders/${below(200000)} in ${below(3000)} ms`],
];

export const syslogLine = (time, host, program, message) =>
  `<38>1 ${time} ${host} ${program} ${300 + below(60000)} - - ${message}`;

export function ordinaryLines(count) {
  const time = new Date().toISOString();
  return Array.from({ length: count }, () => {
    const person = someone();
    return syslogLine(time, hostOf(person), ...messages[below(messages.length)](person));
  });
}
