import type { IndicatorType } from '@guardianx/contracts';

export const typeLabels: Record<IndicatorType, string> = {
  address: 'Address',
  range: 'Range',
  domain: 'Domain',
  url: 'URL',
  hash: 'Hash',
};
