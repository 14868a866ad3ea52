import type { Call } from '../../stand-in';

export interface Answer {
  status?: number;
  body: unknown;
  headers?: Record<string, string>;
}

export const refusal = (status: number, code: string, message = 'Refused.'): Answer => ({
  status,
  body: { error: { code, message } },
});

/** Cuts a list into the page that a call asks for, and gives the link to the next. */
export type Pager = <T>(items: T[], call: Call, parameter: string) => { items: T[]; next?: string };

export const pagesOf =
  (size: number): Pager =>
  (items, { url }, parameter) => {
    const start = Number(url.searchParams.get(parameter) ?? 0);
    const link = new URL(url);
    link.searchParams.set(parameter, String(start + size));
    const next = start + size < items.length ? link.href : undefined;
    return { items: items.slice(start, start + size), next };
  };
