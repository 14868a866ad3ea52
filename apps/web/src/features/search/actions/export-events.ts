import { routes, type ExportFormat } from '@guardianx/contracts';
import { openCall } from '../../../api/call';
import { withStart } from '../../../api/use-search';
import { formatTime } from '../../../ui/format';
import { chooseDestination } from '../../../ui/save-stream';
import { filterOf, type SearchState } from '../search-state';

interface ExportOptions {
  format: ExportFormat;
  signal: AbortSignal;
  onProgress: (bytes: number) => void;
}

/** Streams a search's events to a file, and resolves to its size. */
export async function exportEvents(state: SearchState, options: ExportOptions): Promise<number> {
  const { format, signal, onProgress } = options;
  const time = formatTime(Date.now()).replace(/\D/g, '-');
  const save = await chooseDestination(`events-${time}.${format}`);

  const field = format === 'csv' ? state.columns : undefined;
  const query = { ...withStart(filterOf(state)), order: state.order, format, field };
  const { body } = await openCall(routes.exportEvents, { query }, signal);

  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      onProgress(size);
      controller.enqueue(chunk);
    },
  });
  try {
    await save((body ?? new Blob().stream()).pipeThrough(counter));
  } catch (cause) {
    signal.throwIfAborted();
    // A network failure is a TypeError that says nothing of use. A full disk names itself.
    if (!(cause instanceof TypeError)) throw cause;
    throw new Error('The download broke off before its end, so nothing was saved.', { cause });
  }
  return size;
}
