import { config } from 'zod';

// zod probes for `eval` as schemas are built, which the content security policy reports.
config({ jitless: true });
