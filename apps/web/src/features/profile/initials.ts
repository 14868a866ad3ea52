import type { User } from '@guardianx/contracts';

const firstLetter = ([letter = '']: string) => letter;

export function initials({ email, user_metadata: name }: User): string {
  const fromName = firstLetter(name.first_name) + firstLetter(name.last_name);
  return (fromName || firstLetter(email) || 'U').toUpperCase();
}
