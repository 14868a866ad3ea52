import { office365Messages } from '@guardianx/contracts';
import { toast } from '../../ui/toast';
import { toastFailure } from '../integrations/problems';
import { integrationError } from './last-error';
import { callProxy } from './proxy';

const { fetchFailed, timedOut, ingested } = office365Messages;

/** Ingests the last seven days, page by page. */
export async function ingestLogs(id: string | undefined, accessToken: string): Promise<void> {
  let total = 0;
  let next: string | undefined;
  do {
    const page = await callProxy('ingestAuditLogs', { id, accessToken, next });
    total += page.ingested;
    next = page.next ?? undefined;
  } while (next);
  toast[total > 0 ? 'success' : 'info'](ingested(total));
}

export function reportPullFailure(error: Error): void {
  const { message } = error;
  const isWhole = message === timedOut || message.startsWith(fetchFailed);
  toastFailure(isWhole ? message : `${fetchFailed}: ${message}`);
  integrationError.set(error);
}
