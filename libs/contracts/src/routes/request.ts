import type { z } from 'zod';
import type { FieldValue } from '../event';
import type { RouteSpec } from './route';

/** What a client gives to call a route. */
export interface RouteInput<R extends RouteSpec> {
  params?: Record<string, string>;
  query?: R extends { query: z.ZodType } ? Partial<z.output<R['query']>> : never;
  body?: R extends { body: z.ZodType } ? z.input<R['body']> : never;
}

/** The path and query string of a call, with every value escaped. */
export function routeUrl<R extends RouteSpec>(route: R, input: RouteInput<R> = {}): string {
  const path = route.path.replace(/:(\w+)/g, (_match, name: string) => {
    const value = input.params?.[name];
    if (value === undefined) throw new Error(`${route.path} needs the parameter ${name}`);
    return encodeURIComponent(value);
  });
  const given = (input.query ?? {}) as Record<string, FieldValue | undefined>;
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(given)) {
    for (const item of [value ?? []].flat()) query.append(name, String(item));
  }
  return query.size === 0 ? path : `${path}?${query.toString()}`;
}
