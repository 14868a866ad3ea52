import { Bus } from '@guardianx/messaging';
import { migrateDatabases } from '@guardianx/platform';
import { Logger } from '@nestjs/common';
import { configure } from '../serve/configure';
import { loadServices } from '../serve/services';

export async function migrate(): Promise<void> {
  const config = configure();
  const bus = new Bus(config.kafka);
  await Promise.all([bus.connect(), loadServices().then((all) => migrateDatabases(config, all))]);
  await bus.close();
  Logger.log('The topics and the databases are up to date', 'Migrations');
}
