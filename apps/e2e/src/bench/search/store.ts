import { startServers, Supervisor } from '@guardianx/local-servers';
import { createInstance, type Instance } from '@guardianx/testing';
import { MongoClient, type Db } from 'mongodb';
import { whole } from '../report';
import type { Corpus } from './corpus';
import { fill, partitionsFor } from './fill';
import { storeFolder, type Surroundings } from './folders';

const namespace = 'bench';

/** About what the store is handed at once when it is behind. */
export const bulkDelivery = 5000;

/** A running GuardianX that holds a corpus, on servers of its own. */
export class Store {
  private constructor(
    readonly app: Instance,
    private readonly servers: Supervisor,
    private readonly db: Db,
  ) {}

  static async open(corpus: Corpus, delivery: number, surroundings: Surroundings): Promise<Store> {
    const { events, days, arrival } = corpus;
    const { cleanUp } = surroundings;
    const name = `guardianx-${events}-${days}d-${arrival}-${delivery}`;
    const folder = await storeFolder(name, surroundings);
    const servers = await Supervisor.open(folder.path, { note: console.error });
    cleanUp.add(() => servers.stop());
    const addresses = await startServers(servers, {});
    const options = { ignoreUndefined: true, promoteBuffers: true };
    const client = await MongoClient.connect(addresses.MONGODB_URI, options);
    cleanUp.add(() => client.close());
    const db = client.db(`${namespace}-ingestion`);

    if (!folder.isLoaded) {
      console.error(`Storing ${whole(events)} events`);
      await fill(db, corpus, delivery);
      await folder.markLoaded();
    }
    // Each run has an administrator and a secret of its own.
    await client.db(`${namespace}-auth`).dropDatabase();
    const app = await createInstance({
      env: {
        ...addresses,
        GUARDIANX_NAMESPACE: namespace,
        GUARDIANX_PARTITIONS: String(partitionsFor(corpus)),
        GUARDIANX_RETENTION_DAYS: '36500',
      },
    });
    cleanUp.add(() => {
      // The cause of a failed call is only in the services' log.
      if (process.exitCode) console.error(app.run.stderr);
      return app.dispose();
    });
    await app.start();
    return new Store(app, servers, db);
  }

  /** Leaves nothing in the memory of the services or of MongoDB, and signs in. */
  async restart(): Promise<void> {
    await this.app.stop();
    const mongodb = this.servers.program('mongodb');
    await mongodb.stop();
    await mongodb.start();
    await this.app.start();
    await this.app.token();
  }

  /** The files of every collection and index in the events' database, after a checkpoint. */
  async diskBytes(): Promise<number> {
    await this.db.admin().command({ fsync: 1 });
    const { storageSize, indexSize } = await this.db.stats();
    return Number(storageSize) + Number(indexSize);
  }
}
