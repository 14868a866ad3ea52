import { activities, sources, type Activity } from '../../bench/activities';
import { drawActor } from '../../bench/company';
import { Random } from '../../random';

/** Few, so that every group and series exists within minutes. New ones would look like a leak. */
const actors = 60;

/** The benchmark's mix of logs from a fixed few people, as one request body for each source. */
export function officeTraffic(): (events: number) => { source: string; logs: string[] }[] {
  const random = new Random(1);
  const cast = Array.from({ length: actors }, () => drawActor(random));
  const weighted = activities.flatMap((it) => Array<Activity>(it.weight).fill(it));

  return (events) => {
    const now = new Date();
    const logs = new Map<Activity['source'], string[]>();
    for (let made = 0; made < events;) {
      const { source, lines } = weighted[random.between(0, weighted.length - 1)] ?? activities[0];
      const actor = cast[random.between(0, actors - 1)] ?? drawActor(random);
      const added = lines(actor, random).map((line) => line(now));
      logs.set(source, [...(logs.get(source) ?? []), ...added]);
      made += added.length;
    }
    return [...logs].map(([source, logs]) => ({ source, ...sources[source], logs }));
  };
}
