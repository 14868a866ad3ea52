import { Outbox } from '@guardianx/messaging';
import { Module, type DynamicModule } from '@nestjs/common';
import { APP_INTERCEPTOR } from '@nestjs/core';
import { getConnectionToken, MongooseModule } from '@nestjs/mongoose';
import { Db, type MongoClientOptions } from 'mongodb';
import type { Connection } from 'mongoose';
import { AccessEvents } from '../audit/access-events';
import { AuditTrail } from '../audit/audit-trail';
import { RouteAuditor } from '../audit/route-auditor';
import type { Config, ServiceName } from '../config';
import { Readiness } from '../health/readiness';
import { OrphanedTransactions } from './orphaned-transactions';

export interface DatabaseAddress {
  uri: string;
  name: string;
  options: MongoClientOptions;
}

export const databaseName = ({ namespace }: Pick<Config, 'namespace'>, service: string): string =>
  `${namespace}-${service}`;

export function databaseOf(config: Config, service: ServiceName): DatabaseAddress {
  if (!config.mongoUri) throw new Error(`MONGODB_URI must be set for the ${service} service`);
  const name = databaseName(config, service);
  return {
    uri: config.mongoUri,
    name,
    options: {
      appName: name,
      serverSelectionTimeoutMS: 5000,
      writeConcern: { w: 'majority' },
      ignoreUndefined: true,
      promoteBuffers: true,
    },
  };
}

/** A service's own database: Mongoose for records, and the driver's `Db` for the event path. */
@Module({})
export class DatabaseModule {
  /** A service that is useful without MongoDB, as intake is, stays ready when it is down. */
  static for(config: Config, service: ServiceName, { vital = true } = {}): DynamicModule {
    const { uri, name, options } = databaseOf(config, service);
    return {
      module: DatabaseModule,
      global: true,
      imports: [
        MongooseModule.forRoot(uri, {
          ...options,
          dbName: name,
          bufferCommands: false,
          retryAttempts: Infinity,
          retryDelay: 1000,
          verboseRetryLog: true,
        }),
      ],
      providers: [
        {
          provide: Db,
          inject: [getConnectionToken(), Readiness],
          useFactory: (connection: Connection, readiness: Readiness) => {
            const db = connection.getClient().db(name);
            const ping = () => db.command({ ping: 1 });
            if (vital) readiness.require('MongoDB', ping);
            else readiness.watch('MongoDB', ping);
            return db;
          },
        },
        OrphanedTransactions,
        // Here, so that no service can have something to change and leave its routes unaudited.
        Outbox,
        AuditTrail,
        { provide: APP_INTERCEPTOR, useClass: RouteAuditor },
        AccessEvents,
        { provide: APP_INTERCEPTOR, useExisting: AccessEvents },
      ],
      exports: [Db, AccessEvents, AuditTrail, Outbox],
    };
  }
}
