import { messageOf, topics } from '@guardianx/contracts';
import { Bus } from '@guardianx/messaging';
import { Injectable } from '@nestjs/common';
import { AccessTable } from '../access/access-table';
import type { RequestWithCaller } from '../access/caller';
import { presentedToken } from '../access/presented-token';
import { requesterOf, type Requester } from '../access/requester';
import { Config } from '../config';
import { Metrics } from '../telemetry/metrics';
import { auditTopicKey, sealedEntry, type Deed } from './audit-trail';
import { failureType } from './failure-type';
import { Repeats } from './repeats';
import { detailsOf } from './route-details';

/** Reports straight to Kafka: the gateway has no database, and intake must not wait for one. */
@Injectable()
export class DirectAudit {
  private readonly key: Buffer;
  private readonly repeats = new Repeats();

  constructor(
    private readonly bus: Bus,
    private readonly metrics: Metrics,
    private readonly access: AccessTable,
    config: Config,
  ) {
    this.key = auditTopicKey(config.secret);
  }

  publish(by: Requester, deed: Deed): Promise<void> {
    return this.bus.publish(topics.auditEntries, [sealedEntry(this.key, by, deed)]);
  }

  /** Reports a refusal, or a change or an export that failed. */
  noteFailure(request: RequestWithCaller, status: number): void {
    const { caller, route, params, address = '' } = request;
    const type = failureType(request, status);
    if (!route || type === undefined) return;

    const operation = `${route.method} ${route.path}`;
    const token = caller ? undefined : presentedToken(request.headers.authorization, route);
    const as = token === undefined ? undefined : this.access.nameOfApiKey(token);
    // A stranger gets no entry for each route that they try.
    const kind = caller ? `${caller.id} ${operation} ${status}` : `${as?.id ?? address} ${type}`;
    const repeats = this.repeats.admit(kind, Date.now());
    if (repeats === undefined) {
      this.metrics.countDrop('audit', 'repeat');
      return;
    }
    // Neither the input nor the error's message, which may quote it.
    const details = {
      ...detailsOf({}, { params, query: null, body: null }),
      route: operation,
      status,
      ...(repeats > 0 && { unrecorded_repeats: repeats }),
    };
    this.publish(requesterOf(request), { type, as, details, failed: true }).catch(
      (error: unknown) =>
        this.metrics.reportDrop('audit', 'kafka-unavailable', 1, messageOf(error)),
    );
  }
}
