const object = (type: string, attackId: string, more: object) => ({
  type,
  id: `${type}--${attackId}`,
  external_references: [{ source_name: 'mitre-attack', external_id: attackId }],
  ...more,
});

const tactic = (id: string, name: string) =>
  object('x-mitre-tactic', id, { name, x_mitre_shortname: name.toLowerCase().replace(' ', '-') });

const technique = (id: string, name: string, phase: string, more = {}) =>
  object('attack-pattern', id, {
    name,
    kill_chain_phases: [{ kill_chain_name: 'mitre-attack', phase_name: phase }],
    ...more,
  });

/** A few objects in the shape of MITRE's enterprise-attack.json. */
export const attackBundle = {
  type: 'bundle',
  objects: [
    { type: 'x-mitre-collection', id: 'x-mitre-collection--1', x_mitre_version: '19.1' },
    tactic('TA0006', 'Credential Access'),
    tactic('TA0002', 'Execution'),
    object('x-mitre-matrix', 'enterprise-attack', {
      tactic_refs: ['x-mitre-tactic--TA0002', 'x-mitre-tactic--TA0006'],
    }),
    technique('T1110', 'Brute Force', 'credential-access'),
    technique('T1110.001', 'Password Guessing', 'credential-access'),
    technique('T1059', 'Command and Scripting Interpreter', 'execution'),
    technique('T1059.001', 'PowerShell', 'execution'),
    technique('T1106', 'Native API', 'execution'),
    technique('T1086', 'PowerShell', 'execution', { revoked: true }),
    technique('T1064', 'Scripting', 'execution', { x_mitre_deprecated: true }),
    {
      type: 'relationship',
      id: 'relationship--1',
      relationship_type: 'revoked-by',
      source_ref: 'attack-pattern--T1086',
      target_ref: 'attack-pattern--T1059.001',
    },
  ],
};
