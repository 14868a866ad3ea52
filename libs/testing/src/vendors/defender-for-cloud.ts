import { routes } from '@guardianx/contracts';
import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Client } from '../client';
import type { Call } from '../stand-in';
import { EntraTenant } from './entra-tenant';
import { sendJson, StandInVendor, type Published } from './stand-in-vendor';

export class DefenderForCloud extends StandInVendor {
  readonly name: string = 'Defender for Cloud';
  readonly tenant = new EntraTenant(this.secret);
  readonly settings = {
    kind: 'defender-for-cloud',
    ...this.tenant.settings,
    subscriptionId: randomUUID(),
  } as const;
  /** For each mark, the properties that differ from the usual alert's. */
  readonly changes = new Map<string, object>();
  hasRole = true;
  private readonly subscription = `/subscriptions/${this.settings.subscriptionId}`;

  serves({ url }: Call): boolean {
    const alerts = `${this.subscription}/providers/Microsoft.Security/alerts?api-version=2022-01-01`;
    return url.href.startsWith(`https://management.azure.com${alerts}`);
  }

  override takes(call: Call): boolean {
    return this.serves(call) || this.tenant.takes(call);
  }

  override expireTokens(): void {
    this.tenant.expireTokens();
  }

  answer(call: Call, response: ServerResponse): void {
    if (this.serves(call)) this.listAlerts(call, response);
    else this.tenant.answer(call, response);
  }

  private listAlerts(call: Call, response: ServerResponse): void {
    const refuse = (status: number, code: string) =>
      sendJson(response, status, { error: { code } });
    if (!this.tenant.admits(call)) {
      refuse(401, 'ExpiredAuthenticationToken');
      return;
    }
    if (!this.hasRole) {
      refuse(403, 'AuthorizationFailed');
      return;
    }
    const alerts = this.records.map((record) => this.alertOf(record));
    const { items, next } = this.pageOf(alerts, call.url.searchParams.get('$skiptoken'));
    sendJson(response, 200, { value: items, nextLink: this.linkTo(call, '$skiptoken', next) });
  }

  protected async create(app: Client): Promise<string> {
    const body = { ...this.settings, name: this.name, pollingInterval: 5 };
    return (await app.call(routes.createCloudAccount, { body })).id;
  }

  private alertOf({ mark, time }: Published) {
    const at = new Date(time).toISOString().replace('Z', '0000Z');
    const group = `${this.subscription}/resourceGroups/shop/providers`;
    return {
      id: `${group}/Microsoft.Security/locations/westeurope/alerts/${mark}`,
      name: mark,
      type: 'Microsoft.Security/Locations/alerts',
      properties: {
        systemAlertId: mark,
        alertType: 'VM_SshBruteForceFailed',
        alertDisplayName: 'Passwords were guessed over SSH',
        description: 'Many sign-ins to this machine failed.',
        severity: 'Medium',
        status: 'Active',
        startTimeUtc: at,
        endTimeUtc: at,
        timeGeneratedUtc: at,
        compromisedEntity: 'web-1',
        resourceIdentifiers: [
          {
            type: 'AzureResource',
            azureResourceId: `${group}/Microsoft.Compute/virtualMachines/web-1`,
          },
        ],
        remediationSteps: ['Close port 22 to the internet.', 'Allow keys only.'],
        ...this.changes.get(mark),
      },
    };
  }
}
