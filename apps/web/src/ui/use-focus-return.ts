import { useEffect, useState } from 'react';

/** For a dialog that is unmounted to close it: Blueprint returns the focus only if it fades out. */
export function useFocusReturn(): void {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus(), [opener]);
}
