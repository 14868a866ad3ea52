import { DisableIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { hasStatus } from '../../api/http';
import { useRoute } from '../../api/queries';
import { formatCount } from '../../ui/format';
import { Facts } from '../../ui/layout';
import { EmptyState, ErrorPanel, Loading } from '../../ui/states';
import { SeverityTag } from '../../ui/tags';
import { describeLogic, describePattern } from './describe-rule';
import { RuleStatus, RuleTags } from './rule-tags';

export function RuleDetails({ id }: { id: string }) {
  const { data: rule, error, refetch } = useRoute(routes.getRule, { params: { id } });
  if (hasStatus(error, 404)) {
    return (
      <EmptyState icon={<DisableIcon />} title="Rule details not available">
        The rule was deleted after it raised this alert.
      </EmptyState>
    );
  }
  if (error)
    return <ErrorPanel title="Rule details not available" error={error} onRetry={refetch} />;
  if (!rule) return <Loading />;

  return (
    <div className="stack">
      <h2>{rule.name}</h2>
      {rule.description && <p>{rule.description}</p>}
      <Facts
        entries={[
          ['Severity', <SeverityTag severity={rule.severity} />],
          ['Status', <RuleStatus rule={rule} />],
          ['Detection method', `${rule.detectionLogic.operator}: ${describeLogic(rule)}`],
          [
            'Grouped by',
            rule.groupBy.length > 0 ? <code>{rule.groupBy.join(', ')}</code> : 'Nothing',
          ],
          ['Trigger count', formatCount(rule.triggerCount)],
          ['Tags', rule.tags.length > 0 ? <RuleTags rule={rule} /> : undefined],
        ]}
      />
      <h3>Patterns</h3>
      <ol className="stack patterns mono">
        {rule.requiredPatterns.map(({ times = 1, allowSameTime, ...pattern }, index) => (
          <li key={index}>
            {times > 1 && <div className="muted">{times} times</div>}
            {allowSameTime && (
              <div className="muted">At the same time as the step before, or later</div>
            )}
            {describePattern(pattern)}
          </li>
        ))}
      </ol>
    </div>
  );
}
