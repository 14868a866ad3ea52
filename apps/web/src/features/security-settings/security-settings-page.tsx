import type { Permission, User } from '@guardianx/contracts';
import type { ComponentType } from 'react';
import { useSearchParams } from 'react-router-dom';
import { useCan, useUser } from '../../api/session';
import { PageHeader } from '../../ui/layout';
import { TabView } from '../../ui/tab-view';
import { OwnSessions } from '../sessions/own-sessions';
import { Users } from '../users/users';
import { Factors } from './factors/factors';
import { IpRestrictions } from './ip-restrictions';
import { LinkedProviders } from './linked-providers';
import { Password } from './password';

interface Tab {
  id: string;
  title: string;
  permission?: Permission;
  View: ComponentType<{ user: User }>;
}

function WaysIn({ user }: { user: User }) {
  return (
    <div className="stack narrow-page">
      <Password user={user} />
      <LinkedProviders user={user} />
    </div>
  );
}

const firstTab: Tab = { id: 'sign-in', title: 'Sign-in', View: WaysIn };
const tabs: Tab[] = [
  firstTab,
  { id: 'mfa', title: 'MFA', View: Factors },
  { id: 'sessions', title: 'Sessions', View: OwnSessions },
  { id: 'roles', title: 'User Roles', permission: 'users:write', View: Users },
  { id: 'ip', title: 'IP Restrictions', permission: 'security:write', View: IpRestrictions },
];

export default function SecuritySettingsPage() {
  const [params, setParams] = useSearchParams();
  const user = useUser();
  const can = useCan();
  const allowed = tabs.filter(({ permission }) => !permission || can(permission));
  const selected = allowed.find(({ id }) => id === params.get('tab')) ?? firstTab;

  return (
    <>
      <PageHeader title="Security Settings" subtitle="How you sign in, and from where" />
      <TabView tabs={allowed} selected={selected.id} onSelect={(tab) => setParams({ tab })}>
        {user && <selected.View user={user} />}
      </TabView>
    </>
  );
}
