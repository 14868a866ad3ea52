import type { IntegrationFamily, IntegrationKind, IntegrationSettings } from '@guardianx/contracts';
import type { Connector, Stream } from '../connector';

/** The kinds of integration that one service runs. */
export class Family {
  constructor(
    readonly name: IntegrationFamily,
    private readonly connectors: Connector[],
  ) {}

  connectorOf(kind: IntegrationKind): Connector {
    const connector = this.connectors.find((it) => it.kind === kind);
    if (!connector) throw new Error(`This release cannot run an integration of the kind ${kind}`);
    return connector;
  }

  open(settings: IntegrationSettings): Stream[] {
    return this.connectorOf(settings.kind).open(settings);
  }
}
