import { Button, Checkbox } from '@blueprintjs/core';
import { routes, ruleSeverities, type Rule, type RuleDefinition } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useId, useRef } from 'react';
import { flushSync } from 'react-dom';
import { useNavigate } from 'react-router-dom';
import { call } from '../../../api/call';
import { EditorDialog } from '../../../ui/editor-dialog';
import { Field, focusOn, SelectField, TextField } from '../../../ui/form';
import { capitalise } from '../../../ui/format';
import { toast } from '../../../ui/toast';
import { WordsField } from '../../../ui/words-field';
import { BacktestButton } from '../../backtest/backtest-button';
import { doneText, refetchRules } from '../rule-changes';
import { ruleUrl } from '../rule-links';
import { SaveFailure } from '../save-failure';
import { draftOf, newDraft, type RuleDraft } from './draft';
import { LogicFields } from './logic-fields';
import { PatternList } from './pattern-list';
import './rule-form.css';
import { useRuleDraft } from './use-rule-draft';

const severityOptions = ruleSeverities.map((value) => ({ value, label: capitalise(value) }));

interface RuleFormProps {
  /** The rule to edit. */
  saved?: Rule;
  /** What a new rule starts from. */
  start?: Partial<RuleDraft>;
  onClose: () => void;
}

export default function RuleForm({ saved, start, onClose }: RuleFormProps) {
  const navigate = useNavigate();
  const formId = useId();
  const element = useRef<HTMLFormElement>(null);
  const form = useRuleDraft(saved ? draftOf(saved) : { ...newDraft, ...start }, saved);
  const { draft, bind } = form;

  const save = useMutation({
    mutationFn: ({ body, version }: { body: RuleDefinition; version?: number }) =>
      saved
        ? call(routes.replaceRule, { params: { id: saved.id }, query: { version }, body })
        : call(routes.createRule, { body }),
    onSuccess({ id }) {
      void refetchRules();
      const view = { text: 'View rule', onClick: () => void navigate(ruleUrl(id)) };
      toast.success(doneText(saved ? 'update' : 'create'), saved ? undefined : view);
      onClose();
    },
  });

  /** The rule, or else nothing, with its problems shown. */
  const validated = () => {
    flushSync(form.showProblems);
    focusOn(element.current, form.allProblems);
    return form.rule;
  };
  const submit = (version?: number) => {
    const body = validated();
    if (body && !save.isPending) save.mutate({ body, version });
  };

  return (
    <EditorDialog
      title={saved ? 'Edit Correlation Rule' : 'Create Correlation Rule'}
      isChanged={form.isChanged}
      onClose={onClose}
      tools={
        <BacktestButton
          subject={() => {
            const rule = validated();
            return rule && { rule };
          }}
        />
      }
      actions={
        <Button
          type="submit"
          form={formId}
          intent="primary"
          text={saved ? 'Save Rule' : 'Create Rule'}
          loading={save.isPending}
        />
      }
    >
      <form
        ref={element}
        id={formId}
        className="stack rule-form"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          submit(saved?.version);
        }}
      >
        <div className="form-grid name-fields">
          <Field {...bind('name')} label="Rule name" autoComplete="off" autoFocus />
          <SelectField {...bind('severity')} label="Severity" options={severityOptions} />
          <TextField {...bind('description')} label="Description" className="" rows={2} wide />
        </div>

        <h3>Detection</h3>
        <LogicFields form={form} />
        <PatternList form={form} />

        <h3>Alerts</h3>
        <div className="form-grid alert-fields">
          <WordsField
            {...bind('groupBy')}
            label="Group by"
            placeholder="source.ip, user.name"
            hint="Each group is counted apart and has its own alert. With none, all events are one group."
          />
          <Field
            {...bind('quietPeriodSeconds')}
            label="Quiet period (seconds)"
            inputMode="numeric"
            hint="Repeats join an alert until a gap this long. The default is the window, or an hour for single events."
          />
          <WordsField
            {...bind('tags')}
            label="Tags"
            placeholder="attack.t1110"
            hint="Enter adds a tag. One such as attack.t1110 names an ATT&CK technique."
            wide
          />
          <TextField
            {...bind('runbook')}
            label="Runbook"
            className=""
            rows={3}
            hint="What to do about an alert. It is shown on each one."
            wide
          />
          <Checkbox
            className="wide"
            label="Silent mode: keep its alerts apart, and tell nobody"
            checked={draft.silent}
            onChange={() => form.change({ silent: !draft.silent })}
          />
        </div>
      </form>
      <SaveFailure error={save.error} isNew={!saved} onOverwrite={() => submit()} />
    </EditorDialog>
  );
}
