import { setPeer } from '../address';
import { authentication, mean, setUser, type ProgramReader } from './meaning';

/** PAM logs the attempt itself. */
const refused = authentication('console_login', 'info', 'failure', 'low');

/** As shadow-utils and util-linux word it. */
const shapes = [
  /^FAILED LOGIN \(\d+\) on '[^']*'(?: from '(?<peer>[^']*)')? FOR '(?<user>.*)', [^,]*$/,
  /^FAILED LOGIN (?:\d+|SESSION) FROM (?:tty\S*|\(null\)|(?<peer>\S+)) FOR (?<user>.*), [^,]*$/,
];

export const readLogin: ProgramReader = (message, reading) => {
  for (const shape of shapes) {
    const found = shape.exec(message)?.groups;
    if (!found) continue;
    if (found.user !== 'UNKNOWN' && found.user !== '(unknown)') setUser(reading, found.user);
    setPeer(reading.fields, found.peer);
    return mean(reading, refused);
  }
  return false;
};
