import { Random } from '../random';
import { activities, guessing, sources, type Activity, type Line } from './activities';
import { drawActor } from './company';
import { drawSysmonEvent } from './detection/sysmon-events';
import { winlogbeatLine } from './detection/sysmon-shapes';

export const dayMs = 24 * 3600 * 1000;
const interleaved = 50;

export interface Workload {
  /** Request bodies, encoded beforehand so that the load generator has little left to do. */
  bodies: Buffer[];
  /** An attack, to be sent after all the rest. Its alert shows that correlation has finished. */
  lastBody: Buffer;
  /** Outside the company's addresses, so that its alert can only come from the last body. */
  lastAttacker: string;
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

function sysmonLines(random: Random): () => SourcedLine {
  const line: Line = (time) => winlogbeatLine(drawSysmonEvent(random, time));
  return () => ({ source: 'workstations', line });
}

export const mixes = { mixed: interleavedLines, windows: sysmonLines };
export type Mix = keyof typeof mixes;

export interface Shape {
  events: number;
  /** Events in a request. */
  batch: number;
  mix?: Mix;
  /** Each gives other events, of the same company. */
  seed?: number;
  /** The stretch of time that the events are spread over. */
  spanMs?: number;
}

export const bodyOf = (source: Activity['source'], logs: string[]): Buffer =>
  Buffer.from(JSON.stringify({ source, ...sources[source], logs }));

/** `events` lines, the last attack included, spread evenly over the time before `end`. */
export function makeWorkload(shape: Shape, end: number): Workload {
  const { events, batch, mix = 'mixed', seed = 1, spanMs = dayMs } = shape;
  const random = new Random(seed);
  const countBySource: Record<string, number> = {};
  const encode = (source: Activity['source'], logs: string[]) => {
    countBySource[source] = (countBySource[source] ?? 0) + logs.length;
    return bodyOf(source, logs);
  };

  const lastAttacker = `203.0.113.${100 + seed}`;
  const attack = guessing({ ...drawActor(random), ip: lastAttacker }, random, 30);
  const attackLines = attack.map((line) => line(new Date(end)));
  const lastBody = encode('servers', attackLines);

  const nextLine = mixes[mix](random);
  const open = new Map<Activity['source'], string[]>();
  const bodies: Buffer[] = [];
  const count = events - attack.length;

  for (let made = 0; made < count; made++) {
    const { source, line } = nextLine();
    const logs = open.get(source) ?? [];
    open.set(source, logs);
    logs.push(line(new Date(end - spanMs + (spanMs * made) / count)));
    if (logs.length === batch) bodies.push(encode(source, logs.splice(0)));
  }
  for (const [source, logs] of open) if (logs.length > 0) bodies.push(encode(source, logs));
  return { bodies, lastBody, lastAttacker, countBySource };
}
