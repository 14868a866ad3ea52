import { errorSchema } from '@guardianx/contracts';

export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Words for what `fetch` threw. */
export function unreachable(url: string, error: unknown): string {
  const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return `${url} cannot be reached (${message || String(code)})`;
}

/** Words for a response that is not the one hoped for. `answer` is its body, parsed. */
export function refusalOf(url: string, response: Response, answer: unknown): string {
  const location = response.headers.get('location');
  const explanation =
    errorSchema.safeParse(answer).data?.message.replace(/\.$/, '') ??
    (location ? `it has moved to ${location}` : 'not an answer that GuardianX gives');
  return `${url} answered ${response.status}: ${explanation}`;
}
