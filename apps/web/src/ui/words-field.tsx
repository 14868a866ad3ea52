import { FormGroup, TagInput } from '@blueprintjs/core';
import { useLabels, type Labels } from './form';

interface WordsFieldProps extends Labels {
  name: string;
  value: string[];
  placeholder: string;
  onValueChange: (words: string[]) => void;
}

/** Short texts as tags. Enter adds what was typed, and one that is there already is ignored. */
export function WordsField(props: WordsFieldProps) {
  const { group, control, rest } = useLabels(props);
  const { name, value, placeholder, onValueChange } = rest;
  return (
    <FormGroup {...group}>
      <TagInput
        fill
        addOnBlur
        intent={group.intent}
        placeholder={placeholder}
        values={value}
        tagProps={{ minimal: true }}
        inputProps={{
          ...control,
          name,
          autoComplete: 'off',
          onKeyDown(event) {
            // It would also submit the form.
            if (event.key === 'Enter') event.preventDefault();
          },
        }}
        onChange={(words) => onValueChange([...new Set(words as string[])])}
      />
    </FormGroup>
  );
}
