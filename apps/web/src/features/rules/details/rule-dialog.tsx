import { Button, Dialog, Switch } from '@blueprintjs/core';
import { CodeIcon, EditIcon } from '@blueprintjs/icons';
import { routes, type Rule } from '@guardianx/contracts';
import { useRoute } from '../../../api/queries';
import { useCan } from '../../../api/session';
import { ErrorPanel, Loading } from '../../../ui/states';
import { TabView } from '../../../ui/tab-view';
import { useUrlState } from '../../../ui/url-state';
import { useFocusReturn } from '../../../ui/use-focus-return';
import { correlationRefresh } from '../../alerts/new-alerts';
import { BacktestButton } from '../../backtest/backtest-button';
import { RuleExceptions } from '../../tuning/exceptions-table';
import { ExportButton } from '../export-button';
import { useRuleSwitch } from '../rule-actions';
import { RuleOverview } from './rule-overview';
import { RuleVersions } from './rule-versions';

const tabs = [
  { id: 'overview', title: 'Overview', View: RuleOverview },
  { id: 'versions', title: 'Versions', View: RuleVersions },
  { id: 'exceptions', title: 'Exceptions', View: RuleExceptions },
] as const;

export function RuleDialog({ id }: { id: string }) {
  const url = useUrlState();
  const query = useRoute(routes.getRule, { params: { id } }, correlationRefresh);
  const rule = query.data;
  const selected = tabs.find((tab) => tab.id === url.text('part')) ?? tabs[0];
  useFocusReturn();

  return (
    <Dialog
      isOpen
      className="tabbed-dialog"
      title={rule?.name ?? 'Rule'}
      onClose={() => url.set({ rule: undefined, part: undefined })}
    >
      {query.isPending && <Loading />}
      {query.error && (
        <ErrorPanel title="Failed to load the rule" error={query.error} onRetry={query.refetch} />
      )}
      {rule && (
        <>
          <Tools rule={rule} />
          <TabView
            tabs={tabs}
            selected={selected.id}
            onSelect={(part) =>
              url.set({ part: part === 'overview' ? undefined : part }, { replace: true })
            }
          >
            <selected.View rule={rule} />
          </TabView>
        </>
      )}
    </Dialog>
  );
}

function Tools({ rule: { id, kind, isActive, silent = false } }: { rule: Rule }) {
  const url = useUrlState();
  const canWrite = useCan()('rules:write');
  const change = useRuleSwitch(id);

  return (
    <div className="row rule-tools">
      {canWrite && (
        <>
          {kind === 'native' && (
            <Button icon={<EditIcon />} text="Edit" onClick={() => url.set({ edit: id })} />
          )}
          <Button
            icon={<CodeIcon />}
            text="Edit YAML"
            onClick={() => url.set({ edit: id, yaml: 1 })}
          />
          {kind !== 'sigma-filter' && <BacktestButton subject={() => ({ ruleId: id })} />}
        </>
      )}
      <ExportButton id={id} />
      {canWrite && (
        <div className="row push">
          <Switch
            label="Active"
            checked={isActive}
            onChange={() => change.mutate({ isActive: !isActive })}
          />
          <Switch
            label="Silent mode"
            checked={silent}
            onChange={() => change.mutate({ silent: !silent })}
          />
        </div>
      )}
    </div>
  );
}
