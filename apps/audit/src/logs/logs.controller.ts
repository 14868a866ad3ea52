import { routes, type AuditVerification, type Query, type Reply } from '@guardianx/contracts';
import { Route, ValidQuery } from '@guardianx/platform';
import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Chain } from '../chain/chain';
import { LogsService } from './logs.service';

@Controller()
export class LogsController {
  constructor(
    private readonly logs: LogsService,
    private readonly chain: Chain,
  ) {}

  @Route(routes.listAuditLogs)
  list(
    @ValidQuery() query: Query<typeof routes.listAuditLogs>,
  ): Promise<Reply<typeof routes.listAuditLogs>> {
    return this.logs.list(query);
  }

  @Route(routes.listAuditEventTypes)
  async eventTypes(): Promise<Reply<typeof routes.listAuditEventTypes>> {
    return { eventTypes: await this.logs.eventTypes() };
  }

  /** A failure on the way breaks the connection, so that nobody takes a part for the whole. */
  @Route(routes.exportAuditLogs)
  export(@ValidQuery() query: Query<typeof routes.exportAuditLogs>, @Res() reply: FastifyReply) {
    const lines = this.logs.export(query);
    reply
      .type('application/x-ndjson')
      .header('content-disposition', 'attachment; filename="audit-log.jsonl"')
      .send(lines);
  }

  @Route(routes.verifyAuditLogs)
  verify(@ValidQuery() { from }: Query<typeof routes.verifyAuditLogs>): Promise<AuditVerification> {
    return this.chain.verify(from);
  }
}
