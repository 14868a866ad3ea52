import { Button, SegmentedControl } from '@blueprintjs/core';
import { SendMessageIcon } from '@blueprintjs/icons';
import { severities, type FormatChoice, type Severity } from '@guardianx/contracts';
import type { ReactNode } from 'react';
import { Field, SelectField, TextField } from '../../ui/form';
import { capitalise } from '../../ui/format';
import type { DraftForm } from '../../ui/use-draft';
import { formatLabels, formatOptions } from '../log-ingestion/format-options';
import { composers, type ComposedFormat } from './compose';

export const newTestDraft = {
  mode: 'compose',
  message: '',
  severity: 'medium' as Severity,
  category: 'Test',
  source: 'test',
  format: 'json' as ComposedFormat,
  record: '',
  recordFormat: 'auto' as FormatChoice,
};
export type TestDraft = typeof newTestDraft;

/** The text to send and its format. The text is empty until there is a message. */
export function logOf(draft: TestDraft): { text: string; format: FormatChoice } {
  const [typed, format] =
    draft.mode === 'paste' ? [draft.record, draft.recordFormat] : [draft.message, draft.format];
  if (typed.trim() === '') return { text: '', format };
  return { text: draft.mode === 'paste' ? typed : composers[draft.format].write(draft), format };
}

const modes = [
  { value: 'compose', label: 'Compose' },
  { value: 'paste', label: 'Paste a record' },
];
const severityOptions = severities.map((value) => ({ value, label: capitalise(value) }));
const composedOptions = formatOptions.filter(({ value }) => value in composers);

interface TestLogFormProps {
  form: DraftForm<TestDraft>;
  sending: boolean;
  onSubmit: () => void;
  /** The result. */
  children: ReactNode;
}

export function TestLogForm({ form, sending, onSubmit, children }: TestLogFormProps) {
  const { draft, text, change } = form;
  const carried: string[] = composers[draft.format].carries;
  const where = (name: 'severity' | 'category') =>
    carried.includes(name)
      ? text(name)
      : { ...text(name), disabled: true, hint: `${formatLabels[draft.format]} has no ${name}.` };

  const source = (
    <Field
      {...text('source')}
      label="Source"
      placeholder={newTestDraft.source}
      maxLength={200}
      autoComplete="off"
    />
  );

  return (
    <form
      className="panel"
      aria-label="Test log"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        if (!sending) onSubmit();
      }}
    >
      <div className="panel-bar">
        <h2>Test log</h2>
        <SegmentedControl
          className="push"
          size="small"
          aria-label="Kind of test log"
          options={modes}
          value={draft.mode}
          onValueChange={(mode) => change('mode', mode)}
        />
      </div>
      <div className="stack panel-body">
        {draft.mode === 'compose' ? (
          <div className="form-grid">
            <TextField {...text('message')} wide required rows={4} label="Log message" />
            <SelectField {...where('severity')} label="Severity" options={severityOptions} />
            <Field {...where('category')} label="Category" autoComplete="off" />
            {source}
            <SelectField {...text('format')} label="Format" options={composedOptions} />
          </div>
        ) : (
          <div className="form-grid">
            <TextField
              {...text('record')}
              wide
              required
              rows={9}
              label="Log message"
              hint="One record, which is sent as it is."
            />
            {source}
            <SelectField {...text('recordFormat')} label="Format" options={formatOptions} />
          </div>
        )}
        <div className="row">
          <Button
            type="submit"
            intent="primary"
            icon={<SendMessageIcon />}
            text="Submit Test Log"
            disabled={logOf(draft).text === ''}
            loading={sending}
          />
          <span className="muted">It is stored as a test, and rules see it.</span>
        </div>
        {children}
      </div>
    </form>
  );
}
