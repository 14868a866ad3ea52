import type { Reading } from '../../../reading';
import { set } from '../../fields';
import { subject } from './security-names';
import { family, type Data, type Names, type Table } from './table';

const target: Names = {
  TargetUserName: 'user.target.name',
  TargetDomainName: 'user.target.domain',
  TargetSid: 'user.target.id',
};

/** A group's events call the group the target user. */
const group: Names = {
  TargetUserName: 'group.name',
  TargetDomainName: 'group.domain',
  TargetSid: 'group.id',
  MemberSid: 'user.target.id',
};

/** A member of a domain's group is `CN=Okonde\, Mira,OU=…`. One of a local group has only a SID. */
function readMember(data: Data, { fields }: Reading): void {
  const member = data.get('MemberName');
  const commonName = /^CN=((?:\\.|[^\\,]){1,256})/i.exec(member ?? '')?.[1];
  set(fields, 'user.target.name', commonName?.replace(/\\(.)/g, '$1') ?? member);
}

const renamed: Names = {
  OldTargetUserName: 'user.target.name',
  NewTargetUserName: 'user.changes.name',
};

export const accountEvents: Table = [
  ...family(
    { kind: 'iam', names: { ...subject, ...target }, about: ['user.target.name'] },
    {
      4720: ['user_created', 'creation', 'medium'],
      4722: ['user_enabled', 'change', 'low'],
      4723: ['password_changed', 'change', 'low'],
      4724: ['password_reset', 'change', 'medium'],
      4725: ['user_disabled', 'change', 'low'],
      4726: ['user_deleted', 'deletion', 'medium'],
      4738: ['user_changed', 'change', 'low'],
      4741: ['computer_created', 'creation', 'low'],
      4742: ['computer_changed', 'change'],
      4743: ['computer_deleted', 'deletion', 'low'],
      '4765 4766': ['sid_history_added', 'change', 'high'],
      4767: ['account_unlocked', 'change', 'low'],
      4781: ['user_renamed', 'change', 'low', renamed],
      4794: ['restore_mode_password_set', 'change', 'high'],
      4798: ['user_groups_listed', 'info'],
      '4704 4717': ['user_right_granted', 'change', 'medium'],
      '4705 4718': ['user_right_removed', 'change', 'low'],
    },
  ),
  ...family(
    // Here the target's domain is the computer that the wrong passwords came from.
    { kind: 'iam', names: subject, about: ['user.target.name'] },
    {
      4740: [
        'account_locked',
        'change',
        'medium',
        { ...target, TargetDomainName: 'source.domain' },
      ],
    },
  ),
  ...family(
    {
      kind: 'iam',
      names: { ...subject, ...group },
      about: ['group.name', 'user.target.name|user.target.id'],
      refine: readMember,
    },
    {
      '4727 4731 4744 4749 4754 4759': ['group_created', 'creation', 'low'],
      '4730 4734 4748 4753 4758 4763': ['group_deleted', 'deletion', 'low'],
      '4735 4737 4745 4750 4755 4760 4764': ['group_changed', 'change', 'low'],
      '4728 4732 4756': ['group_member_added', 'change', 'medium'],
      '4729 4733 4757': ['group_member_removed', 'change', 'low'],
      // A distribution group grants nothing.
      '4746 4751 4761': ['distribution_member_added', 'change'],
      '4747 4752 4762': ['distribution_member_removed', 'change'],
      4799: ['group_members_listed', 'info'],
    },
  ),
  ...family(
    { kind: 'iam', names: subject, about: ['ObjectDN', 'AttributeLDAPDisplayName', 'DomainName'] },
    {
      4662: ['directory_object_access', 'access'],
      '5136 5138 5139': ['directory_object_changed', 'change', 'low'],
      5137: ['directory_object_created', 'creation', 'low'],
      5141: ['directory_object_deleted', 'deletion', 'low'],
      4706: ['domain_trust_created', 'creation', 'high'],
      4707: ['domain_trust_removed', 'deletion', 'medium'],
      4716: ['domain_trust_changed', 'change', 'medium'],
      4713: ['kerberos_policy_changed', 'change', 'medium'],
      4739: ['domain_policy_changed', 'change', 'medium'],
      4886: ['certificate_requested', 'info', undefined, { Requester: 'user.account' }],
      4887: ['certificate_issued', 'creation', 'low', { Requester: 'user.account' }],
    },
  ),
];
