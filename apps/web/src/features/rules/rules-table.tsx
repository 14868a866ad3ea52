import { FlowsIcon } from '@blueprintjs/icons';
import { routes, type Rule } from '@guardianx/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import { useRoute } from '../../api/queries';
import { useCan } from '../../api/session';
import { DataTable, type Column } from '../../ui/data-table';
import { formatCount, plural } from '../../ui/format';
import { Pager } from '../../ui/pager';
import { EmptyState } from '../../ui/states';
import { SeverityTag } from '../../ui/tags';
import { Time } from '../../ui/time';
import { correlationRefresh } from '../alerts/new-alerts';
import { ListFilters, useListFilters } from '../correlation/list-filters';
import { describeLogic } from './describe-rule';
import { RuleActions } from './rule-actions';
import { RuleStatus, RuleTags } from './rule-tags';

const columns: Column<Rule>[] = [
  {
    header: 'Rule Name',
    cell: (rule) => (
      <div className="rule-name">
        <span className="name">{rule.name}</span>
        <span className="muted two-lines" title={rule.description}>
          {rule.description}
        </span>
        <RuleTags rule={rule} />
      </div>
    ),
  },
  {
    header: 'Detection Method',
    width: 206,
    cell: (rule) => (
      <>
        <code>{rule.detectionLogic.operator}</code>{' '}
        <span className="muted">· {plural(rule.requiredPatterns.length, 'pattern')}</span>
        <div className="muted">{describeLogic(rule)}</div>
      </>
    ),
  },
  { header: 'Severity', width: 90, cell: ({ severity }) => <SeverityTag severity={severity} /> },
  { header: 'Status', width: 90, cell: (rule) => <RuleStatus rule={rule} /> },
  {
    header: 'Trigger Count',
    width: 108,
    align: 'end',
    labelled: true,
    cell: ({ triggerCount }) => formatCount(triggerCount),
  },
  {
    header: 'Last Triggered',
    width: 148,
    labelled: true,
    cell: ({ lastTriggered }) =>
      lastTriggered ? <Time value={lastTriggered} /> : <span className="time">Never</span>,
  },
];

const actions: Column<Rule> = {
  header: 'Actions',
  width: 90,
  align: 'end',
  cell: (rule) => <RuleActions rule={rule} />,
};

export function RulesTable() {
  const canWrite = useCan()('rules:write');
  const filters = useListFilters(['active', 'inactive']);
  const rules = useRoute(
    routes.listRules,
    { query: filters.query },
    { ...correlationRefresh, placeholderData: keepPreviousData },
  );

  return (
    <>
      <ListFilters noun="rules" filters={filters} />
      <DataTable
        label="Rules"
        columns={canWrite ? [...columns, actions] : columns}
        query={rules}
        rows={rules.data?.rules}
        failure="Failed to load rules"
        empty={
          <EmptyState icon={<FlowsIcon />} title="No rules found" actions={filters.clearButton}>
            {filters.clearButton ? 'No rule matches these filters.' : 'Create your first rule.'}
          </EmptyState>
        }
      />
      <Pager list={rules.data} />
      <p className="muted rules-help">
        Rules are created through the API, with <code>POST {routes.createRule.path}</code>. Try a
        rule file on a log first with <code>npx guardianx scan --rules PATH FILE</code>.
      </p>
    </>
  );
}
