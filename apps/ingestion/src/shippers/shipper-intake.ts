import { lengthOf, type Log, type Rejection } from '@guardianx/collection';
import { limits, type Protocol } from '@guardianx/contracts';
import type { Caller } from '@guardianx/platform';
import { Injectable, PayloadTooLargeException } from '@nestjs/common';
import { checkCount, HttpIntakeService } from '../intake/http-intake.service';
import { IntakeService } from '../intake/intake.service';

/** The items of a request, in order: each a log, or the reason why it is none. */
export type Items = Iterable<Log | string>;

const wrapperTooLong = `The log's attributes are longer than ${limits.logBytes / 1024} KiB`;

function sortItems(items: Items): { logs: Log[]; rejected: Rejection[] } {
  const logs: Log[] = [];
  const rejected: Rejection[] = [];
  let total = 0;
  for (const item of items) {
    const index = logs.length + rejected.length;
    checkCount(index + 1);
    if (typeof item === 'string') {
      rejected.push({ index, reason: item });
      continue;
    }
    const length = lengthOf(item);
    total += length;
    if (total > limits.expandedBytes) {
      throw new PayloadTooLargeException(
        `With their attributes, the logs are over ${limits.expandedBytes / 1024 / 1024} MiB. Send smaller batches`,
      );
    }
    if (length - item.text.length > limits.logBytes)
      rejected.push({ index, reason: wrapperTooLong });
    else logs.push(item);
  }
  return { logs, rejected };
}

/** What the shippers' protocols have in common: store every good log, and name the others. */
@Injectable()
export class ShipperIntake {
  constructor(
    private readonly http: HttpIntakeService,
    private readonly intake: IntakeService,
  ) {}

  /** A key that is bound to no source sends under the protocol's name. */
  async accept(caller: Caller, protocol: Protocol, items: Items): Promise<Rejection[]> {
    const source = this.http.sourceOf(caller, undefined, protocol);
    const { logs, rejected } = sortItems(items);
    if (logs.length > 0) await this.intake.offer({ source, receivedAt: Date.now() }, logs);
    this.http.countRejections(source, rejected);
    return rejected;
  }
}
