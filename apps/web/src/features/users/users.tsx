import { Button } from '@blueprintjs/core';
import { PeopleIcon, PlusIcon } from '@blueprintjs/icons';
import { roles, routes, type ManagedUser } from '@guardianx/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { securityFreshness, useRoute } from '../../api/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { FilterSelect, SearchBox } from '../../ui/filters';
import { capitalise, plural } from '../../ui/format';
import { Pager } from '../../ui/pager';
import { EmptyState, Notice } from '../../ui/states';
import { Time } from '../../ui/time';
import { useUrlState } from '../../ui/url-state';
import { factorsOf, nameOf, statusLabels } from './describe-user';
import { InviteDialog } from './invite-dialog';
import { RoleDialog } from './role-dialog';
import { UserDrawer } from './user-drawer';

const statuses = Object.keys(statusLabels) as ManagedUser['status'][];
const awaitingApproval = { role: 'pending' } as const;

export function Users() {
  const url = useUrlState();
  const [inviting, setInviting] = useState(false);
  const [openedId, setOpenedId] = useState<string>();
  const [roleOf, setRoleOf] = useState<ManagedUser>();
  const filter = {
    q: url.text('q'),
    role: url.oneOf('role', roles),
    status: url.oneOf('status', statuses),
  };
  const list = useRoute(
    routes.listUsers,
    { query: { ...filter, page: url.page } },
    { ...securityFreshness, placeholderData: keepPreviousData },
  );
  const waiting = useRoute(routes.listUsers, { query: awaitingApproval }).data?.total ?? 0;
  const opened = list.data?.users.find(({ id }) => id === openedId);

  const columns: Column<ManagedUser>[] = [
    {
      header: 'User',
      cell: (user) => (
        <>
          <button type="button" className="cell-button" onClick={() => setOpenedId(user.id)}>
            <strong>{user.email}</strong>
          </button>
          <div className="muted">{nameOf(user)}</div>
        </>
      ),
    },
    { header: 'Role', width: 100, cell: ({ role }) => capitalise(role) },
    { header: 'Status', width: 120, cell: ({ status }) => statusLabels[status] },
    { header: 'Second factor', width: 140, labelled: true, cell: factorsOf },
    {
      header: 'Last sign-in',
      width: 160,
      labelled: true,
      cell: ({ last_sign_in_at: time }) => (time ? <Time value={time} /> : 'Never'),
    },
    {
      header: 'Actions',
      width: 130,
      align: 'end',
      cell(user) {
        const isPending = user.role === 'pending';
        return (
          <Button
            variant="minimal"
            size="small"
            intent={isPending ? 'primary' : 'none'}
            text={isPending ? 'Approve' : 'Change role'}
            aria-label={`${isPending ? 'Approve' : 'Change role of'} ${user.email}`}
            onClick={() => setRoleOf(user)}
          />
        );
      },
    },
  ];

  return (
    <div className="stack">
      {waiting > 0 && (
        <Notice
          tone="info"
          title={`${plural(waiting, 'user')} waiting for approval`}
          actions={
            <Button
              size="small"
              text="Show"
              onClick={() => url.filter({ ...awaitingApproval, status: undefined, q: undefined })}
            />
          }
        />
      )}
      <section className="panel" aria-label="Users">
        <div className="panel-bar">
          <SearchBox
            label="Search users"
            placeholder="Name or address"
            maxLength={254}
            value={filter.q}
            onSearch={(q) => url.filter({ q })}
          />
          <FilterSelect
            label="Filter by role"
            all="All roles"
            choices={roles}
            value={filter.role}
            onChange={(role) => url.filter({ role })}
          />
          <FilterSelect
            label="Filter by status"
            all="All statuses"
            choices={statuses}
            value={filter.status}
            onChange={(status) => url.filter({ status })}
          />
          <Button
            className="push"
            intent="primary"
            icon={<PlusIcon />}
            text="Invite user"
            onClick={() => setInviting(true)}
          />
        </div>
        <DataTable
          label="Users"
          columns={columns}
          query={list}
          rows={list.data?.users}
          failure="Failed to load users"
          skeletonRows={3}
          empty={<EmptyState icon={<PeopleIcon />} title="No users found" />}
          onOpen={({ id }) => setOpenedId(id)}
        />
        <Pager list={list.data} />
      </section>
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
      {roleOf && <RoleDialog user={roleOf} onClose={() => setRoleOf(undefined)} />}
      {opened && <UserDrawer user={opened} onClose={() => setOpenedId(undefined)} />}
    </div>
  );
}
