import { roles, type Role } from '@guardianx/contracts';
import { Argument, Command, Option } from 'commander';
import { addTargetOptions, type TargetOptions } from '../target/options';

const help = `
It signs with the installation's secret, so it works when no account does, and past any IP
restriction. Run it beside the data folder, or set GUARDIANX_SECRET and give --url.

Examples:
  guardianx admin reset-password me@example.com
  guardianx admin invite me@example.com --role admin`;

async function connect(options: TargetOptions) {
  const { Rescue } = await import('./rescue');
  return Rescue.connect(options);
}

export const adminCommand = new Command('admin')
  .description('Get back into an instance that has locked you out')
  .addHelpText('after', help);

const add = (name: string, description: string) =>
  addTargetOptions(adminCommand.command(name)).description(description);

add('list', 'List the users').action(async (options: TargetOptions) =>
  (await connect(options)).list(),
);

add('invite <email>', 'Print a link that makes a new account')
  .addOption(new Option('--role <role>', 'its role').choices(roles).makeOptionMandatory())
  .action(async (email: string, options: TargetOptions & { role: Role }) =>
    (await connect(options)).invite(email, options.role),
  );

add('reset-password <email>', 'Print a link that sets a new password').action(
  async (email: string, options: TargetOptions) => (await connect(options)).resetPassword(email),
);

add('remove-factors <email>', "Remove a user's second factors, and end their sessions").action(
  async (email: string, options: TargetOptions) => (await connect(options)).removeFactors(email),
);

add('set-role <email>', "Set a user's role")
  .addArgument(new Argument('<role>').choices(roles))
  .action(async (email: string, role: Role, options: TargetOptions) =>
    (await connect(options)).setRole(email, role),
  );

add('unlock', 'Forget all counted guesses').action(async (options: TargetOptions) =>
  (await connect(options)).unlock(),
);

add('clear-ip-restrictions', 'Let in every address').action(async (options: TargetOptions) =>
  (await connect(options)).clearIpRestrictions(),
);
