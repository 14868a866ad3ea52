import { runGuardianx } from '@guardianx/testing';

/** One `service:role` for each role that arguments of `serve` name, or `service` where it has none. */
function partsIn(args: string[], table: Map<string, string[]>): string[] {
  return args.flatMap((argument) => {
    const [service = '', named] = argument.split(':');
    const roles = named?.split(',') ?? table.get(service) ?? [];
    return roles.length > 0 ? roles.map((role) => `${service}:${role}`) : [service];
  });
}

/** What the given arguments of `serve` run between them, and all that the command can run. */
export async function coverageOf(args: string[]): Promise<{ run: string[]; known: string[] }> {
  const { stdout } = await runGuardianx(['serve', '--help']);
  const rows = (stdout.split('Services:\n')[1] ?? '').split('\n\n')[0]?.split('\n') ?? [];
  const table = new Map(
    rows.map((row) => {
      const [service = '', roles] = row.split('roles: ');
      return [service.trim(), roles?.split(', ') ?? []];
    }),
  );
  return { run: partsIn(args, table).sort(), known: partsIn([...table.keys()], table).sort() };
}
