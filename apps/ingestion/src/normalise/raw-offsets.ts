import { readOffsetBases } from '@guardianx/messaging';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db } from 'mongodb';

/** Numbers raw records as the installation has all along, also after a restore onto a new Kafka. */
@Injectable()
export class RawOffsets implements OnModuleInit {
  private bases = new Map<number, number>();

  constructor(private readonly db: Db) {}

  async onModuleInit(): Promise<void> {
    this.bases = await readOffsetBases(this.db);
  }

  baseOf(partition: number): number {
    return this.bases.get(partition) ?? 0;
  }
}
