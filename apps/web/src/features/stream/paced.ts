const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Turns any number of signals into runs of `task`: the first at once, never two together, and
 * always one that starts after the last signal. Between runs it rests for `pause`, or for as long
 * as the run took, so that a slow server is not kept busy without a break.
 */
export function paced(task: () => Promise<unknown>, pause: number): () => void {
  let signalled = false;
  let running = false;

  async function run(): Promise<void> {
    running = true;
    try {
      while (signalled) {
        signalled = false;
        const started = performance.now();
        await task();
        await sleep(Math.max(pause, performance.now() - started));
      }
    } finally {
      running = false;
    }
  }

  return () => {
    signalled = true;
    if (!running) void run();
  };
}
