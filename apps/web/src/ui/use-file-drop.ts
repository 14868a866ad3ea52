import { useEffect, useEffectEvent, useState } from 'react';

/** Takes files that are dropped anywhere on the page. Answers whether some are held over it. */
export function useFileDrop(onDrop: (files: File[], transfer: DataTransfer) => void): boolean {
  const [held, setHeld] = useState(false);
  const drop = useEffectEvent(onDrop);

  useEffect(() => {
    const stop = new AbortController();
    // Entering a child leaves its parent, so only the balance says when the page is left.
    let depth = 0;
    const on = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', next: () => number) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        depth = Math.max(0, next());
        setHeld(depth > 0);
        if (type === 'drop') drop([...event.dataTransfer.files], event.dataTransfer);
      };
      addEventListener(type, listener, stop);
    };
    on('dragenter', () => depth + 1);
    on('dragover', () => depth || 1);
    on('dragleave', () => depth - 1);
    on('drop', () => 0);
    return () => stop.abort();
  }, []);

  return held;
}
