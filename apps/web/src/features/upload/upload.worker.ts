import '../../zod-config';

import type { FromWorker, Job, ToWorker } from './report';
import { uploadFile } from './upload-file';

const post = (message: FromWorker) => postMessage(message);
const cancellation = new AbortController();
let onToken: (token?: string) => void;

/** The page owns the session, and renews it during a long upload. */
function token(): Promise<string | undefined> {
  post({ type: 'token' });
  return new Promise((resolve) => (onToken = resolve));
}

async function uploadAll(jobs: Job[]): Promise<void> {
  const link = { token, signal: cancellation.signal };
  for (const [index, job] of jobs.entries()) {
    await uploadFile(job, link, (report) => post({ type: 'report', index, report }));
  }
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'start') void uploadAll(data.jobs);
  else if (data.type === 'token') onToken(data.token);
  else cancellation.abort();
});
