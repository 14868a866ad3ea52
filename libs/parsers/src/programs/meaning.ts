import type { Severity } from '@guardianx/contracts';
import type { Reading } from '../reading';

/** What a message stands for. All but `category` and `severity` are ECS `event.*` fields. */
export interface Meaning {
  category: string;
  severity: Severity;
  kind: 'authentication' | 'session' | 'process' | 'iam' | 'network';
  /**
   * One attempt to sign in is often logged several times over. Only one of its lines is `start`
   * and the others are `info`, so that a rule can count attempts.
   */
  type: string;
  action: string;
  outcome?: 'success' | 'failure';
}

/** Adds what it understands of a program's message, and answers whether it understood it. */
export type ProgramReader = (message: string, reading: Reading) => boolean;

export function mean(reading: Reading, meaning: Meaning): true {
  const { fields } = reading;
  reading.category = meaning.category;
  reading.severity = meaning.severity;
  fields['event.category'] = meaning.kind;
  fields['event.type'] = meaning.type;
  fields['event.action'] = meaning.action;
  if (meaning.outcome) fields['event.outcome'] = meaning.outcome;
  return true;
}

export function authentication(
  action: string,
  type: 'start' | 'info',
  outcome: 'success' | 'failure',
  severity: Severity,
): Meaning {
  return { category: 'Authentication', severity, kind: 'authentication', type, action, outcome };
}

export function setUser({ fields }: Reading, name: string | undefined): void {
  if (name) fields['user.name'] = name;
}

/** For su and sudo: `user.name` is who acts, and `user.effective.name` whom they act as. */
export function setUsers(reading: Reading, actor: string | undefined, target: string | undefined) {
  setUser(reading, actor);
  if (target) reading.fields['user.effective.name'] = target;
}
