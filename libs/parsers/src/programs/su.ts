import { mean, setUsers, type Meaning, type ProgramReader } from './meaning';

const switched: Meaning = {
  category: 'Authorization',
  severity: 'low',
  kind: 'authentication',
  type: 'start',
  action: 'su',
  outcome: 'success',
};
/** PAM logs the attempt itself. */
const refused: Meaning = { ...switched, severity: 'medium', type: 'info', outcome: 'failure' };

/** As shadow-utils, util-linux and the BSDs word it. */
const shapes = [
  /^(?:Successful|(?<failed>FAILED)) su for (?<target>\S+) by (?<actor>\S+)$/,
  /^(?<failed>FAILED SU )?\(to (?<target>\S+)\) (?<actor>\S+) on \S+$/,
  /^(?<failed>BAD SU )?(?<actor>\S+) to (?<target>\S+) on \S+$/,
  /^'su (?<target>\S+)' (?:succeeded|(?<failed>failed)) for (?<actor>\S+) on \S+$/,
];

export const readSu: ProgramReader = (message, reading) => {
  for (const shape of shapes) {
    const found = shape.exec(message)?.groups;
    if (!found) continue;
    setUsers(reading, found.actor, found.target);
    return mean(reading, found.failed ? refused : switched);
  }
  return false;
};
