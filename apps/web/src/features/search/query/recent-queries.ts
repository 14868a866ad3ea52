import { z } from 'zod';

const kept = 10;
const keyOf = (userId: string) => `guardianx.recent-queries.v1.${userId}`;

/** One user's latest queries in this browser, the newest first. */
export function recentQueries(userId: string): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(localStorage.getItem(keyOf(userId)) ?? '[]'));
  } catch {
    return [];
  }
}

export function rememberQuery(userId: string, query: string): void {
  const queries = [...new Set([query, ...recentQueries(userId)])].slice(0, kept);
  localStorage.setItem(keyOf(userId), JSON.stringify(queries));
}
