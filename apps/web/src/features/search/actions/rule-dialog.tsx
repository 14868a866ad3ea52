import { Button, Radio, RadioGroup } from '@blueprintjs/core';
import { TickCircleIcon } from '@blueprintjs/icons';
import { routes, ruleSeverities } from '@guardianx/contracts';
import { queryOfFilter } from '@guardianx/detection/search';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { call } from '../../../api/call';
import { refetchUnder } from '../../../api/queries';
import { CodeBlock } from '../../../ui/code-block';
import { Field, SelectField, useForm } from '../../../ui/form';
import { FormDialog } from '../../../ui/form-dialog';
import { capitalise } from '../../../ui/format';
import { ErrorPanel } from '../../../ui/states';
import { toast } from '../../../ui/toast';
import { alertsUrl } from '../../alerts/alert-links';
import { filterOf } from '../search-state';
import { useSearchState } from '../use-search-state';
import { everyMatchSchema, ruleOf, thresholdSchema, type RuleDraft } from './rule-draft';

const severityOptions = ruleSeverities.map((value) => ({ value, label: capitalise(value) }));

export function RuleDialog({ name, onClose }: { name?: string; onClose: () => void }) {
  const { state } = useSearchState();
  const navigate = useNavigate();
  const [severity, setSeverity] = useState('medium');
  const [when, setWhen] = useState('every');
  const query = queryOfFilter(filterOf(state)) || '*';

  const create = useMutation({
    mutationFn: (draft: RuleDraft) => call(routes.createRule, { body: ruleOf(query, draft) }),
    onSuccess(rule) {
      void refetchUnder(routes.listRules);
      const url = alertsUrl({ section: 'rules', search: rule.name });
      toast.show({
        message: `Created the rule ${rule.name}`,
        intent: 'success',
        icon: <TickCircleIcon />,
        action: { text: 'View rule', onClick: () => void navigate(url) },
        timeout: 15_000,
      });
      onClose();
    },
  });
  const schema = when === 'every' ? everyMatchSchema : thresholdSchema;
  const { form, field } = useForm(schema as typeof thresholdSchema, create.mutate, { severity });

  return (
    <FormDialog
      title="Make a rule from this search"
      form={form}
      onClose={onClose}
      actions={
        <Button type="submit" intent="primary" text="Create rule" loading={create.isPending} />
      }
    >
      <p className="muted">It is active at once, for events that arrive from now on and match:</p>
      <CodeBlock label="query" text={query} />
      <Field {...field('name')} label="Name" defaultValue={name} autoComplete="off" autoFocus />
      <SelectField
        label="Severity"
        options={severityOptions}
        value={severity}
        onValueChange={setSeverity}
      />
      <RadioGroup
        inline
        aria-label="Raise an alert"
        selectedValue={when}
        onChange={({ currentTarget }) => setWhen(currentTarget.value)}
      >
        <Radio value="every" label="Alert on every event" />
        <Radio value="threshold" label="Alert at a threshold" />
      </RadioGroup>
      {when === 'threshold' && (
        <div className="form-grid threshold-fields">
          <Field {...field('threshold')} label="Events" defaultValue="5" inputMode="numeric" />
          <Field
            {...field('minutes')}
            label="Within minutes"
            defaultValue="5"
            inputMode="numeric"
          />
        </div>
      )}
      <Field
        {...field('groupBy')}
        label="Group by (optional)"
        hint="Fields, with commas between. Each group has its own alert, and repeats join it."
        placeholder="source.ip, user.name"
        defaultValue={state.view === 'events' ? '' : state.groupBy}
        autoComplete="off"
      />
      {create.error && <ErrorPanel title="Failed to create the rule" error={create.error} />}
    </FormDialog>
  );
}
