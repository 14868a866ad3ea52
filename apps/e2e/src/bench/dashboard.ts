export interface Latencies {
  /** In milliseconds, by call. */
  byCall: Map<string, number[]>;
  failures: string[];
}

/** Once a second, by the clock, since waiting for a slow answer would hide the slow ones after it. */
export function watchCalls(
  calls: Record<string, () => Promise<Response>>,
): () => Promise<Latencies> {
  const latencies: Latencies = { byCall: new Map(), failures: [] };
  const pending: Promise<void>[] = [];

  async function time(call: () => Promise<Response>, name: string, samples: number[]) {
    const began = performance.now();
    try {
      const response = await call();
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      samples.push(performance.now() - began);
    } catch (error) {
      latencies.failures.push(`${name}: ${(error as Error).message}`);
    }
  }

  const refresh = () => {
    for (const [name, call] of Object.entries(calls)) {
      const samples = latencies.byCall.get(name) ?? [];
      latencies.byCall.set(name, samples);
      pending.push(time(call, name, samples));
    }
  };
  refresh();
  const timer = setInterval(refresh, 1000).unref();

  return async () => {
    clearInterval(timer);
    await Promise.all(pending);
    return latencies;
  };
}
