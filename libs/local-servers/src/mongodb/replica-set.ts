import type { Db } from 'mongodb';

export const replicaSetName = 'guardianx';

interface Hello {
  isWritablePrimary: boolean;
  /** Present once the node has found itself in its configuration. */
  setName?: string;
}

interface Configuration {
  _id: string;
  version: number;
  members: { _id: number; host: string }[];
}

async function configure(admin: Db, stored: Configuration | null, host: string): Promise<void> {
  const members = [{ _id: 0, host }];
  if (!stored) {
    await admin.command({ replSetInitiate: { _id: replicaSetName, members } });
  } else if (stored.members[0]?.host !== host) {
    // The set knows its member by the last run's port, so it has no primary to agree to a change.
    await admin.command({ replSetReconfig: { ...stored, members }, force: true });
  }
}

/** Moves the node at `host` towards being its set's primary, and throws until it is. */
export async function ensurePrimary(host: string): Promise<void> {
  const { MongoClient } = await import('mongodb');
  const client = new MongoClient(`mongodb://${host}`, {
    directConnection: true,
    serverSelectionTimeoutMS: 2000,
  });
  try {
    const admin = client.db('admin');
    const hello = (await admin.command({ hello: 1 })) as Hello;
    if (hello.isWritablePrimary) return;
    if (hello.setName === undefined) {
      const stored = await client.db('local').collection<Configuration>('system.replset').findOne();
      await configure(admin, stored, host);
    }
    throw new Error('it is not yet the primary of its replica set');
  } finally {
    await client.close();
  }
}
