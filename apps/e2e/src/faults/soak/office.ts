import { activities, guessing, sources, type Activity } from '../../bench/activities';
import { drawActor } from '../../bench/company';
import { Random } from '../../random';

/** So few that their groups reach the cap on hits within minutes. Until then they look like a leak. */
const actors = 4;
/** Keeps alerts and incidents coming. All of them together leave far less state than is noticed. */
const newAttackerEveryMs = 10_000;

/** The rule for port scans has a group for each pair of addresses. Hundreds would take hours to fill. */
const toOneServer = (line: string) => line.replace(/ DST=\S+/, ' DST=10.200.0.1');

/** The benchmark's mix of logs from a fixed few people, as one request body for each source. */
export function officeTraffic(): (events: number) => { source: string; logs: string[] }[] {
  const random = new Random(1);
  const cast = Array.from({ length: actors }, () => drawActor(random));
  const weighted = activities.flatMap((it) => Array<Activity>(it.weight).fill(it));

  let attackedAt = 0;

  return (events) => {
    const now = new Date();
    const logs = new Map<Activity['source'], string[]>();
    if (now.getTime() - attackedAt >= newAttackerEveryMs) {
      attackedAt = now.getTime();
      const attack = guessing(drawActor(random), random, 12);
      logs.set(
        'servers',
        attack.map((line) => line(now)),
      );
    }
    for (let made = 0; made < events;) {
      const { source, lines } = weighted[random.between(0, weighted.length - 1)] ?? activities[0];
      const actor = cast[random.between(0, actors - 1)] ?? drawActor(random);
      const added = lines(actor, random).map((line) => toOneServer(line(now)));
      logs.set(source, [...(logs.get(source) ?? []), ...added]);
      made += added.length;
    }
    return [...logs].map(([source, logs]) => ({ source, ...sources[source], logs }));
  };
}
