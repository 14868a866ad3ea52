import { Tag, type Intent } from '@blueprintjs/core';
import type { Integration } from '@guardianx/contracts';
import { capitalise } from '../../ui/format';
import { Ago } from '../../ui/time';

const intents: Record<Integration['state'], Intent> = {
  connecting: 'primary',
  connected: 'success',
  degraded: 'warning',
  failing: 'danger',
  paused: 'none',
};

export function StateTag({ state }: Pick<Integration, 'state'>) {
  return (
    <Tag minimal intent={intents[state]}>
      {capitalise(state)}
    </Tag>
  );
}

export function When({ time }: { time: string | null }) {
  if (time === null) return <span className="muted">Never</span>;
  return (
    <time dateTime={time} title={time}>
      <Ago time={Date.parse(time)} />
    </time>
  );
}
