import { FormGroup, TagInput } from '@blueprintjs/core';
import { useState } from 'react';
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
  const [typed, setTyped] = useState('');
  const add = (words: string[]) => {
    onValueChange([...new Set([...value, ...words.map((word) => word.trim()).filter(Boolean)])]);
    setTyped('');
  };
  return (
    <FormGroup {...group}>
      <TagInput
        fill
        intent={group.intent}
        placeholder={placeholder}
        values={value}
        inputValue={typed}
        tagProps={{ minimal: true }}
        inputProps={{
          ...control,
          name,
          autoComplete: 'off',
          // Blueprint's addOnBlur waits for a frame, and so comes after a tap on Save.
          onBlur: () => add(typed.split(',')),
          onKeyDown(event) {
            // It would also submit the form.
            if (event.key === 'Enter') event.preventDefault();
          },
        }}
        onInputChange={({ currentTarget }) => setTyped(currentTarget.value)}
        onAdd={add}
        onRemove={(_word, index) => onValueChange(value.toSpliced(index, 1))}
      />
    </FormGroup>
  );
}
