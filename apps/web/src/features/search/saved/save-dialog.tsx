import { Button, Checkbox } from '@blueprintjs/core';
import { routes, type Body, type SavedSearch } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../../api/call';
import { queryClient, routeKey } from '../../../api/queries';
import { CodeBlock } from '../../../ui/code-block';
import { Field, useForm } from '../../../ui/form';
import { FormDialog } from '../../../ui/form-dialog';
import { ErrorPanel } from '../../../ui/states';
import { toast } from '../../../ui/toast';
import { describeSliding, describeSpan } from '../../events/time-range';
import { useSearchState } from '../use-search-state';
import { definitionOf } from './definition';

interface SaveDialogProps {
  /** The saved search that is open, if any. */
  saved: SavedSearch | undefined;
  onClose: () => void;
}

export function SaveDialog({ saved, onClose }: SaveDialogProps) {
  const { state, change } = useSearchState();
  const [asNew, setAsNew] = useState(false);
  const replaced = asNew ? undefined : saved;

  const save = useMutation({
    mutationFn: (body: Body<typeof routes.createSavedSearch>) =>
      replaced
        ? call(routes.replaceSavedSearch, { params: { id: replaced.id }, body })
        : call(routes.createSavedSearch, { body }),
    onSuccess(result) {
      const { id, name } = result;
      queryClient.setQueryData(routeKey(routes.getSavedSearch, { params: { id } }), result);
      change({ saved: id }, { replace: true });
      toast.success(`Saved ${name}`);
      onClose();
    },
  });
  const { form, field } = useForm(routes.createSavedSearch.body, save.mutate, definitionOf(state));
  const { range } = state;

  return (
    <FormDialog
      title="Save search"
      form={form}
      onClose={onClose}
      actions={
        <Button
          type="submit"
          intent="primary"
          text={replaced ? 'Update' : 'Save'}
          loading={save.isPending}
        />
      }
    >
      <Field
        {...field('name')}
        label="Name"
        defaultValue={saved?.name}
        autoComplete="off"
        autoFocus
      />
      <Field
        {...field('description')}
        label="Description (optional)"
        defaultValue={saved?.description}
        autoComplete="off"
      />
      <p className="muted">
        Everyone can open it. It keeps the query, the filters, the columns and the range (
        {typeof range === 'string' ? describeSliding(range) : describeSpan(range)}).
      </p>
      {state.q && <CodeBlock label="query" text={state.q} />}
      {saved && (
        <Checkbox label="Save as a new search" checked={asNew} onChange={() => setAsNew(!asNew)} />
      )}
      {save.error && <ErrorPanel title="Failed to save the search" error={save.error} />}
    </FormDialog>
  );
}
