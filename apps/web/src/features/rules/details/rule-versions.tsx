import { Button } from '@blueprintjs/core';
import { UndoIcon } from '@blueprintjs/icons';
import { routes, type Rule } from '@guardianx/contracts';
import { keepPreviousData, useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../../api/call';
import { useRoute } from '../../../api/queries';
import { useCan } from '../../../api/session';
import { ConfirmButton } from '../../../ui/confirm-button';
import { SelectField } from '../../../ui/form';
import { formatTime } from '../../../ui/format';
import { ErrorPanel, Loading } from '../../../ui/states';
import { ruleChange } from '../rule-changes';
import { TextDiff } from './text-diff';

const step = 50;

export function RuleVersions({ rule: { id, version: current } }: { rule: Rule }) {
  const canWrite = useCan()('rules:write');
  const [pageSize, setPageSize] = useState(step);
  const [chosen, setChosen] = useState<{ from?: string; to?: string }>({});
  const { data, error, refetch } = useRoute(
    routes.listRuleVersions,
    { params: { id }, query: { pageSize } },
    { placeholderData: keepPreviousData },
  );
  const versions = data?.versions ?? [];
  const find = (wanted?: string) => versions.find(({ version }) => String(version) === wanted);
  const to = find(chosen.to) ?? versions[0];
  const from = find(chosen.from) ?? versions[1] ?? to;

  if (error) return <ErrorPanel title="Failed to load versions" error={error} onRetry={refetch} />;
  if (!data) return <Loading />;
  if (!from || !to) return <p className="muted">No version has been kept.</p>;

  const options = versions.map(({ version, savedAt, savedBy }) => ({
    value: String(version),
    label: [`Version ${version}`, formatTime(savedAt), savedBy].filter(Boolean).join(' · '),
  }));
  return (
    <div className="stack">
      {versions.length === 1 ? (
        <p className="muted">{options[0]?.label}. Each change to the rule adds a version.</p>
      ) : (
        <div className="form-grid versions">
          <SelectField
            label="Changes from"
            options={options}
            value={from.version}
            onValueChange={(from) => setChosen({ ...chosen, from })}
          />
          <SelectField
            label="To"
            options={options}
            value={to.version}
            onValueChange={(to) => setChosen({ ...chosen, to })}
          />
        </div>
      )}
      <div className="row">
        {canWrite && from.version !== current && (
          <RollBackButton id={id} version={from.version} onDone={() => setChosen({})} />
        )}
        {data.total > pageSize && (
          <Button text="List older versions" onClick={() => setPageSize(pageSize + step)} />
        )}
      </div>
      <TextDiff from={from.text} to={to.text} />
    </div>
  );
}

function RollBackButton(props: { id: string; version: number; onDone: () => void }) {
  const { id, version, onDone } = props;
  const rollBack = useMutation({
    mutationFn: () => call(routes.rollBackRule, { params: { id }, body: { version } }).then(onDone),
    ...ruleChange('update'),
  });
  return (
    <ConfirmButton
      button={{
        icon: <UndoIcon />,
        text: `Roll back to version ${version}`,
        variant: 'solid',
        size: 'medium',
      }}
      title="Roll back"
      action="Roll back"
      mutation={rollBack}
    >
      It will be saved as a new version, and applies at once. The versions since then stay.
    </ConfirmButton>
  );
}
