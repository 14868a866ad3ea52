import { Button } from '@blueprintjs/core';
import { routes, type Body } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/call';
import { refetchUnder } from '../../api/queries';
import { Field, useForm } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { plural } from '../../ui/format';
import { Notice } from '../../ui/states';
import { toast } from '../../ui/toast';
import type { Period } from './retention';

export function RetentionDialog({ period, onClose }: { period: Period; onClose: () => void }) {
  const { id, name, days, defaultDays, isDefault } = period;
  const [text, setText] = useState(isDefault ? '' : String(days));
  const chosen = text.trim() === '' ? null : Number(text);
  const next = chosen ?? defaultDays;
  const isShorter = next >= 1 && next < days;

  const save = useMutation({
    mutationFn: (body: Body<typeof routes.updateRetention>) =>
      call(routes.updateRetention, { body }),
    async onSuccess() {
      toast.success('Retention updated');
      await refetchUnder(routes.getRetention);
      onClose();
    },
    onError: (error) => toast.error('Failed to update retention', error),
  });
  const { form, field } = useForm(routes.updateRetention.body, save.mutate, { [id]: chosen });

  return (
    <FormDialog
      title={`Keep ${name.toLowerCase()}`}
      form={form}
      onClose={onClose}
      actions={
        <Button
          type="submit"
          intent={isShorter ? 'danger' : 'primary'}
          text={isShorter ? 'Save and delete' : 'Save'}
          loading={save.isPending}
        />
      }
    >
      <Field
        {...field(id)}
        label="Days"
        hint={`Leave it empty for the default, ${plural(defaultDays, 'day')}.`}
        inputMode="numeric"
        autoComplete="off"
        autoFocus
        value={text}
        onValueChange={setText}
      />
      {isShorter && (
        <Notice tone="warning" title="This cannot be undone.">
          {name} older than {plural(next, 'day')} will be deleted within ten minutes.
        </Notice>
      )}
    </FormDialog>
  );
}
