import { mean, setUser, type Meaning, type ProgramReader } from './meaning';

export const accountPrograms =
  'useradd userdel usermod groupadd groupdel groupmod gpasswd passwd chage chfn chsh'.split(' ');

const change = (action: string, type: string, severity: Meaning['severity']): Meaning => ({
  category: 'Access Control',
  severity,
  kind: 'iam',
  type,
  action,
  outcome: 'success',
});

export const passwordChanged = change('password_changed', 'change', 'low');
const memberAdded = change('group_member_added', 'change', 'medium');
const memberRemoved = change('group_member_removed', 'change', 'low');
const userChanged = change('user_changed', 'change', 'low');

/** Each change to a group is logged again for its shadow group. Those lines are left plain. */
const changes: [RegExp, Meaning][] = [
  [/^new user: name=(?<user>[^,]+),/, change('user_created', 'creation', 'medium')],
  [/^delete user [`'](?<user>[^']+)'$/, change('user_deleted', 'deletion', 'medium')],
  [/^new group: name=(?<group>[^,]+),/, change('group_created', 'creation', 'low')],
  [/^group '(?<group>[^']+)' removed$/, change('group_deleted', 'deletion', 'low')],
  [/^removed group [`'](?<group>[^']+)'/, change('group_deleted', 'deletion', 'low')],
  [/^add [`'](?<user>[^']+)' to group [`'](?<group>[^']+)'$/, memberAdded],
  [/^user (?<user>\S+) added by \S+ to group (?<group>\S+)$/, memberAdded],
  [/^delete [`'](?<user>[^']+)' from group [`'](?<group>[^']+)'$/, memberRemoved],
  [/^user (?<user>\S+) removed by \S+ from group (?<group>\S+)$/, memberRemoved],
  [/^change user [`'](?<user>[^']+)' password$/, passwordChanged],
  [/^password for [`'](?<user>[^']+)' changed by /, passwordChanged],
  [/^(?:changed?|lock|unlock) user (?:name )?[`'](?<user>[^']+)'/, userChanged],
  [/^changed password expiry for (?<user>\S+)$/, userChanged],
];

/** `user.name` is the account that was changed: these programs seldom say who ran them. */
export const readAccountChange: ProgramReader = (message, reading) => {
  for (const [shape, meaning] of changes) {
    const found = shape.exec(message)?.groups;
    if (!found) continue;
    setUser(reading, found.user);
    if (found.group) reading.fields['group.name'] = found.group;
    return mean(reading, meaning);
  }
  return false;
};
