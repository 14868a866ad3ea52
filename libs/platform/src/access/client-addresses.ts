import { deriveKey, sameToken } from '@guardianx/credentials';
import { Injectable } from '@nestjs/common';
import ipaddr from 'ipaddr.js';
import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { Config } from '../config';
import type { AddressRanges } from '../outbound/address-policy';

const vouchingHeader = 'x-guardianx-client';

export const addressRefusal = (address: string): string => `Access from ${address} is not allowed`;

/** One spelling for each address. Some proxies add a port, and a dual-stack socket adds `::ffff:`. */
function plainAddress(written: string): string | undefined {
  const [, bracketed, withPort] = /^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/.exec(written) ?? [];
  const [text = ''] = (bracketed ?? withPort ?? written).split('%');
  return isIP(text) ? ipaddr.process(text).toString() : undefined;
}

/** Goes back through `X-Forwarded-For` for only as long as it is our own proxies that speak. */
export function addressBehind(peer: string, forwardedFor: string, proxies: AddressRanges): string {
  const hops = forwardedFor.split(',');
  let address = plainAddress(peer) ?? '';
  while (proxies.has(address)) {
    const earlier = plainAddress(hops.pop()?.trim() ?? '');
    if (earlier === undefined) break;
    address = earlier;
  }
  return address;
}

/** The gateway signs the address that it saw, so a service need not trust whoever can reach it. */
@Injectable()
export class ClientAddresses {
  private readonly key: Buffer;

  constructor(private readonly config: Config) {
    this.key = deriveKey(config.secret, 'client-address');
  }

  of(peer: string | undefined, headers: IncomingHttpHeaders): string {
    const vouched = String(headers[vouchingHeader] ?? '');
    const [address = ''] = vouched.split(' ');
    if (vouched !== '' && sameToken(vouched, this.signed(address))) return address;
    const forwardedFor = String(headers['x-forwarded-for'] ?? '');
    return addressBehind(peer ?? '', forwardedFor, this.config.trustedProxies);
  }

  vouchFor(address: string): Record<string, string> {
    return { [vouchingHeader]: this.signed(address) };
  }

  private signed(address: string): string {
    return `${address} ${createHmac('sha256', this.key).update(address).digest('base64url')}`;
  }
}
