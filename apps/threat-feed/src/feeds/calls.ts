import { OutboundError } from '@guardianx/platform';

export const basicAuthorization = (name: string, password: string) => ({
  authorization: `Basic ${Buffer.from(`${name}:${password}`).toString('base64')}`,
});

export function withQuery(
  path: string,
  given: Record<string, string | number | undefined>,
): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(given))
    if (value !== undefined) query.set(name, String(value));
  return `${path}?${query.toString()}`;
}

/** For a `catch`: an answer with one of these statuses becomes undefined. */
export const ignoring =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (!(error instanceof OutboundError && statuses.includes(error.answer.status ?? 0)))
      throw error;
  };

/** One pulse or one MISP event can hold hundreds of thousands of indicators. */
export const answerBytes = 64 * 1024 * 1024;
