import { useEffect, useRef, useState } from 'react';
import { accessToken } from '../../api/session';
import { newReport, type FromWorker, type Job, type Report, type ToWorker } from './report';

const isOpen = ({ state }: Report) => state === 'queued' || state === 'sending';

/** Uploads files in a worker, which alone loads the parsers and keeps the page free. */
export function useUpload() {
  const worker = useRef<Worker>(undefined);
  const [uploads, setUploads] = useState<{ job: Job; report: Report }[]>([]);
  const running = uploads.some(({ report }) => isOpen(report));

  const post = (message: ToWorker) => worker.current?.postMessage(message);
  const update = (change: (report: Report, index: number) => Report) =>
    setUploads((old) => old.map(({ job, report }, at) => ({ job, report: change(report, at) })));

  function start(jobs: Job[]): void {
    setUploads(jobs.map((job) => ({ job, report: newReport() })));
    worker.current = new Worker(new URL('./upload.worker.ts', import.meta.url), { type: 'module' });
    worker.current.onmessage = async ({ data }: MessageEvent<FromWorker>) => {
      if (data.type === 'report')
        update((report, at) => (at === data.index ? data.report : report));
      else post({ type: 'token', token: await accessToken().catch(() => undefined) });
    };
    worker.current.onerror = () => {
      const problem = 'The uploader could not run. Reload the page and try again';
      update((report) => (isOpen(report) ? { ...report, state: 'failed', problem } : report));
    };
    post({ type: 'start', jobs });
  }

  useEffect(() => () => worker.current?.terminate(), []);
  useEffect(() => {
    if (!running) return;
    const askFirst = (event: Event) => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [running]);

  return { uploads, running, start, cancel: () => post({ type: 'cancel' }) };
}
