import type { ServerResponse } from 'node:http';
import { startStandIn, type Call, type StandIn } from '../stand-in';

export interface RelayedServer {
  takes(call: Call): boolean;
  answer(call: Call, response: ServerResponse): unknown;
}

export interface Relay extends StandIn {
  /** Add to it at any time. The first that takes a call answers it. */
  servers: RelayedServer[];
  /** Calls that no server took. */
  strays: Call[];
  /** Makes an instance send every outside call here, so that none can leave loopback. */
  env: Record<string, string>;
}

/** Stands in for the whole internet: servers see the real services' own URLs. */
export async function startRelay(servers: RelayedServer[] = []): Promise<Relay> {
  const strays: Call[] = [];
  const standIn = await startStandIn((call, response) => {
    const server = servers.find((it) => it.takes(call));
    if (server) return server.answer(call, response);
    strays.push(call);
    response.writeHead(502).end();
    return undefined;
  });
  const env = { GUARDIANX_OUTBOUND_RELAY: standIn.url, AWS_EC2_METADATA_DISABLED: 'true' };
  return { ...standIn, servers, strays, env };
}
