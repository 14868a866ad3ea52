import {
  closedStatuses,
  investigationPath,
  messageOf,
  type IncidentSummary,
} from '@guardianx/contracts';
import { Bus, inTransaction, pause } from '@guardianx/messaging';
import { Periodic, ServiceClient, TimeShare } from '@guardianx/platform';
import { Injectable, Logger } from '@nestjs/common';
import { Db } from 'mongodb';
import { IncidentReader } from '../incidents/incident-reader';
import { Timeline } from '../incidents/timeline';
import { Proposals } from '../runs/proposals';
import { giveWay } from './give-way';
import { InvestigationQueue, leaseMs, type Claim, type StoredReport } from './investigation-queue';
import { adviceOf, type Advice } from './reasoning/advice';
import { caseOf, marginMs } from './reasoning/case';
import { objectionIn } from './reasoning/targets';
import { counted, minuteMs } from './reasoning/wording';
import { runChecks } from './run-checks';

const by = 'GuardianY';
const mostAttempts = 3;
const findingsRead = 50;
const failedCheckWaitMs = 5 * minuteMs;

/** Works through the queue, one incident at a time on each replica. */
@Injectable()
export class Investigator extends Periodic {
  private readonly closing = new AbortController();
  /** Analysts use the same search. */
  private readonly timeShare = new TimeShare(1 / 8, 15_000);

  constructor(
    private readonly db: Db,
    private readonly bus: Bus,
    private readonly queue: InvestigationQueue,
    private readonly incidents: IncidentReader,
    private readonly proposals: Proposals,
    private readonly timeline: Timeline,
    private readonly services: ServiceClient,
  ) {
    super(2000);
  }

  override onModuleDestroy(): Promise<void> {
    this.closing.abort();
    return super.onModuleDestroy();
  }

  protected async tick(): Promise<void> {
    while (!this.closing.signal.aborted) {
      const claim = await this.queue.claim();
      if (!claim) return;
      const start = performance.now();
      await this.holding(claim, (signal) => this.investigate(claim, signal));
      this.timeShare.spend(start);
      await pause(this.timeShare.restMs(), this.closing.signal);
      await giveWay(this.bus, this.closing.signal);
    }
  }

  /** Work that fails keeps its lease, and so is taken up again when that runs out. */
  private async holding(claim: Claim, work: (signal: AbortSignal) => Promise<void>) {
    if (claim.attempts > mostAttempts) {
      const error = `It was interrupted ${mostAttempts} times. The service's log has the reason`;
      await this.queue.finish(claim, { error, finishedAt: new Date() });
      return;
    }
    const lost = new AbortController();
    const renewing = setInterval(() => {
      this.queue.renew(claim).then(
        (isHeld) => isHeld || lost.abort(),
        () => lost.abort(),
      );
    }, leaseMs / 4);
    const signal = AbortSignal.any([lost.signal, this.closing.signal]);
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) Logger.warn(`Will try ${claim._id} again: ${messageOf(error)}`, by);
    } finally {
      clearInterval(renewing);
    }
  }

  private async investigate(claim: Claim, signal: AbortSignal): Promise<void> {
    const start = Date.now();
    const incident = await this.incidents.find(claim._id);
    if (!incident || (incident.mergedInto && claim.runs === 0)) return this.queue.remove(claim._id);
    const isClosed = closedStatuses.includes(incident.status);
    if (incident.mergedInto || (isClosed && claim.cause === 'follow-up')) {
      await this.queue.finish(claim, {});
      return;
    }

    const findings = await this.incidents.findings(incident.id, findingsRead);
    const subject = caseOf(incident, findings, start);
    const results = await runChecks(subject, { services: this.services, signal });
    signal.throwIfAborted();
    const actions: StoredReport['actions'] = [];
    for (const advice of adviceOf(subject, results))
      actions.push(...(await this.propose(incident, advice)));
    await this.save(claim, incident, { results, actions, tookMs: Date.now() - start });
  }

  /** An action that is not available is left out. One whose system is down must not cost the report. */
  private async propose(
    incident: IncidentSummary,
    advice: Advice,
  ): Promise<StoredReport['actions']> {
    const { action, reason } = advice;
    const unproposed = { ...advice, runId: null };
    try {
      if (!(await this.proposals.isAvailable(action))) return [];
      const note = objectionIn(incident);
      if (note) return [{ ...unproposed, state: 'suggested', note }];
      const answer = await this.proposals.propose({ incident, action, reason: reason.text, by });
      return 'refused' in answer
        ? [{ ...unproposed, state: 'refused', note: answer.refused }]
        : [{ ...advice, state: 'proposed', runId: answer.runId, note: null }];
    } catch (error) {
      return [{ ...unproposed, state: 'failed', note: messageOf(error) }];
    }
  }

  private async save(claim: Claim, incident: IncidentSummary, report: StoredReport) {
    const { id, number, title, severity, demo } = incident;
    const runs = claim.runs + 1;
    const changes = {
      report,
      runs,
      finishedAt: new Date(),
      incident: { id, number, title, severity, demo },
    };
    const proposed = report.actions.filter(({ state }) => state === 'proposed').length;
    // No verdict here: it depends on what its reader may see.
    const text = `Investigated${runs > 1 ? ' again' : ''}${proposed > 0 ? `, and proposed ${counted(proposed, 'action')}` : ''}`;
    const entry = { id: `investigation:${id}:${runs}`, text, by, link: investigationPath(id) };
    const followUp = followUpOf(claim, incident, report);
    await inTransaction(this.db, async (session) => {
      if (await this.queue.finish(claim, changes, followUp, session))
        await this.timeline.add(incident, { ...entry, kind: 'investigation' }, session);
    });
  }
}

/** One more look, where something failed or the minutes after the last event were still to come. */
function followUpOf(claim: Claim, incident: IncidentSummary, { results, actions }: StoredReport) {
  if (claim.cause === 'follow-up') return undefined;
  const now = Date.now();
  const storyEnd = Math.min(now, Date.parse(incident.lastEventAt)) + marginMs;
  if ([...results, ...actions].some(({ state }) => state === 'failed'))
    return new Date(now + failedCheckWaitMs);
  return storyEnd > now ? new Date(storyEnd) : undefined;
}
