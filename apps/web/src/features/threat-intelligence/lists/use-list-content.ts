import { limits, routes } from '@guardianx/contracts';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../../api/call';
import { useDebounced } from '../../../ui/use-debounced';

const tooLarge = `A list may be ${limits.indicatorListBytes / 2 ** 20} MiB at most`;

/** A list's file or pasted text, and what the server makes of it. */
export function useListContent() {
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<{ file: File; at: number }>();
  const settled = useDebounced(text, 400);
  const bytesOf = (pasted: string) => chosen?.file ?? new Blob([pasted]);

  const preview = useQuery({
    queryKey: ['list preview', chosen?.at ?? settled],
    queryFn({ signal }) {
      const bytes = bytesOf(settled);
      if (bytes.size > limits.indicatorListBytes) throw new Error(tooLarge);
      return call(routes.previewIndicatorList, { bytes }, signal);
    },
    enabled: chosen !== undefined || settled.trim() !== '',
    retry: false,
    staleTime: Infinity,
    gcTime: 0,
  });

  return {
    text,
    setText,
    file: chosen?.file,
    setFile: (file: File | undefined) => setChosen(file && { file, at: performance.now() }),
    bytes: () => bytesOf(text),
    preview,
  };
}
