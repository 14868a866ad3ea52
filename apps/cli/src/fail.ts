import { messageOf } from '@guardianx/contracts';

export async function reportError(error: unknown): Promise<void> {
  const { secretHider } = await import('@guardianx/platform/settings');
  console.error(`guardianx: ${secretHider(process.env)(messageOf(error))}`);
}

/** For a command whose connections would keep the process alive, half working. */
export async function exitWith(error: unknown): Promise<never> {
  await reportError(error);
  process.exit(1);
}
