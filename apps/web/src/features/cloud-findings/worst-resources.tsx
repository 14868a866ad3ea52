import { severities, type Reply, type routes, type Severity } from '@guardianx/contracts';
import { formatCount } from '../../ui/format';
import { severityColour } from '../../ui/tags';

/** The end of an ARN or an Azure resource id, which is the part that people know. */
export const shortResource = (resource: string): string =>
  resource.replace(/^arn:([^:]*:){4}|^\/subscriptions\/.*\/providers\/[^/]+\//i, '') || resource;

const totalOf = (counts: Record<Severity, number>) =>
  severities.reduce((sum, severity) => sum + counts[severity], 0);

interface Props {
  resources: Reply<typeof routes.summariseCloudFindings>['resources'];
  chosen: string | undefined;
  onChoose: (resource: string | undefined) => void;
}

export function WorstResources({ resources, chosen, onChoose }: Props) {
  const most = Math.max(...resources.map((it) => totalOf(it.severities)));
  return (
    <section className="panel worst-resources" aria-label="Worst resources">
      <div className="panel-bar">
        <h2>Worst resources</h2>
      </div>
      {resources.length === 0 && <p className="muted panel-note">None.</p>}
      {resources.map(({ resource, severities: counts }) => {
        const present = severities.filter((severity) => counts[severity] > 0);
        return (
          <button
            key={resource}
            type="button"
            title={`${resource}: ${present.map((it) => `${counts[it]} ${it}`).join(', ')}`}
            aria-pressed={resource === chosen}
            onClick={() => onChoose(resource === chosen ? undefined : resource)}
          >
            <span className="truncate">{shortResource(resource)}</span>
            <span className="muted">{formatCount(totalOf(counts))}</span>
            <span className="severity-bar">
              {present.map((it) => (
                <span
                  key={it}
                  style={{ width: `${(counts[it] / most) * 100}%`, background: severityColour(it) }}
                />
              ))}
            </span>
          </button>
        );
      })}
    </section>
  );
}
