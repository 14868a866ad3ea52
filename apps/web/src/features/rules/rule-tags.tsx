import { Tag } from '@blueprintjs/core';
import type { Rule } from '@guardianx/contracts';
import './rules.css';

export function RuleStatus({ rule }: { rule: Rule }) {
  return (
    <div className="row rule-tags">
      <Tag minimal intent={rule.isActive ? 'success' : 'none'}>
        {rule.isActive ? 'Active' : 'Inactive'}
      </Tag>
      {rule.degraded && (
        <Tag
          minimal
          intent="warning"
          htmlTitle="The rule has lately reached its cap on state, and may have missed matches"
        >
          Degraded
        </Tag>
      )}
    </div>
  );
}

export function RuleTags({ rule }: { rule: Rule }) {
  return (
    <div className="row rule-tags">
      {rule.tags.map((tag) => (
        <span key={tag} className="rule-tag">
          {tag}
        </span>
      ))}
    </div>
  );
}
