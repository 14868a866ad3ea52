import { Random } from '../random';
import { activities, guessing, sources, type Activity, type Line } from './activities';
import { drawActor } from './company';

export const dayMs = 24 * 3600 * 1000;
const interleaved = 50;

/** Outside the company's addresses, so that its alert can only come from the last batch. */
export const lastAttacker = '203.0.113.77';

export interface Workload {
  /** Request bodies, encoded beforehand so that the load generator has little left to do. */
  bodies: Buffer[];
  /** An attack, to be sent after all the rest. Its alert shows that correlation has finished. */
  lastBody: Buffer;
  countBySource: Record<string, number>;
}

export interface SourcedLine {
  source: Activity['source'];
  line: Line;
}

/** An endless supply of lines, from many activities that go on at once. */
export function interleavedLines(random: Random): () => SourcedLine {
  const weighted = activities.flatMap((activity) =>
    Array<Activity>(activity.weight).fill(activity),
  );
  const going: { source: Activity['source']; lines: Line[] }[] = [];
  return () => {
    for (;;) {
      const slot = random.between(0, interleaved - 1);
      const line = going[slot]?.lines.shift();
      if (going[slot] && line) return { source: going[slot].source, line };
      const { source, lines } = weighted[random.between(0, weighted.length - 1)] ?? activities[0];
      going[slot] = { source, lines: lines(drawActor(random), random) };
    }
  };
}

/** `events` lines, the last attack included, spread evenly over the day before `end`. */
export function makeWorkload(events: number, batchSize: number, end: number): Workload {
  const random = new Random(1);
  const countBySource: Record<string, number> = {};
  const encode = (source: Activity['source'], logs: string[]) => {
    countBySource[source] = (countBySource[source] ?? 0) + logs.length;
    return Buffer.from(JSON.stringify({ source, ...sources[source], logs }));
  };

  const attack = guessing({ ...drawActor(random), ip: lastAttacker }, random, 30);
  const attackLines = attack.map((line) => line(new Date(end)));
  const lastBody = encode('servers', attackLines);

  const nextLine = interleavedLines(random);
  const open = new Map<Activity['source'], string[]>();
  const bodies: Buffer[] = [];
  const count = events - attack.length;

  for (let made = 0; made < count; made++) {
    const { source, line } = nextLine();
    const logs = open.get(source) ?? [];
    open.set(source, logs);
    logs.push(line(new Date(end - dayMs + (dayMs * made) / count)));
    if (logs.length === batchSize) bodies.push(encode(source, logs.splice(0)));
  }
  for (const [source, logs] of open) if (logs.length > 0) bodies.push(encode(source, logs));
  return { bodies, lastBody, countBySource };
}
