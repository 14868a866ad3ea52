import { errorSchema, type Progress } from '@guardianx/contracts';
import { ApiError } from './http';

const brokeOff = () => new ApiError(0, 'The connection broke before the search had ended');

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw brokeOff();
  }
}

/** Reads a search's JSON Lines, each the whole answer so far, and resolves to the last. */
export async function readProgress<Answer extends { progress: Progress }>(
  response: Response,
  onProgress: (answer: Answer) => void,
): Promise<Answer> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  let last: Answer | undefined;
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk) throw brokeOff();
    const lines = (chunk.value ?? '\n').split('\n');
    lines[0] = rest + (lines[0] ?? '');
    rest = lines.pop() ?? '';

    for (const line of lines.filter(Boolean)) {
      const parsed = parseLine(line);
      const failure = errorSchema.safeParse(parsed).data;
      if (failure) throw new ApiError(500, failure.message);
      const answer = parsed as Answer;
      if (answer.progress.state === 'running') onProgress(answer);
      else last = answer;
    }
    if (!chunk.done) continue;
    if (!last) throw brokeOff();
    return last;
  }
}
