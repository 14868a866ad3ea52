import { Button } from '@blueprintjs/core';
import { listNameSchema, namedListSchema, routes, type NamedList } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/call';
import { Field, TextField, useForm } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { plural } from '../../ui/format';
import { ErrorPanel } from '../../ui/states';
import { toast } from '../../ui/toast';
import { refetchRules } from '../rules/rule-changes';

interface ListDialogProps {
  /** One with no name yet is new. */
  list: NamedList;
  lists: NamedList[];
  onClose: () => void;
}

export function ListDialog({ list, lists, onClose }: ListDialogProps) {
  const [name, setName] = useState(list.name);
  const [text, setText] = useState(list.values.join('\n'));
  const values = [...new Set(text.split('\n').map((line) => line.trim()))].filter(Boolean);

  const save = useMutation({
    mutationFn: ({ name, values }: NamedList) =>
      call(routes.setNamedList, { params: { name }, body: { values } }),
    onSuccess() {
      toast.success('List saved');
      void refetchRules();
      onClose();
    },
  });
  const isFree = (name: string) => name === list.name || lists.every((one) => one.name !== name);
  const schema = namedListSchema.extend({
    name: listNameSchema.refine(isFree, 'A list with this name exists'),
  });
  const { form, field } = useForm(schema, save.mutate, { name, values });

  return (
    <FormDialog
      title={list.name ? `List ${list.name}` : 'New List'}
      form={form}
      onClose={onClose}
      actions={<Button type="submit" intent="primary" text="Save List" loading={save.isPending} />}
    >
      {!list.name && (
        <Field {...field('name')} label="Name" autoFocus value={name} onValueChange={setName} />
      )}
      <TextField
        {...field('values')}
        label="Values"
        hint={`One on each line. ${plural(values.length, 'value')}.`}
        rows={10}
        autoFocus={list.name !== ''}
        value={text}
        onValueChange={setText}
      />
      {save.error && <ErrorPanel title="Failed to save the list" error={save.error} />}
    </FormDialog>
  );
}
