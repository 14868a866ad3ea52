import { messageOf } from '@guardianx/contracts';
import { Config, Periodic } from '@guardianx/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Reader } from 'mmdb-lib';
import { readFile, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Atlas } from './atlas';

const bundledFile = '@ip-location-db/geo-whois-asn-country-mmdb/geo-whois-asn-country.mmdb';

async function open(path: string) {
  try {
    return new Reader(await readFile(path));
  } catch (error) {
    const message = `GUARDIANX_GEO_DATABASES: ${path} is no MMDB file that can be read: ${messageOf(error)}`;
    throw new Error(message, { cause: error });
  }
}

/** Holds the operator's MMDB files, or else the bundled one, and reads them again when they change. */
@Injectable()
export class Geography extends Periodic implements OnModuleInit {
  atlas = new Atlas([]);
  /** What the data's licence asks to be shown beside it. */
  readonly credit: string | null;
  private readonly paths: string[];
  private loaded: string | undefined;

  constructor({ geoDatabases }: Config) {
    super(10_000);
    this.paths = geoDatabases ?? [createRequire(import.meta.url).resolve(bundledFile)];
    this.credit = geoDatabases ? null : 'Number Resource Organization, CC BY 4.0';
  }

  onModuleInit(): Promise<void> {
    return this.tick();
  }

  /** A file that is half written fails here, and the old one stays in use. */
  protected async tick(): Promise<void> {
    const times = this.paths.map((path) => stat(path).then(({ mtimeMs }) => mtimeMs, String));
    const version = (await Promise.all(times)).join();
    if (version === this.loaded) return;
    this.atlas = new Atlas(await Promise.all(this.paths.map(open)));
    this.loaded = version;
  }
}
