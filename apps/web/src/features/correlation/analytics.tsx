import { routes } from '@guardianx/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import { Link } from 'react-router-dom';
import { useRoute } from '../../api/queries';
import { formatCount, plural } from '../../ui/format';
import { formatShare, ShareBar } from '../../ui/share';
import { ErrorPanel, Loading } from '../../ui/states';
import { alertsUrl } from '../alerts/alert-links';
import { correlationRefresh } from '../alerts/new-alerts';
import { describeMethod } from '../rules/describe-rule';
import { ruleUrl } from '../rules/rule-links';

const mostWords = 12;

export function Analytics() {
  return (
    <div className="analytics panel-body">
      <section className="stack" aria-label="Alert Distribution">
        <div>
          <h2>Alert Distribution</h2>
          <p className="muted">By the first word of the rule's name</p>
        </div>
        <Distribution />
      </section>
      <section className="stack" aria-label="Rule Performance">
        <div>
          <h2>Rule Performance</h2>
          <p className="muted">
            The five that trigger most.{' '}
            <Link to={alertsUrl({ section: 'rules', sort: 'triggerCount' })}>See all</Link>
          </p>
        </div>
        <TopRules />
      </section>
    </div>
  );
}

function Distribution() {
  const { data, error, refetch } = useRoute(routes.getRuleSummary, {}, correlationRefresh);
  if (error) return <ErrorPanel title="Failed to load alerts" error={error} onRetry={refetch} />;
  if (!data) return <Loading />;

  const words = data.distribution.toSorted((one, other) => other.alerts - one.alerts);
  const sum = (some: typeof words) => some.reduce((total, { alerts }) => total + alerts, 0);
  const [total, rest] = [sum(words), sum(words.slice(mostWords))];
  if (total === 0) return <p className="muted">No rule has raised an alert yet.</p>;

  return (
    <>
      <ol className="distribution">
        {words.slice(0, mostWords).map(({ word, alerts }) => (
          <li key={word}>
            <Link className="truncate" to={alertsUrl({ search: word })}>
              {word}
            </Link>
            <ShareBar share={alerts / (words[0]?.alerts ?? 1)} />
            <span>{formatCount(alerts)}</span>
            <span className="muted">{formatShare(alerts / total)}</span>
          </li>
        ))}
      </ol>
      {rest > 0 && <p className="muted">And {plural(rest, 'alert')} of other rules.</p>}
    </>
  );
}

function TopRules() {
  const { data, error, refetch } = useRoute(
    routes.listRules,
    { query: { sort: 'triggerCount', pageSize: 5 } },
    { ...correlationRefresh, placeholderData: keepPreviousData },
  );
  if (error) return <ErrorPanel title="Failed to load rules" error={error} onRetry={refetch} />;
  if (!data) return <Loading />;
  if (data.total === 0) return <p className="muted">No rules found</p>;

  return (
    <ol className="plain-list top-rules">
      {data.rules.map((rule) => (
        <li key={rule.id} className="cell-line">
          <div>
            <Link to={ruleUrl(rule.id)}>{rule.name}</Link>
            <div className="muted">
              <code>{describeMethod(rule)}</code> · {rule.isActive ? 'Active' : 'Disabled'}
            </div>
          </div>
          <span className="push time">{plural(rule.triggerCount, 'trigger')}</span>
        </li>
      ))}
    </ol>
  );
}
