import { Menu, MenuItem, PopoverNext } from '@blueprintjs/core';
import { LogOutIcon } from '@blueprintjs/icons';
import type { User } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { endSession } from '../../api/session';
import { capitalise } from '../../ui/format';
import { toast } from '../../ui/toast';
import { initials } from './initials';

export function UserMenu({ user }: { user: User }) {
  const logout = useMutation({
    mutationFn: endSession,
    onSuccess() {
      toast.clear();
      toast.info('You have been successfully signed out.');
    },
    onError: (error) => toast.error('You are still signed in', error),
  });
  const { first_name: firstName, last_name: lastName } = user.user_metadata;

  const content = (
    <>
      <div className="user-card">
        <strong>{`${firstName} ${lastName}`}</strong>
        <span className="muted">{user.email}</span>
        <span className="chip">{capitalise(user.role)}</span>
      </div>
      <Menu>
        <MenuItem icon={<LogOutIcon />} text="Logout" onClick={() => logout.mutate()} />
      </Menu>
    </>
  );

  return (
    <PopoverNext content={content} placement="bottom-end" arrow={false} animation="minimal">
      <button type="button" className="avatar" aria-label={`User menu, ${initials(user)}`}>
        {initials(user)}
      </button>
    </PopoverNext>
  );
}
