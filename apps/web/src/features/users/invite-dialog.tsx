import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { routes, type Body, type ManagedUser, type Role } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/call';
import { refetchUnder } from '../../api/queries';
import { CodeBlock } from '../../ui/code-block';
import { Field, useForm } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { ErrorPanel } from '../../ui/states';
import { RoleField } from './role-field';

interface InviteDialogProps {
  /** Whose invitation is renewed. */
  again?: ManagedUser;
  onClose: () => void;
}

export function InviteDialog({ again, onClose }: InviteDialogProps) {
  const [role, setRole] = useState<Role>(again?.role ?? 'viewer');
  const invite = useMutation({
    mutationFn: (body: Body<typeof routes.inviteUser>) => call(routes.inviteUser, { body }),
    onSuccess: () => void refetchUnder(routes.listUsers),
    // The link leaves memory with the dialog.
    gcTime: 0,
  });
  const { form, field } = useForm(routes.inviteUser.body, invite.mutate, { role });

  if (invite.data) {
    return (
      <Dialog isOpen title="Invitation created" canOutsideClickClose={false} onClose={onClose}>
        <DialogBody className="stack">
          <p>
            This link lets <strong>{invite.data.user.email}</strong> choose a password. It works
            once, for seven days. Where mail is set up, it has been sent too.
          </p>
          <CodeBlock label="invitation link" text={invite.data.link} />
        </DialogBody>
        <DialogFooter
          actions={<Button intent="primary" text="Done" autoFocus onClick={onClose} />}
        />
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Invite user"
      form={form}
      onClose={onClose}
      actions={<Button type="submit" intent="primary" text="Invite" loading={invite.isPending} />}
    >
      <Field
        {...field('email')}
        label="Email Address"
        type="email"
        autoComplete="off"
        autoFocus
        defaultValue={again?.email}
      />
      <RoleField value={role} onChange={setRole} />
      {invite.error && <ErrorPanel title="Failed to invite user" error={invite.error} />}
    </FormDialog>
  );
}
