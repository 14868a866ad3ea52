import { layoutCollection } from '@guardianx/platform';
import type { Installation } from './installation';
import { topicNamed, type Manifest } from './manifest';

const notEmpty = (what: string) =>
  new Error(
    `${what} is not empty, and nothing was written. Restore into a new --data-dir or GUARDIANX_NAMESPACE, before any service starts.`,
  );

export function refuseNewerBackup(
  { layouts, starts }: Manifest,
  { databases }: Installation,
): void {
  Object.keys(starts).forEach(topicNamed);
  for (const [service, layout] of Object.entries(layouts)) {
    if (layout > (databases.get(service)?.layout ?? 0))
      throw new Error(`The backup is from a newer release: ${service} has layout ${layout}.`);
  }
}

/** What `guardianx migrate` leaves counts as empty: topics with no record, and the layouts. */
export async function refuseUsedTarget(
  { starts }: Manifest,
  { databases, archive, config }: Installation,
): Promise<void> {
  for (const { db } of databases.values()) {
    for (const { name } of await db.listCollections({}, { nameOnly: true }).toArray()) {
      if (name !== layoutCollection && (await db.collection(name).findOne()))
        throw notEmpty(`The database ${db.databaseName}`);
    }
  }
  for (const topic of await archive.existingTopics()) {
    const name = `${config.namespace}.${topic.name}`;
    const ends = await archive.endOffsets(topic);
    if (ends.some((end) => end > 0)) throw notEmpty(`The topic ${name}`);
    const wanted = starts[topic.name]?.length ?? ends.length;
    if (ends.length !== wanted) {
      throw new Error(
        `The topic ${name} has ${ends.length} partitions, and the state in the backup needs ${wanted}. Delete the topics, or use a new GUARDIANX_NAMESPACE.`,
      );
    }
  }
}
