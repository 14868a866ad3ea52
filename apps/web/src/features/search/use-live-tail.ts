import { useEffect, useEffectEvent } from 'react';
import type { Search } from '../../api/use-search';
import { paced } from '../stream/paced';
import { eventNews, streamStatus } from '../stream/stream';

const pollWithoutStream = 5000;

/** While `live`, runs a search again whenever the stream reports new events. */
export function useLiveTail(search: Search, live: boolean, pause = 1000): void {
  const renew = useEffectEvent(() => search.renew());

  useEffect(() => {
    if (!live) return;
    const stopped = new AbortController();
    const signal = paced(async () => {
      if (!stopped.signal.aborted && !document.hidden) await renew();
    }, pause);
    const unsubscribe = eventNews.subscribe(signal);
    const timer = setInterval(() => {
      if (streamStatus.get() !== 'Connected') signal();
    }, pollWithoutStream);
    document.addEventListener('visibilitychange', signal, { signal: stopped.signal });
    signal();

    return () => {
      stopped.abort();
      unsubscribe();
      clearInterval(timer);
    };
  }, [live, pause]);
}
