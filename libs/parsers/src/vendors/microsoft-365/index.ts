import type { VendorReader } from '../reader';
import { readActivity } from './activity';
import { readDirectoryAudit } from './directory-audit';
import { readSignIn } from './sign-in';

export const readMicrosoft365Record: VendorReader = (record, reading, context) =>
  readActivity(record, reading, context) ||
  readDirectoryAudit(record, reading, context) ||
  readSignIn(record, reading, context);
