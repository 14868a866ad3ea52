import type { SiteContent } from '@guardianx/contracts';
import { WithContent } from '../site-content';
import './roadmap.css';

type Stage = SiteContent['roadmap'][number]['stage'];

const stages: Record<Stage, string> = { shipped: 'Shipped', next: 'Next', later: 'Later' };

/** The site and the console both show one. */
export function Roadmap({ of }: { of: 'roadmap' | 'technicalRoadmap' }) {
  return (
    <WithContent>
      {(content) => (
        <div className="roadmap">
          {Object.entries(stages)
            .filter(([stage]) => content[of].some((item) => item.stage === stage))
            .map(([stage, name]) => (
              <section key={stage} aria-label={name} data-stage={stage}>
                <h2>{name}</h2>
                {content[of]
                  .filter((item) => item.stage === stage)
                  .map(({ title, text }) => (
                    <p key={title}>
                      <strong>{title}</strong> <span className="muted">{text}</span>
                    </p>
                  ))}
              </section>
            ))}
        </div>
      )}
    </WithContent>
  );
}
