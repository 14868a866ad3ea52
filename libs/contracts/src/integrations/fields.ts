import { z } from 'zod';
import { requiredText, tooLong } from '../validation';

/** What every kind of integration has. `everySeconds` is how often it usually asks. */
export const integrationFields = (name: string, everySeconds: number) => ({
  name: z.string().trim().min(1, 'Name is required').max(200, tooLong(200)).default(name),
  active: z.boolean().default(true).describe('A paused one keeps its cursors'),
  pollingInterval: z
    .number()
    .int()
    .min(5, 'The polling interval must be at least 5 seconds')
    .max(24 * 3600)
    .default(everySeconds)
    .describe('Seconds'),
});

/** A value that travels in a header or a signature. */
export const credential = (label: string) =>
  requiredText(`${label} is required`, 8000).regex(
    /^[\x20-\x7e]*$/,
    `${label} may hold only printable ASCII`,
  );

export const guid = (label: string) =>
  z
    .string(`${label} is required`)
    .trim()
    .toLowerCase()
    .min(1, { error: `${label} is required`, abort: true })
    .regex(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/, `${label} must be a valid GUID format`);

/** All who see an integration see its URL, so it has no room for a secret. */
export const serviceUrl = requiredText('URL is required', 2000).refine(
  (text) =>
    text === '' || (/^https?:\/\/[^/?#@\s]+(\/[^?#\s]*)?$/i.test(text) && URL.canParse(text)),
  'Use an http or https URL with no user name, password or query',
);
