const second = 1000;
const callsPerSecond = 5;

/** Counts a call, and gives how long it must wait: a second, past five a second to one endpoint. */
export function createThrottle(): (endpoint: object, now: number) => number {
  const calls = new Map<object, number[]>();
  return (endpoint, now) => {
    const recent = [...(calls.get(endpoint) ?? []).filter((time) => now - time < second), now];
    calls.set(endpoint, recent);
    return recent.length > callsPerSecond ? second : 0;
  };
}
