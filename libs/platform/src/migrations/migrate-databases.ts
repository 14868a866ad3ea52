import type { Config } from '../config';
import { whenDatabaseIsUp } from '../database/connect';
import { databaseName, databaseOf } from '../database/database.module';
import type { ServiceDefinition } from '../start-service';
import { migrate } from './migrate';

export const hasDatabase = ({ name }: ServiceDefinition): boolean => name !== 'gateway';

/** Waits for MongoDB, and brings the services' databases to this release's layouts. */
export async function migrateDatabases(
  config: Config,
  services: ServiceDefinition[],
): Promise<void> {
  const owners = services.filter(hasDatabase);
  if (!owners[0]) return;
  await whenDatabaseIsUp(databaseOf(config, owners[0].name), async (client) => {
    for (const { name, migrations } of owners)
      await migrate(client.db(databaseName(config, name)), migrations);
  });
}
