import { Button } from '@blueprintjs/core';
import { routes } from '@guardianx/contracts';
import { useState } from 'react';
import { refetchUnder, useSubmit } from '../../api/queries';
import { Field, TextField, useForm } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { ErrorPanel } from '../../ui/states';
import { toast } from '../../ui/toast';

export const refetchAllowed = () =>
  Promise.all([routes.listAllowedValues, routes.lookUpIndicators].map(refetchUnder));

export function AllowDialog({
  value: given = '',
  onClose,
}: {
  value?: string;
  onClose: () => void;
}) {
  const [value, setValue] = useState(given);
  const [note, setNote] = useState('');
  const save = useSubmit(routes.allowValue, {
    onSuccess() {
      toast.success('Value allowed');
      void refetchAllowed();
      onClose();
    },
  });
  const { form, field } = useForm(routes.allowValue.body, save.mutate, { value, note });

  return (
    <FormDialog
      title="Allow a Value"
      form={form}
      onClose={onClose}
      actions={<Button type="submit" intent="primary" text="Allow" loading={save.isPending} />}
    >
      <Field
        {...field('value')}
        label="Value"
        hint="A range covers its addresses, and a domain its subdomains and URLs."
        autoFocus={given === ''}
        spellCheck={false}
        value={value}
        onValueChange={setValue}
      />
      <TextField
        {...field('note')}
        label="Note"
        hint="Why it is harmless, for whoever finds it here."
        rows={3}
        autoFocus={given !== ''}
        value={note}
        onValueChange={setNote}
      />
      {save.error && <ErrorPanel title="Failed to allow the value" error={save.error} />}
    </FormDialog>
  );
}
