import { routes, type Rule } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { useRoute } from '../../../api/queries';
import { CodeBlock } from '../../../ui/code-block';
import { formatCount, formatSeconds } from '../../../ui/format';
import { Facts } from '../../../ui/layout';
import { Notice } from '../../../ui/states';
import { SeverityTag } from '../../../ui/tags';
import { Time } from '../../../ui/time';
import { alertsUrl } from '../../alerts/alert-links';
import {
  describeLogic,
  describeLogSource,
  describeMethod,
  describePattern,
} from '../describe-rule';
import { listsUrl, ruleUrl } from '../rule-links';
import { RuleHealth, RuleStatus, RuleTags } from '../rule-tags';
import { RuleAdvice } from './rule-advice';

export function RuleOverview({ rule }: { rule: Rule }) {
  const { id, insight, quietPeriodSeconds } = rule;
  const alerts = alertsUrl(rule.silent ? { ruleId: id, view: 'silent' } : { ruleId: id });
  const feeds = insight.feeds.map((id) => <RuleLink key={id} id={id} />);

  return (
    <div className="stack">
      {insight.problem && (
        <Notice
          tone="warning"
          title="This rule cannot run."
          actions={rule.kind === 'sigma' && <Link to={listsUrl}>Named Lists</Link>}
        >
          {insight.problem}
        </Notice>
      )}
      {rule.description && <p className="prose">{rule.description.trim()}</p>}
      <Facts
        entries={[
          ['Severity', <SeverityTag severity={rule.severity} />],
          ['Status', <RuleStatus rule={rule} />],
          ['Detection method', `${describeMethod(rule)}: ${describeLogic(rule)}`],
          ['Log source', rule.kind === 'sigma' ? undefined : describeLogSource(rule)],
          [
            'Grouped by',
            rule.groupBy.length > 0 ? <code>{rule.groupBy.join(', ')}</code> : 'Nothing',
          ],
          ['Quiet period', quietPeriodSeconds && formatSeconds(quietPeriodSeconds)],
          ['Alerts only through', feeds.length > 0 ? feeds : undefined],
          [
            'Trigger count',
            <>
              {formatCount(rule.triggerCount)}
              {rule.triggerCount > 0 && (
                <>
                  {' · '}
                  <Link to={alerts}>View its alerts</Link>
                </>
              )}
            </>,
          ],
          ['Health', <RuleHealth rule={rule} />],
          ['Author', rule.author],
          ['Tags', rule.tags.length > 0 ? <RuleTags rule={rule} /> : undefined],
          ['Id', <code>{id}</code>],
          ['Version', rule.version],
          ['Last changed', <Time value={rule.updatedAt} />],
        ]}
      />
      {rule.runbook && (
        <>
          <h3>Runbook</h3>
          <p className="prose">{rule.runbook.trim()}</p>
        </>
      )}
      <RuleAdvice rule={rule} />
      <h3>{rule.sigma ? 'Sigma Document' : 'Patterns'}</h3>
      {rule.sigma ? (
        <CodeBlock label="Sigma document" text={rule.sigma} />
      ) : (
        <Patterns rule={rule} />
      )}
    </div>
  );
}

function RuleLink({ id }: { id: string }) {
  const { data } = useRoute(routes.getRule, { params: { id } });
  return (
    <div>
      <Link to={ruleUrl(id)}>{data?.name ?? id}</Link>
    </div>
  );
}

function Patterns({ rule }: { rule: Rule }) {
  return (
    <ol className="stack patterns mono">
      {rule.requiredPatterns.map(({ times = 1, allowSameTime, absent, ...pattern }, index) => (
        <li key={index}>
          {times > 1 && <div className="muted">{times} times</div>}
          {allowSameTime && (
            <div className="muted">At the same time as the step before, or later</div>
          )}
          {absent && (
            <div className="muted">
              Must be absent{pattern.source && `, while ${pattern.source} is sending`}
            </div>
          )}
          {describePattern(pattern)}
        </li>
      ))}
    </ol>
  );
}
