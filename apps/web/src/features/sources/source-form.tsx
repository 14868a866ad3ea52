import { Button } from '@blueprintjs/core';
import { routes, type Source, type SourceSettings } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useRef, type KeyboardEvent } from 'react';
import { call } from '../../api/call';
import { Fold } from '../../ui/fold';
import { Field, focusOn, problemsOf, SelectField } from '../../ui/form';
import { ErrorPanel } from '../../ui/states';
import { toast } from '../../ui/toast';
import { useDraft } from '../../ui/use-draft';
import { formatOptions } from '../log-ingestion/format-options';
import { AdvancedFields } from './advanced-fields';
import { checkDraft, formatOf, type Draft } from './draft';
import { CollectorFields, ListenerFields } from './source-fields';
import { SourceProblem } from './source-status';
import { kindOf, typeGroups } from './source-types';
import { announceConnection, announceFailure, refetchSources } from './use-sources';

interface SourceFormProps {
  initial: Draft;
  /** The source to edit. With none, the form adds one. */
  source?: Source;
  onSaved: (source: Source) => void;
  onCancel: () => void;
}

const explanations = {
  collector: 'GuardianX connects to the URL and collects from it.',
  listener: 'Devices send syslog to a port of their own.',
  shipper: 'You get a key and a snippet for it next.',
};

export function SourceForm({ initial, source, onSaved, onCancel }: SourceFormProps) {
  const element = useRef<HTMLFormElement>(null);
  const form = useDraft(initial);
  const { draft, text } = form;
  const kind = kindOf(draft.type);
  const lacksUrl = kind === 'collector' && draft.url.trim() === '';
  const title = source ? `Edit ${source.name}` : 'Add Log Source';

  const save = useMutation({
    mutationFn: (body: SourceSettings) =>
      source
        ? call(routes.updateSource, { params: { id: source.id }, body })
        : call(routes.createSource, { body }),
    async onSuccess(saved) {
      if (source && (saved.status === 'connected' || !saved.active)) toast.success('Source saved');
      else announceConnection(saved);
      await refetchSources();
    },
    onError: (error) => (source ? undefined : announceFailure(error)),
    // The secrets leave memory with the form.
    gcTime: 0,
  });

  const submit = () => {
    const { data, error } = checkDraft(draft, source?.extractors);
    const problems = problemsOf(error);
    form.setProblems(problems);
    if (lacksUrl) toast.error('URL is required');
    if (data) save.mutate(data, { onSuccess: onSaved });
    else focusOn(element.current, problems);
  };

  // Enter does nothing by itself while the button is disabled, and the user should hear why.
  const onKeyDown = ({ key, target }: KeyboardEvent) => {
    if (lacksUrl && key === 'Enter' && target instanceof HTMLInputElement) submit();
  };

  return (
    <form
      ref={element}
      className="panel source-form"
      aria-label={title}
      noValidate
      autoComplete="off"
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <div className="panel-bar">
        <h2 className="truncate">{title}</h2>
      </div>
      <div className="stack panel-body">
        {source && <SourceProblem source={source} />}
        <div className="form-grid">
          <SelectField
            {...text('type')}
            label="Source type"
            hint={source ? undefined : explanations[kind]}
            disabled={source !== undefined}
            autoFocus
          >
            {Object.entries(typeGroups).map(([group, types]) => (
              <optgroup key={group} label={group}>
                {Object.entries(types).map(([type, label]) => (
                  <option key={type} value={type}>
                    {label}
                  </option>
                ))}
              </optgroup>
            ))}
          </SelectField>
          <Field
            {...text('name')}
            label="Display name (optional)"
            hint={source ? undefined : 'Its events carry it, so it cannot be changed later.'}
            placeholder={draft.type}
            disabled={source !== undefined}
          />
          <SelectField
            {...text('format')}
            label="Format"
            value={formatOf(draft)}
            options={formatOptions}
            autoFocus={source !== undefined}
          />
          {kind === 'collector' && <CollectorFields form={form} source={source} />}
          {kind === 'listener' && <ListenerFields form={form} source={source} />}
        </div>
        <Fold title="Advanced">
          <AdvancedFields form={form} />
        </Fold>
        {save.error && <ErrorPanel title="The source was not saved" error={save.error} />}
        <div className="row">
          <Button
            type="submit"
            intent="primary"
            text={source ? 'Save' : 'Connect'}
            disabled={lacksUrl}
            loading={save.isPending}
          />
          {source && <Button text="Cancel" onClick={onCancel} />}
        </div>
      </div>
    </form>
  );
}
