import { Menu, MenuItem, PopoverNext } from '@blueprintjs/core';
import { CogIcon, LogOutIcon, UserIcon } from '@blueprintjs/icons';
import type { User } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useLinkClickHandler } from 'react-router-dom';
import { endSession } from '../../api/session';
import { capitalise } from '../../ui/format';
import { toast } from '../../ui/toast';
import { Avatar } from '../profile/avatar';
import { initials } from '../profile/initials';

function MenuLink({ to, ...item }: { to: string; icon: ReactElement; text: string }) {
  return <MenuItem {...item} href={to} onClick={useLinkClickHandler<HTMLElement>(to)} />;
}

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
        <MenuLink to="/profile" icon={<UserIcon />} text="Profile" />
        <MenuLink to="/security-settings" icon={<CogIcon />} text="Settings" />
        <MenuItem icon={<LogOutIcon />} text="Logout" onClick={() => logout.mutate()} />
      </Menu>
    </>
  );

  return (
    <PopoverNext content={content} placement="bottom-end" arrow={false} animation="minimal">
      <button type="button" className="avatar-button" aria-label={`User menu, ${initials(user)}`}>
        <Avatar user={user} />
      </button>
    </PopoverNext>
  );
}
