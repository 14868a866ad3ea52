import type { ListedSession } from '@guardianx/contracts';
import type { ReactNode } from 'react';
import type { Column } from '../../ui/data-table';
import { Time } from '../../ui/time';
import { deviceName } from './device-name';

const methods = {
  password: 'Password',
  google: 'Google',
  github: 'GitHub',
  oidc: 'Company sign-on',
};

const timeColumn = (
  header: string,
  name: 'created_at' | 'refreshed_at',
): Column<ListedSession> => ({
  header,
  width: 160,
  labelled: true,
  cell: (session) => <Time value={session[name]} />,
});

export const sessionColumns = (
  revokeButton: (session: ListedSession) => ReactNode,
): Column<ListedSession>[] => [
  {
    header: 'Device',
    cell: ({ user_agent }) => (
      <span className="name two-lines" title={user_agent}>
        {deviceName(user_agent)}
      </span>
    ),
  },
  { header: 'IP address', width: 180, cell: ({ ip_address }) => <code>{ip_address}</code> },
  { header: 'Method', width: 140, cell: ({ method }) => methods[method] },
  timeColumn('Signed in', 'created_at'),
  timeColumn('Last active', 'refreshed_at'),
  {
    header: 'Actions',
    width: 120,
    align: 'end',
    cell: (session) =>
      session.current ? <span className="chip">This session</span> : revokeButton(session),
  },
];
