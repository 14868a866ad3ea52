import { IntegrationsService } from '@guardianx/collection';
import {
  microsoft365Schema,
  office365Messages,
  type GraphProxyParams,
  type GraphProxyReply,
  type Integration,
} from '@guardianx/contracts';
import { BadRequestException, ConflictException, Injectable } from '@nestjs/common';

export type WhichTenant = GraphProxyParams<'removeCredentials'>;
type Credentials = GraphProxyParams<'saveCredentials'>;

/** The proxy's view of the integrations: by tenant, and with no secret. */
@Injectable()
export class SavedTenants {
  constructor(private readonly integrations: IntegrationsService) {}

  /** The only one, if none is named. */
  async find({ id, tenantId }: WhichTenant): Promise<Integration | undefined> {
    const [found, another] = (await this.integrations.all()).filter(
      (it) =>
        (id ?? it.id) === it.id && (tenantId ?? it.settings.tenantId) === it.settings.tenantId,
    );
    if (!another) return found;
    throw new BadRequestException(
      tenantId ? 'Several integrations have this tenant. Give its `id`' : 'Tenant ID is required',
    );
  }

  async save(given: Credentials): Promise<GraphProxyReply<'saveCredentials'>> {
    const { id, name } = await this.upsert(given);
    const localStorageConfig = {
      tenantId: given.tenantId,
      tenantName: name,
      clientId: given.clientId,
      lastSyncTime: new Date().toISOString(),
      isConfigured: true,
      isConnected: true,
    };
    return { success: true, message: office365Messages.connected, id, localStorageConfig };
  }

  /** One that is gone already is no failure, so that a browser can always forget it. */
  async remove(which: WhichTenant): Promise<GraphProxyReply<'removeCredentials'>> {
    const id = (await this.find(which))?.id;
    if (id) await this.integrations.remove(id);
    const message = office365Messages.disconnected;
    return { success: true, message, id, removeFromLocalStorage: true };
  }

  private async upsert({ tenantName = '', ...app }: Credentials): Promise<Integration> {
    const saved = (await this.integrations.all()).find(
      ({ settings }) => settings.tenantId === app.tenantId,
    );
    if (!saved) {
      const name = tenantName || app.tenantId;
      return this.integrations.create(
        microsoft365Schema.parse({ kind: 'microsoft-365', name, ...app }),
      );
    }
    if (saved.secretsSet.length > 0 && saved.settings.clientId !== app.clientId) {
      const message = `${saved.name} collects from this tenant with another app. Use its client ID`;
      throw new ConflictException(message);
    }
    return this.integrations.update(saved.id, { ...app, name: tenantName || saved.name });
  }
}
