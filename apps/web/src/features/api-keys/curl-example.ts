import { routes } from '@guardianx/contracts';

/** It names no source, so it works for a key that is bound to one and holds no user's text. */
export const curlExample = (token: string): string =>
  [
    `curl ${location.origin}${routes.ingest.path}`,
    `-H "Authorization: Bearer ${token}"`,
    `-H 'Content-Type: application/json'`,
    `-d '{"logs": ["Hello from curl"]}'`,
  ].join(' \\\n  ');
