import { Button, Checkbox } from '@blueprintjs/core';
import { routes, type Rule } from '@guardianx/contracts';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { call } from '../../../api/call';
import { EditorDialog } from '../../../ui/editor-dialog';
import { ErrorPanel, Notice } from '../../../ui/states';
import { toast } from '../../../ui/toast';
import { useDebounced } from '../../../ui/use-debounced';
import { BacktestButton } from '../../backtest/backtest-button';
import { doneText, refetchRules } from '../rule-changes';
import { SaveFailure } from '../save-failure';
import { CheckResults } from './check-results';
import { CodeEditor, type EditorHandle } from './code-editor';
import './editor.css';
import { saveNewText } from './save-text';
import { templates } from './templates';

interface YamlDialogProps {
  saved?: { rule: Rule; text: string };
  onClose: () => void;
}

function useCheck(typed: string) {
  const text = useDebounced(typed, 400);
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ['rule check', text],
    queryFn: ({ signal }) => call(routes.checkRules, { body: { text } }, signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { data, error, refetch, stale: isPlaceholderData || text !== typed };
}

export default function YamlDialog({ saved, onClose }: YamlDialogProps) {
  const editor = useRef<EditorHandle>(null);
  const initialText = saved?.text ?? templates['Sigma rule'];
  const [text, setText] = useState(initialText);
  const [silent, setSilent] = useState(false);
  const [agreed, setAgreed] = useState<string[]>([]);
  const check = useCheck(text);
  const taken = saved ? [] : (check.data?.rules.filter(({ exists }) => exists) ?? []);
  const replaces = taken.length > 0 && taken.every(({ id }) => agreed.includes(id));

  const save = useMutation({
    async mutationFn(version?: number) {
      if (!saved) return saveNewText({ text, silent, replacing: replaces ? agreed : [] });
      await call(routes.replaceRuleText, {
        params: { id: saved.rule.id },
        body: { text, version },
      });
    },
    onSuccess() {
      toast.success(doneText(saved || replaces ? 'update' : 'create'));
      onClose();
    },
    onSettled: () => void refetchRules(),
  });

  return (
    <EditorDialog
      title={saved ? `Edit ${saved.rule.name}` : 'New Rule in YAML'}
      isChanged={saved ? text !== initialText : !Object.values(templates).includes(text)}
      closesOnEscape={false}
      onClose={onClose}
      tools={
        <>
          <BacktestButton subject={() => ({ text })} />
          {!saved && (
            <Checkbox
              className="footer-choice"
              label="Silent mode"
              checked={silent}
              onChange={() => setSilent(!silent)}
            />
          )}
        </>
      }
      actions={
        <Button
          intent="primary"
          text={saved ? 'Save Rule' : 'Create Rule'}
          loading={save.isPending}
          onClick={() => save.mutate(saved?.rule.version)}
        />
      }
    >
      <div className="row small">
        {!saved && (
          <Templates text={text} onChoose={(template) => editor.current?.replaceAll(template)} />
        )}
        {saved?.rule.kind === 'native' && (
          <span className="muted">A native rule does not keep its comments.</span>
        )}
        <span className="push muted">Tab indents. Esc, then Tab, leaves the editor.</span>
      </div>
      <CodeEditor
        ref={editor}
        initialText={initialText}
        problems={check.stale ? undefined : check.data?.problems}
        onChange={(text) => {
          setText(text);
          if (save.isError) save.reset();
        }}
      />
      {check.error ? (
        <ErrorPanel title="Failed to check the rule" error={check.error} onRetry={check.refetch} />
      ) : (
        <CheckResults
          check={check.data}
          stale={check.stale}
          onGoTo={(line) => editor.current?.goToLine(line)}
        />
      )}
      {taken.length > 0 && (
        <Notice
          tone="warning"
          title="This id is in use:"
          actions={
            <Checkbox
              label="Replace the stored rule"
              checked={replaces}
              onChange={() => setAgreed(replaces ? [] : taken.map(({ id }) => id))}
            />
          }
        >
          <code>{taken.map(({ id }) => id).join(', ')}</code>
        </Notice>
      )}
      <SaveFailure error={save.error} isNew={!saved} onOverwrite={() => save.mutate(undefined)} />
    </EditorDialog>
  );
}

function Templates({ text, onChoose }: { text: string; onChoose: (template: string) => void }) {
  return (
    <>
      <span className="muted">Start from</span>
      {Object.entries(templates).map(([name, template]) => (
        <button
          key={name}
          className="chip"
          aria-pressed={text === template}
          onClick={() => onChoose(template)}
        >
          {name}
        </button>
      ))}
    </>
  );
}
