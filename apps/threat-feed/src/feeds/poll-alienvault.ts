import type { IntegrationsService } from '@guardianx/collection';
import { alienVaultNotConfigured } from '@guardianx/contracts';
import { ConflictException } from '@nestjs/common';

export async function pollAlienVault(integrations: IntegrationsService): Promise<void> {
  const all = await integrations.all();
  const feeds = all.filter(({ kind }) => kind === 'otx' || kind === 'usm-anywhere');
  if (feeds.length === 0) throw new ConflictException(alienVaultNotConfigured);
  const active = feeds.filter(({ state }) => state !== 'paused');
  if (active.length === 0) throw new ConflictException('AlienVault is paused. Resume it first');
  for (const { id } of active) await integrations.requestSync(id);
}
