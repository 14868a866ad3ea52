/** A repeated signal changes nothing: under npm, one Ctrl-C arrives twice. */
export function stopSignal(names = ['SIGINT', 'SIGTERM']): AbortSignal {
  const stop = new AbortController();
  for (const name of names) process.on(name, () => stop.abort());
  return stop.signal;
}
