import { Button } from '@blueprintjs/core';
import {
  familySettings,
  integrationKinds,
  type Integration,
  type IntegrationKind,
} from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { call } from '../../api/call';
import { focusOn, problemsOf, type Problems } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { reveal } from '../../ui/reveal';
import { ErrorPanel } from '../../ui/states';
import { toast } from '../../ui/toast';
import { draftOf, valuesOf } from './draft';
import { TestResults } from './problems';
import { fieldsOf } from './setting-fields';
import { SettingInput } from './setting-input';
import { refetchIntegrations, routesOf } from './use-integration-list';

export interface IntegrationDialogProps {
  kind: IntegrationKind;
  /** The one to edit. */
  saved?: Integration;
  /** Above the fields. */
  intro?: ReactNode;
  /** Settings that `children` choose. */
  extra?: Record<string, unknown>;
  children?: ReactNode;
  onClose: () => void;
}

export function IntegrationDialog(props: IntegrationDialogProps) {
  const { kind, saved, intro, extra, children, onClose } = props;
  const { label, family } = integrationKinds[kind];
  const [draft, setDraft] = useState(() => draftOf(kind, saved));
  const [problems, setProblems] = useState<Problems>({});
  const form = useRef<HTMLFormElement>(null);

  const routes = routesOf(kind);
  const body = { ...valuesOf(kind, draft, saved !== undefined), ...extra };
  const [existing, fresh] = [{ params: { id: saved?.id ?? '' }, body }, { body: body as never }];
  const test = useMutation({
    mutationFn: () => (saved ? call(routes.retest, existing) : call(routes.test, fresh)),
    gcTime: 0,
  });
  const save = useMutation({
    mutationFn: () => (saved ? call(routes.update, existing) : call(routes.create, fresh)),
    gcTime: 0,
    async onSuccess({ name }) {
      await refetchIntegrations();
      toast.success(`${name} saved`);
      onClose();
    },
  });

  const ifValid = (mutate: () => void) => {
    // The server has the saved secrets, so any text will do in their place.
    const kept = saved?.secretsSet.map((name): [string, unknown] => [name, name]) ?? [];
    const all = [...new Map([...kept, ...Object.entries(body)])].filter(([, it]) => it !== null);
    const { error } = familySettings[family].safeParse(Object.fromEntries(all));
    setProblems(problemsOf(error));
    for (const mutation of [test, save]) mutation.reset();
    if (error) focusOn(form.current, problemsOf(error));
    else mutate();
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    ifValid(save.mutate);
  };

  const fields = fieldsOf(kind);
  const elsewhere = Object.entries(problems).find(
    ([at]) => !fields.some(({ name }) => name === at),
  );
  const failure = save.error ?? test.error ?? (elsewhere && new Error(elsewhere[1]));
  return (
    <FormDialog
      title={saved ? `Edit ${saved.name}` : `Connect ${label}`}
      className="integration-dialog"
      form={{ ref: form, onSubmit, noValidate: true }}
      onClose={onClose}
      actions={
        <>
          <Button
            text="Test connection"
            loading={test.isPending}
            onClick={() => ifValid(test.mutate)}
          />
          <Button type="submit" intent="primary" text="Save" loading={save.isPending} />
        </>
      }
    >
      {intro}
      <div className="form-grid">
        {fields.map((field) => (
          <SettingInput
            key={field.name}
            {...{ kind, field, saved }}
            value={draft[field.name]}
            problem={problems[field.name]}
            onChange={(value) => {
              setDraft({ ...draft, [field.name]: value });
              setProblems({ ...problems, [field.name]: undefined });
              test.reset();
            }}
          />
        ))}
      </div>
      {children}
      {test.data && <TestResults test={test.data} />}
      {failure && (
        <div ref={reveal}>
          <ErrorPanel title="Input validation error" error={failure} />
        </div>
      )}
    </FormDialog>
  );
}
