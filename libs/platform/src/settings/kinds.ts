import { messageOf } from '@guardianx/contracts';
import { z } from 'zod';

declare module 'zod' {
  interface GlobalMeta {
    /** For the reference: what holds while it is unset, where that is no plain value. */
    unset?: string;
    /** What is kept out of logs: the whole value, or the password in its URL. */
    secret?: 'value' | 'password';
  }
}

export const text = z.string().optional();
export const secretText = (description: string) => text.meta({ description, secret: 'value' });

export const between = (least: number, most: number) => {
  const error = `must be a number from ${least} to ${most}`;
  return z.coerce.number(error).min(least, error).max(most, error);
};
export const whole = (least: number, most: number) =>
  between(least, most).int('must be a whole number');
export const port = whole(1, 65535);

export const webUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** Codes and client secrets travel to these addresses. */
export const privateUrl = z
  .url({ protocol: /^https?$/, abort: true })
  .transform((written) => new URL(written))
  .refine((url) => url.protocol === 'https:' || isLoopback(url), 'must be https, or on loopback');

/** Text that `read` turns into something else, or refuses by throwing. */
export const readBy = <T>(read: (written: string) => T) =>
  z.string().transform((written, context) => {
    try {
      return read(written);
    } catch (error) {
      context.addIssue(messageOf(error));
      return z.NEVER;
    }
  });

/** A rule of a group of settings: each variable on the left is useless without the one on its right. */
export const needing =
  <Name extends string>(...pairs: [given: Name, needed: Name][]) =>
  (values: Partial<Record<NoInfer<Name>, unknown>>, context: z.RefinementCtx): void => {
    for (const [given, needed] of pairs)
      if (values[given] && !values[needed]) context.addIssue(`${given} needs ${needed}`);
  };
