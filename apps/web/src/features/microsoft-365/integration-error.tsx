import { useEffect } from 'react';
import { ErrorPanel } from '../../ui/states';
import { useStore } from '../../ui/store';
import { integrationError, integrationErrorTitle } from './last-error';

/** Fired on the window, with `detail.message`, when a sign-in finds the app registration at fault. */
export const graphErrorEvent = 'microsoft-graph-error';

export function IntegrationErrorPanel() {
  const error = useStore(integrationError);
  useEffect(() => {
    const show = (event: Event) =>
      integrationError.set(new Error((event as CustomEvent<{ message: string }>).detail.message));
    addEventListener(graphErrorEvent, show);
    return () => removeEventListener(graphErrorEvent, show);
  }, []);
  return error && <ErrorPanel title={integrationErrorTitle} error={error} />;
}
