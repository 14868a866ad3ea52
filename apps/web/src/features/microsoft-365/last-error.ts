import { createStore } from '../../ui/store';

export const integrationErrorTitle = 'Microsoft 365 integration error:';

/** What went wrong last in this tab. Unlike its toast it stays, until something works. */
export const integrationError = createStore<Error | undefined>(undefined);
