import { randomToken } from '@guardianx/credentials';
import { BadRequestException } from '@nestjs/common';
import { hash, verify } from '@node-rs/argon2';
import { dictionary } from '@zxcvbn-ts/language-common';

// Keyboards differ in how they compose the same accented letter.
const normalised = (password: string) => password.normalize('NFKC');

/** The library's algorithm is argon2id; these are the costs that OWASP advises for it. */
export const hashPassword = (password: string): Promise<string> =>
  hash(normalised(password), { memoryCost: 19_456, timeCost: 2, parallelism: 1 });

const common = new Set([...dictionary['passwords-common'], 'guardianx']);

export const isCommon = (password: string): boolean =>
  common.has(normalised(password).toLowerCase());

export function hashNewPassword(password: string): Promise<string> {
  if (isCommon(password))
    throw new BadRequestException('This password is too common. Please choose another.');
  return hashPassword(password);
}

/** Checked where there is no password, so that the answer takes just as long. */
const decoyHash = hashPassword(randomToken());

export async function isPassword(password: string, known: string | undefined): Promise<boolean> {
  return (await verify(known ?? (await decoyHash), normalised(password))) && known !== undefined;
}
