import { Tag, type Intent } from '@blueprintjs/core';
import type { IndicatorLookUp } from '@guardianx/contracts';

const verdicts: Record<IndicatorLookUp['verdict'], [text: string, intent: Intent]> = {
  'known-bad': ['Known bad', 'danger'],
  allowed: ['Allowed', 'success'],
  inactive: ['Not in force', 'warning'],
  unknown: ['Not listed', 'none'],
};

export function VerdictTag({ verdict }: Pick<IndicatorLookUp, 'verdict'>) {
  const [text, intent] = verdicts[verdict];
  return (
    <Tag minimal intent={intent}>
      {text}
    </Tag>
  );
}

export const liveFeedsOf = ({ listings }: IndicatorLookUp): string[] => [
  ...new Set(listings.filter(({ state }) => state === 'live').map(({ feed }) => feed.name)),
];
