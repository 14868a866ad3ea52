/** After one of these, the same request may succeed. */
export const passingStatuses = [408, 429, 502, 503, 504];

/** The milliseconds that a `Retry-After` header asks for. It holds seconds, which Graph gives with a fraction, or a date. */
export function waitOf(header: string, now = Date.now()): number | undefined {
  const ms = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return ms > 0 ? ms : undefined;
}
