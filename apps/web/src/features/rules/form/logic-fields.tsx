import { operators, type Operator } from '@guardianx/contracts';
import { Field, SelectField } from '../../../ui/form';
import { fieldListId } from './condition-row';
import type { RuleFormState } from './use-rule-draft';

const hints: Record<Operator, string> = {
  FREQUENCY: 'Enough events match all patterns.',
  SEQUENCE: 'The patterns match in order.',
  AND: 'Each pattern matches some event.',
  OR: 'An event matches any pattern.',
};

export function LogicFields({ form: { draft, bind } }: { form: RuleFormState }) {
  return (
    <div className="form-grid logic-fields">
      <SelectField
        {...bind('operator')}
        label="Detection method"
        options={operators}
        hint={hints[draft.operator]}
      />
      <Field {...bind('timeWindowSeconds')} label="Time window (seconds)" inputMode="numeric" />
      {draft.operator === 'FREQUENCY' && (
        <>
          <Field
            {...bind('threshold', 'detectionLogic.threshold')}
            label="Event threshold"
            inputMode="numeric"
            hint="With 1, every event alerts."
          />
          <Field
            {...bind('distinct', 'detectionLogic.distinct')}
            label="Count distinct values of"
            list={fieldListId}
            autoComplete="off"
            hint="A field. Empty counts events."
          />
        </>
      )}
    </div>
  );
}
