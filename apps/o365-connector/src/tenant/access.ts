import type { VendorOptions } from '@guardianx/collection';
import type { OutboundClient } from '@guardianx/platform';
import type { Limiter } from './tenant-limits';

/** The way to one API of one tenant, as an app or as a person. */
export interface Access {
  outbound: OutboundClient;
  origin: string;
  limiter: Limiter;
  credentials: NonNullable<VendorOptions['credentials']>;
  /** What to tell somebody whom the API does not let in. */
  ifDenied: string;
}
