/** Hours east of UTC. CST and IST are left out: each names zones that lie half a world apart. */
const namesByHours: [number, string][] = [
  [-10, 'HST'],
  [-9, 'AKST'],
  [-8, 'PST AKDT'],
  [-7, 'MST PDT'],
  [-6, 'MDT'],
  [-5, 'EST CDT'],
  [-4, 'EDT'],
  [0, 'UTC GMT WET'],
  [1, 'CET MET MEZ BST WEST WAT'],
  [2, 'CEST MEST MESZ EET SAST'],
  [3, 'EEST MSK EAT'],
  [8, 'HKT SGT AWST'],
  [9, 'JST KST'],
  [9.5, 'ACST'],
  [10, 'AEST'],
  [10.5, 'ACDT'],
  [11, 'AEDT'],
  [12, 'NZST'],
  [13, 'NZDT'],
];

export const offsetByZoneName = new Map(
  namesByHours.flatMap(([hours, names]) =>
    names.split(' ').map((name) => [name, hours * 3_600_000]),
  ),
);

/** Matches those names, and the ambiguous ones. */
export const zoneNameShape = `(?:${[...offsetByZoneName.keys(), 'CST', 'IST', 'AST'].join('|')})`;
