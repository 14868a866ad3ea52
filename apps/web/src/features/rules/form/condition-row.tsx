import { Checkbox, HTMLSelect, InputGroup } from '@blueprintjs/core';
import { CrossIcon } from '@blueprintjs/icons';
import { operations, type Condition } from '@guardianx/contracts';
import { useId } from 'react';
import type { Problems } from '../../../ui/form';
import { IconButton } from '../../../ui/icon-button';
import { newCondition } from './draft';
import { syntaxProblem } from './read-draft';

export const fieldListId = 'rule-fields';

const suggestedFields = [
  ...['message', 'source', 'category', 'severity'],
  ...['details.user', 'details.ip', 'details.resource', 'details.action'],
  ...['event.action', 'event.outcome', 'event.code', 'user.name', 'host.name'],
  ...['source.ip', 'destination.ip', 'destination.port', 'process.name', 'process.command_line'],
];

/** Suggestions only: a rule can name any field. */
export function FieldList() {
  return (
    <datalist id={fieldListId}>
      {suggestedFields.map((field) => (
        <option key={field} value={field} />
      ))}
    </datalist>
  );
}

interface ConditionRowProps {
  label: string;
  /** The word that joins it to the condition before. */
  joint: string;
  path: string;
  condition: Condition;
  problems: Problems;
  onChange: (condition: Condition) => void;
  onRemove?: () => void;
}

export function ConditionRow(props: ConditionRowProps) {
  const { label, joint, path, condition, problems, onChange, onRemove } = props;
  const { fieldName = '*', operation, value, negated = false } = condition;
  const problemId = useId();
  const found = {
    fieldName: problems[`${path}.fieldName`] && 'Name the field to test, in up to 200 characters',
    value: problems[`${path}.value`] ?? problems[path] ?? syntaxProblem(condition),
  };
  const problem = found.fieldName ?? found.value;

  const input = (key: keyof typeof found) =>
    ({
      name: `${path}.${key}`,
      intent: found[key] ? 'danger' : 'none',
      'aria-invalid': found[key] !== undefined,
      'aria-describedby': found[key] && problemId,
      inputClassName: 'mono',
      autoComplete: 'off',
      autoCapitalize: 'none',
      spellCheck: false,
      onValueChange: (text: string) => onChange({ ...condition, [key]: text }),
    }) as const;

  // A search names its fields in its query.
  const changeOperation = (next: Condition['operation']) => {
    const kept = operation === 'search' ? newCondition.fieldName : fieldName;
    onChange({ ...condition, operation: next, fieldName: next === 'search' ? '*' : kept });
  };

  return (
    <div className="condition" role="group" aria-label={label}>
      <span className="muted">{joint}</span>
      <InputGroup
        {...input('fieldName')}
        aria-label="Field"
        list={fieldListId}
        disabled={operation === 'search'}
        value={fieldName}
      />
      <HTMLSelect
        fill
        aria-label="Operation"
        options={operations}
        value={operation}
        onChange={({ target }) => changeOperation(target.value as Condition['operation'])}
      />
      <InputGroup
        {...input('value')}
        className="condition-value"
        aria-label="Value"
        placeholder={operation === 'search' ? 'A search' : 'Value'}
        value={String(value)}
      />
      <Checkbox
        label="Not"
        checked={negated}
        onChange={() => onChange({ ...condition, negated: !negated || undefined })}
      />
      {onRemove && <IconButton Icon={CrossIcon} label="Remove condition" onClick={onRemove} />}
      {problem && (
        <p id={problemId} className="bad small">
          {problem}
        </p>
      )}
    </div>
  );
}
