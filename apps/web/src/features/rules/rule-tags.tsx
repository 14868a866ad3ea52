import { Tag } from '@blueprintjs/core';
import type { Rule } from '@guardianx/contracts';
import { Ago } from '../../ui/time';
import { describeCost } from './describe-rule';
import './rules.css';

export function RuleStatus({ rule: { isActive, silent, degraded, insight } }: { rule: Rule }) {
  const blocked = insight.problem !== null;
  return (
    <div className="row rule-tags">
      {!isActive && <Tag minimal>Inactive</Tag>}
      {isActive && !blocked && (
        <Tag minimal intent="success">
          Active
        </Tag>
      )}
      {blocked && (
        <Tag minimal intent="danger">
          Blocked
        </Tag>
      )}
      {silent && <SilentTag />}
      {degraded && (
        <Tag
          minimal
          intent="warning"
          htmlTitle="The rule has lately reached its cap on state, and may have missed matches"
        >
          Degraded
        </Tag>
      )}
      {insight.feeds.length > 0 && <span className="muted small">Feeds a correlation</span>}
    </div>
  );
}

export function SilentTag() {
  return (
    <Tag minimal htmlTitle="Silent mode: alerts are kept apart, and nobody is told of them">
      Silent
    </Tag>
  );
}

/** Whether its data arrives, how often it is wrong, and what it costs. */
export function RuleHealth({ rule: { kind, insight } }: { rule: Rule }) {
  const { lastDataAt, falsePositiveShare, verdicts, nanosecondsPerEvent } = insight;
  return (
    <div className="small">
      {lastDataAt ? (
        <div title={`Events of its kind last arrived at ${lastDataAt}`}>
          Data <Ago time={Date.parse(lastDataAt)} />
        </div>
      ) : (
        kind !== 'sigma-filter' && <div className="muted">No data seen</div>
      )}
      {falsePositiveShare !== null && (
        <div
          className={falsePositiveShare >= 0.5 ? 'bad' : undefined}
          title={`Of the alerts that have a verdict: ${verdicts}`}
        >
          {Math.round(falsePositiveShare * 100)}% false positives
        </div>
      )}
      {nanosecondsPerEvent !== null && (lastDataAt !== null || nanosecondsPerEvent >= 1) && (
        <div className="muted" title="What the rule adds to the average event">
          {describeCost(nanosecondsPerEvent)} per event
        </div>
      )}
    </div>
  );
}

export function RuleTags({ rule: { tags }, most = Infinity }: { rule: Rule; most?: number }) {
  return (
    <div className="row rule-tags">
      {tags.slice(0, most).map((tag) => (
        <span key={tag} className="rule-tag">
          {tag}
        </span>
      ))}
      {tags.length > most && (
        <span className="rule-tag" title={tags.slice(most).join(', ')}>
          +{tags.length - most}
        </span>
      )}
    </div>
  );
}
