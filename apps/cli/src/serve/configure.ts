import { misspellingsIn, readConfig, ServiceLogger, type Config } from '@guardianx/platform';
import { Logger } from '@nestjs/common';

/** Reads the settings, and sets up the logs by them. */
export function configure(): Config {
  // First, since a misspelt name may be why a setting is missing.
  Logger.overrideLogger(new ServiceLogger('warn'));
  for (const warning of misspellingsIn(process.env).values()) Logger.warn(warning, 'Settings');
  const config = readConfig(process.env);
  Logger.overrideLogger(new ServiceLogger(config.logLevel));
  return config;
}
