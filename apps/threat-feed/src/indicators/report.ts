import type { Indicator, IndicatorSeverity } from '@guardianx/contracts';

export interface Feed {
  id: string;
  name: string;
}

/** A value from `readIndicator`, and what its report says of it. */
export interface ReportedIndicator extends Indicator {
  /** The default is its report's. */
  severity?: IndicatorSeverity;
  /** In milliseconds since 1970. */
  validFrom?: number;
  validUntil?: number;
  revoked?: boolean;
}

/** A pulse, a STIX indicator, a MISP event or a list. */
export interface Report {
  /** Unique within its feed. */
  id: string;
  name: string;
  /** The default is medium. */
  severity?: IndicatorSeverity;
  /** Read once, a portion at a time, so a generator keeps a long list out of memory. */
  indicators: Iterable<ReportedIndicator> | AsyncIterable<ReportedIndicator>;
}
