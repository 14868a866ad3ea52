import type { ComponentProps } from 'react';
import { SelectField } from '../../ui/form';

const options = [
  { value: '', label: 'Not known' },
  { value: 'dmy', label: 'Day, month, year' },
  { value: 'mdy', label: 'Month, day, year' },
  { value: 'ymd', label: 'Year, month, day' },
];

export function DateOrderField(props: Omit<ComponentProps<typeof SelectField>, 'label'>) {
  return (
    <SelectField
      label="Date order"
      hint="For dates such as 01/02/2026."
      options={options}
      {...props}
    />
  );
}
