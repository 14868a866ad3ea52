import { Tag, type Intent } from '@blueprintjs/core';
import type { AlertStatus } from '@guardianx/contracts';
import { capitalise } from '../../ui/format';

const intents: Record<AlertStatus, Intent> = {
  new: 'primary',
  investigating: 'warning',
  resolved: 'success',
  dismissed: 'none',
};

export function StatusTag({ status }: { status: AlertStatus }) {
  return (
    <Tag minimal intent={intents[status]}>
      {capitalise(status)}
    </Tag>
  );
}
