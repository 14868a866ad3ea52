import { integrationKinds, type Integration } from '@guardianx/contracts';
import { termFor } from '@guardianx/detection/search';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useCan } from '../../api/session';
import { useUrlState } from '../../ui/url-state';
import { searchUrl } from '../search/search-state';
import { IntegrationActions } from './integration-actions';
import { StateTag } from './state-tag';
import { StreamTable } from './stream-table';

interface CardProps {
  integration: Integration;
  /** In place of the Delete button. */
  removal?: ReactNode;
  children?: ReactNode;
}

export function IntegrationCard({ integration, removal, children }: CardProps) {
  const url = useUrlState();
  const canChange = useCan()('sources:write');
  const { id, kind, name, state, settings } = integration;
  const { label, fixed, family } = integrationKinds[kind];
  const whose = fixed.flatMap((setting) => (settings[setting] as string | undefined) ?? []);
  const hasEvents = family !== 'feeds' || kind === 'usm-anywhere';
  const q = termFor('metadata.integration', name);

  return (
    <article className="panel integration-card" aria-label={name}>
      <div className="panel-bar">
        <div className="integration-title">
          <div className="row">
            <h2>{name}</h2>
            <StateTag state={state} />
          </div>
          <p className="muted">{[label, ...whose].join(' · ')}</p>
        </div>
        <div className="row push">
          {hasEvents && (
            <Link to={searchUrl({ q, range: '7d' })} aria-label={`Events of ${name}`}>
              Events
            </Link>
          )}
          {canChange && (
            <IntegrationActions
              {...{ integration, removal }}
              onEdit={() => url.set({ edit: id })}
            />
          )}
        </div>
      </div>
      <StreamTable integration={integration} />
      {children}
    </article>
  );
}
