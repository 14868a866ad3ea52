import { Radio, RadioGroup } from '@blueprintjs/core';
import { roles, type Role } from '@guardianx/contracts';
import { capitalise } from '../../ui/format';

const abilities: Record<Role, string> = {
  admin: 'Everything, including sources, users and the audit log',
  analyst: 'Triages alerts, writes rules and sends logs',
  viewer: 'Reads events, alerts and rules',
  pending: 'Sees no security data',
};

export function RoleField({ value, onChange }: { value: Role; onChange: (role: Role) => void }) {
  return (
    <RadioGroup
      name="role"
      label="Role"
      selectedValue={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value as Role)}
    >
      {roles.map((role) => (
        <Radio key={role} value={role}>
          <strong>{capitalise(role)}</strong> <span className="muted">{abilities[role]}</span>
        </Radio>
      ))}
    </RadioGroup>
  );
}
