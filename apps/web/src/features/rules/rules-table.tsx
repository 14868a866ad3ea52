import { Button } from '@blueprintjs/core';
import { FlowsIcon } from '@blueprintjs/icons';
import { routes, ruleKinds, type Rule } from '@guardianx/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import { useRoute } from '../../api/queries';
import { useCan } from '../../api/session';
import { DataTable, type Column } from '../../ui/data-table';
import { FilterSelect } from '../../ui/filters';
import { formatCount, plural } from '../../ui/format';
import { Pager } from '../../ui/pager';
import { EmptyState } from '../../ui/states';
import { SeverityTag } from '../../ui/tags';
import { Time } from '../../ui/time';
import { useUrlState } from '../../ui/url-state';
import { useSelection } from '../../ui/use-selection';
import { correlationRefresh } from '../alerts/new-alerts';
import { ListFilters, useListFilters } from '../correlation/list-filters';
import { describeLogic, describeMethod, kindNames } from './describe-rule';
import { RuleActions } from './rule-actions';
import { RuleHealth, RuleStatus, RuleTags } from './rule-tags';
import { RulesBulkBar } from './rules-bulk-bar';

const sorts = ['triggerCount', 'falsePositiveShare', 'cost'] as const;
const sortNames = {
  triggerCount: 'Most triggered',
  falsePositiveShare: 'Most false positives',
  cost: 'Highest cost',
};

function RuleName({ rule }: { rule: Rule }) {
  const url = useUrlState();
  return (
    <div className="rule-name">
      <button className="cell-button name" onClick={() => url.set({ rule: rule.id })}>
        {rule.name}
      </button>
      <span className="muted truncate" title={rule.description}>
        {rule.description}
      </span>
      {rule.insight.problem && <span className="bad small">{rule.insight.problem}</span>}
      <div className="cell-line">
        <RuleTags rule={rule} most={2} />
        {rule.author && (
          <span className="muted small truncate rule-author" title={rule.author}>
            By {rule.author}
          </span>
        )}
      </div>
    </div>
  );
}

const columns: Column<Rule>[] = [
  { header: 'Rule Name', cell: (rule) => <RuleName rule={rule} /> },
  {
    header: 'Detection Method',
    width: 176,
    cell: (rule) => (
      <>
        <code>{describeMethod(rule)}</code>{' '}
        {rule.kind === 'native' && (
          <span className="muted small">· {plural(rule.requiredPatterns.length, 'pattern')}</span>
        )}
        <div className="muted small">{describeLogic(rule)}</div>
      </>
    ),
  },
  { header: 'Severity', width: 82, cell: ({ severity }) => <SeverityTag severity={severity} /> },
  { header: 'Status', width: 88, cell: (rule) => <RuleStatus rule={rule} /> },
  {
    header: 'Trigger Count',
    width: 72,
    align: 'end',
    labelled: true,
    cell: ({ triggerCount }) => formatCount(triggerCount),
  },
  {
    header: 'Last Triggered',
    width: 100,
    labelled: true,
    cell: ({ lastTriggered }) => (
      <span className="last-triggered">
        {lastTriggered ? <Time value={lastTriggered} /> : <span className="time">Never</span>}
      </span>
    ),
  },
  { header: 'Health', width: 134, cell: (rule) => <RuleHealth rule={rule} /> },
];

const actions: Column<Rule> = {
  header: 'Actions',
  width: 112,
  align: 'end',
  cell: (rule) => <RuleActions rule={rule} />,
};

export function RulesTable() {
  const url = useUrlState();
  const canWrite = useCan()('rules:write');
  const filters = useListFilters(['active', 'inactive', 'silent', 'blocked']);
  const [kind, sort] = [url.oneOf('kind', ruleKinds), url.oneOf('sort', sorts)];
  const rules = useRoute(
    routes.listRules,
    { query: { ...filters.query, kind, sort } },
    { ...correlationRefresh, placeholderData: keepPreviousData },
  );
  const { page, pageSize, ...shared } = filters.query;
  const filter = { ...shared, kind };
  const selection = useSelection(JSON.stringify(filter), rules.data?.rules, ({ name }) => name);
  const createFirst = canWrite && (
    <Button intent="primary" text="Create your first rule" onClick={() => url.set({ add: 1 })} />
  );

  return (
    <>
      <ListFilters noun="rules" filters={filters}>
        <FilterSelect
          label="Kind"
          all="All kinds"
          choices={ruleKinds}
          labels={kindNames}
          value={kind}
          onChange={(kind) => url.filter({ kind })}
        />
        <FilterSelect
          label="Sort"
          all="By name"
          choices={sorts}
          labels={sortNames}
          value={sort}
          onChange={(sort) => url.filter({ sort })}
        />
      </ListFilters>
      <DataTable
        label="Rules"
        columns={canWrite ? [selection.column, ...columns, actions] : columns}
        query={rules}
        rows={rules.data?.rules}
        failure="Failed to load rules"
        onOpen={({ id }) => url.set({ rule: id })}
        empty={
          <EmptyState
            icon={<FlowsIcon />}
            title="No rules found"
            actions={filters.clearButton || createFirst}
          >
            {filters.clearButton && 'No rule matches these filters.'}
          </EmptyState>
        }
      />
      <Pager list={rules.data} />
      {selection.ids.length > 0 && (
        <RulesBulkBar selection={selection} filter={filter} total={rules.data?.total ?? 0} />
      )}
    </>
  );
}
