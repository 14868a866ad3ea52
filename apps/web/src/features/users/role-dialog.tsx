import { Button } from '@blueprintjs/core';
import { routes, type Body, type ManagedUser, type Role } from '@guardianx/contracts';
import { useState } from 'react';
import { call } from '../../api/call';
import { useUser } from '../../api/session';
import { useForm } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { Notice } from '../../ui/states';
import { RoleField } from './role-field';
import { useUserChange } from './use-user-change';

export function RoleDialog({ user, onClose }: { user: ManagedUser; onClose: () => void }) {
  const isApproval = user.role === 'pending';
  const isSelf = useUser()?.id === user.id;
  const [role, setRole] = useState<Role>(isApproval ? 'viewer' : user.role);
  const save = useUserChange(
    (body: Body<typeof routes.setUserRole>) =>
      call(routes.setUserRole, { params: { id: user.id }, body }).then(onClose),
    'User role updated successfully',
    'Failed to update user role',
  );
  const { form } = useForm(routes.setUserRole.body, save.mutate, { role });

  return (
    <FormDialog
      title={isApproval ? 'Approve user' : 'Change role'}
      form={form}
      onClose={onClose}
      actions={<Button type="submit" intent="primary" text="Save" loading={save.isPending} />}
    >
      <p className="name">{user.email}</p>
      <RoleField value={role} onChange={setRole} />
      {user.status === 'unconfirmed' && (
        <Notice tone="warning" title="This address is not confirmed.">
          Anyone could have typed it. Nobody can sign in with it until it is confirmed, by its link
          or by you: choose the address in the list.
        </Notice>
      )}
      {isSelf && role !== user.role && (
        <Notice tone="warning" title="This is your own account.">
          Only another administrator can undo this.
        </Notice>
      )}
    </FormDialog>
  );
}
