import { useEffect } from 'react';
import { ErrorPanel } from '../../ui/states';
import { createStore, useStore } from '../../ui/store';

/** Fired on the window, with `detail.message`, when a sign-in finds the app registration at fault. */
export const graphErrorEvent = 'microsoft-graph-error';

/** What went wrong last. Unlike its toast it stays, until something works. */
export const integrationError = createStore<Error | undefined>(undefined);

export function IntegrationErrorPanel() {
  const error = useStore(integrationError);
  useEffect(() => {
    const show = (event: Event) =>
      integrationError.set(new Error((event as CustomEvent<{ message: string }>).detail.message));
    addEventListener(graphErrorEvent, show);
    return () => {
      removeEventListener(graphErrorEvent, show);
      integrationError.set(undefined);
    };
  }, []);
  return error && <ErrorPanel title="Microsoft 365 integration error:" error={error} />;
}
