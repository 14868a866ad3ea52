import { describeProblems } from '@guardianx/contracts';
import type { z } from 'zod';
import { accountSettings, mailSettings } from './accounts';
import { featureSettings, networkSettings } from './features';
import { addressSettings, commandSettings, processSettings } from './process';
import { installationSettings, kafkaSettings } from './servers';

/** Every variable that the product reads, under the headings of the reference. */
export const settingGroups = {
  Installation: installationSettings,
  Kafka: kafkaSettings,
  'Logs, metrics and stopping': processSettings,
  Network: networkSettings,
  Features: featureSettings,
  Mail: mailSettings,
  Accounts: accountSettings,
  Addresses: addressSettings,
  Commands: commandSettings,
};

export const knownSettings = new Map(
  Object.values(settingGroups).flatMap(({ shape }) => Object.entries<z.ZodType>(shape)),
);

const allSettings = installationSettings
  .and(kafkaSettings)
  .and(processSettings)
  .and(networkSettings)
  .and(featureSettings)
  .and(mailSettings)
  .and(accountSettings)
  .and(addressSettings)
  .and(commandSettings);
export type Settings = z.infer<typeof allSettings>;

/**
 * Kubernetes gives a pod variables for every Service near it. One named `guardianx-auth` brings
 * `GUARDIANX_AUTH_SERVICE_HOST`, and even `GUARDIANX_AUTH_PORT=tcp://10.0.0.7:8081`.
 */
const isServiceLink = (name: string, value: string) =>
  /_SERVICE_(HOST|PORT(_\w+)?)$|_PORT_\d+_(TCP|UDP|SCTP)(_[A-Z]+)?$/.test(name) ||
  (name.endsWith('_PORT') && /^(tcp|udp|sctp):\/\//.test(value));

/** The variables that somebody meant to set. Deployment tools write an unset one as empty. */
export const givenIn = (environment: NodeJS.ProcessEnv): Record<string, string> =>
  Object.fromEntries(
    Object.entries(environment).flatMap(([name, value]) =>
      value && !isServiceLink(name, value) ? [[name, value]] : [],
    ),
  );

export function readSettings<T>(schema: z.ZodType<T>, environment: NodeJS.ProcessEnv): T {
  const parsed = schema.safeParse(givenIn(environment));
  if (!parsed.success) throw new Error(describeProblems(parsed.error));
  return parsed.data;
}

/** Checks all of them, whichever services are to run, so that a mistake shows at the first start. */
export const readAllSettings = (environment: NodeJS.ProcessEnv): Settings =>
  readSettings(allSettings, environment);
