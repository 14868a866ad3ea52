import { useEffect, useState, type RefObject } from 'react';

/** Whether an element is wider than its parent. */
export function useIsTooWide(ref: RefObject<HTMLElement | null>): boolean {
  const [isTooWide, setTooWide] = useState(false);
  useEffect(() => {
    const element = ref.current;
    const parent = element?.parentElement;
    if (!element || !parent) return;
    const observer = new ResizeObserver(() => setTooWide(element.offsetWidth > parent.clientWidth));
    observer.observe(element);
    observer.observe(parent);
    return () => observer.disconnect();
  }, [ref]);
  return isTooWide;
}
