import { Button } from '@blueprintjs/core';
import { FeedIcon, RefreshIcon, SearchIcon } from '@blueprintjs/icons';
import {
  alienVaultNotConfigured,
  integrationKinds,
  routes,
  severities,
} from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call } from '../../api/call';
import { useCan } from '../../api/session';
import { FilterSelect, SearchBox } from '../../ui/filters';
import { LinkButton } from '../../ui/link-button';
import { EmptyState, Loading, Notice } from '../../ui/states';
import { toast } from '../../ui/toast';
import { useUrlState } from '../../ui/url-state';
import { ProblemText, toastFailure } from '../integrations/problems';
import { useIntegrationList } from '../integrations/use-integration-list';
import { feedsUrl } from './links';

type Kind = 'otx' | 'usm-anywhere';
const nouns = { otx: 'pulses', 'usm-anywhere': 'alarms' };

/** The filters that pulses and alarms share. */
export function useFeedFilter() {
  const url = useUrlState();
  const severity = url.oneOf('severity', severities);
  return { url, filter: { q: url.text('q'), severity, feedId: url.text('feed') } };
}

interface BarProps {
  kind: Kind;
  placeholder: string;
  /** More filters. */
  children?: ReactNode;
}

export function FilterBar({ kind, placeholder, children }: BarProps) {
  const { url, filter } = useFeedFilter();
  const { integrations: feeds = [] } = useIntegrationList([kind]);
  return (
    <>
      <div className="panel-bar">
        <SearchBox
          label={`Search ${nouns[kind]}`}
          placeholder={placeholder}
          maxLength={200}
          value={filter.q}
          onSearch={(q) => url.filter({ q })}
        />
        <FilterSelect
          label="Severity"
          all="All severities"
          choices={severities}
          value={filter.severity}
          onChange={(severity) => url.filter({ severity })}
        />
        {children}
        {(feeds.length > 1 || filter.feedId) && (
          <FilterSelect
            label="Feed"
            all="All feeds"
            choices={feeds.map(({ id }) => id)}
            labels={Object.fromEntries(feeds.map(({ id, name }) => [id, name]))}
            value={filter.feedId}
            onChange={(feed) => url.filter({ feed })}
          />
        )}
        <PollButton />
      </div>
      {feeds.map(({ id, name, state, streams }) => {
        const problem = streams.find((stream) => stream.problem)?.problem;
        if (!problem || state === 'paused') return null;
        return (
          <Notice key={id} tone="warning" title={`${name} may be out of date.`}>
            <ProblemText problem={problem} />
          </Notice>
        );
      })}
    </>
  );
}

function PollButton() {
  const poll = useMutation({
    mutationFn: () => call(routes.pollAlienVault),
    onSuccess: () => toast.success('AlienVault is being polled'),
    onError: (error) => toastFailure('Failed to poll', error),
  });
  if (!useCan()('sources:write')) return null;
  return (
    <Button
      className="push"
      icon={<RefreshIcon />}
      text="Poll now"
      loading={poll.isPending}
      onClick={() => poll.mutate()}
    />
  );
}

/** Says why a list of pulses or alarms is empty, and what to do about it. */
export function NothingFrom({ kind, isFiltered }: { kind: Kind; isFiltered: boolean }) {
  const url = useUrlState();
  const canConnect = useCan()('sources:write');
  const { query, integrations: feeds } = useIntegrationList([kind]);
  const [noun, { label }] = [nouns[kind], integrationKinds[kind]];

  if (query.isPending) return <Loading />;
  if (feeds?.length === 0) {
    const connect = <LinkButton text={`Connect ${label}`} to={`${feedsUrl}?add=${kind}`} />;
    return (
      <EmptyState
        icon={<FeedIcon />}
        title={alienVaultNotConfigured}
        actions={canConnect && connect}
      >
        The {noun} come from {label}.{!canConnect && ' An administrator can connect it.'}
      </EmptyState>
    );
  }
  if (isFiltered) {
    const clear = () => url.filter({ q: '', severity: '', status: '', feed: '' });
    const actions = <Button text="Clear filters" onClick={clear} />;
    return <EmptyState icon={<SearchIcon />} title={`No ${noun} match`} actions={actions} />;
  }
  return (
    <EmptyState icon={<FeedIcon />} title={`No ${noun} yet`}>
      {feeds?.some(({ lastSync }) => lastSync)
        ? `${label} had none when it was last asked.`
        : 'The first sync has not finished.'}
    </EmptyState>
  );
}
