import type { Random } from '../random';

const addresses = 50_000;
const users = 5_000;
const hosts = 200;

const teams = ['eng', 'ops', 'fin', 'sales', 'hr', 'legal', 'data'];
const duties = ['web', 'db', 'app', 'build', 'mail', 'cache', 'files', 'vpn'];

/** Who is acting, from where and on which machine. */
export interface Actor {
  user: string;
  uid: number;
  ip: string;
  host: string;
  pid: number;
}

export function address(index: number): string {
  // An odd multiplier scatters the indexes over 16 bits and never makes two alike.
  const bits = (index * 40_503) % 65_536;
  // One in three is from outside, in the range that is reserved for benchmarks.
  const network = index % 3 === 0 ? '198.18' : `10.${index % 40}`;
  return `${network}.${bits >> 8}.${bits & 255}`;
}

/** One that looks like the company's, and that no actor has. */
export const unusedAddress = (index: number): string => address(addresses + index);

export function drawActor(random: Random): Actor {
  const user = random.skewed(users);
  const host = random.skewed(hosts);
  return {
    user: `${teams[user % teams.length] ?? ''}${user}`,
    uid: 1000 + user,
    ip: address(random.skewed(addresses)),
    host: `${duties[host % duties.length] ?? ''}-${host}`,
    pid: random.between(300, 400_000),
  };
}
