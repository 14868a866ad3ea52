import type { Alert } from '@guardianx/contracts';
import { Facts } from '../../ui/layout';
import { FieldValue } from '../entities/entity-link';

export function MatchedValues({ alert: { matched = [], timestamp } }: { alert: Alert }) {
  const fields = [...new Set(matched.map(({ field }) => field))];
  if (fields.length === 0) return null;

  const valuesOf = (name: string) =>
    matched
      .filter(({ field }) => field === name)
      .map(({ value }, index) => (
        <div key={index} className="prose">
          <FieldValue field={name} value={value} at={timestamp} />
        </div>
      ));
  return (
    <>
      <h3>Values That Matched</h3>
      <Facts mono entries={fields.map((field) => [field, valuesOf(field)])} />
    </>
  );
}
