import { Random } from '../../random';
import { address } from '../company';

const endings = ['com', 'net', 'org', 'top', 'xyz', 'ru', 'info', 'cn'] as const;
const files = ['gate.php', 'bins/x86', 'wp-content/uploads/a.zip', 'login/index.html'] as const;

/** Public, and apart from the workload's own addresses. */
const ipv4 = (random: Random) =>
  [random.between(11, 99), ...[0, 0, 0].map(() => random.between(0, 255))].join('.');
const ipv6 = (random: Random) => `2a0${random.hex(1)}:${random.hex(4)}:${random.hex(4)}::`;
const domain = (random: Random) => `x${random.hex(random.between(8, 18))}.${random.pick(endings)}`;

/** Each kind, with its share in a hundred. */
const mix: [share: number, make: (random: Random) => string][] = [
  [28, ipv4],
  [2, (random) => ipv6(random) + random.hex(4)],
  [2, (random) => `${ipv4(random)}/${random.pick([16, 19, 20, 22, 23, 24, 24, 24, 24, 28])}`],
  [1, (random) => `${ipv6(random)}/${random.pick([32, 48, 64])}`],
  [25, domain],
  [20, (random) => `http://${domain(random)}/${random.hex(8)}/${random.pick(files)}`],
  [14, (random) => random.hex(64)],
  [3, (random) => random.hex(40)],
  [5, (random) => random.hex(32)],
];

/** Some of the workload's outside addresses, so that hits are paid for too. */
export const sightedAddresses = (from: number, count: number): string[] =>
  Array.from({ length: count }, (_, index) => address(3 * (from + index)));

export function indicatorList(count: number, sighted: number): string {
  const random = new Random(2);
  const makers = mix.flatMap(([share, make]) => Array<typeof make>(share).fill(make));
  const values = new Set(sightedAddresses(100, sighted));
  while (values.size < count) values.add((makers[values.size % makers.length] ?? ipv4)(random));
  return [...values].join('\n');
}
