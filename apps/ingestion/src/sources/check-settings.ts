import {
  messageOf,
  type CollectorSettings,
  type ListenerSettings,
  type SourceSettings,
} from '@guardianx/contracts';
import { extractorProblem } from '@guardianx/parsers';
import { AddressRanges, type OutboundClient } from '@guardianx/platform';
import { BadRequestException } from '@nestjs/common';
import { X509Certificate } from 'node:crypto';
import { createSecureContext } from 'node:tls';
import { tokenPlace } from '../collectors/source-request';
import { tlsOptionsOf } from '../syslog/syslog-server';

const secretParameter = /^(?:(?:api|access|auth)[-_]?(?:key|token)|token|secret|password)$/i;

const refuse = (field: string, reason: string) => new BadRequestException(`${field}: ${reason}`);

function attempt(field: string, check: () => unknown, reason?: string): void {
  try {
    check();
  } catch (error) {
    throw refuse(field, reason ?? messageOf(error));
  }
}

export function checkExtractors(extractors: string[] = []): void {
  extractors.forEach((pattern, index) => {
    const problem = extractorProblem(pattern);
    if (problem) throw refuse(`extractors.${index}`, problem);
  });
}

function checkListener(settings: ListenerSettings, privateKey: string | undefined): void {
  const { allowedSenders, protocol, certificate, clientCa } = settings;
  attempt('allowedSenders', () => new AddressRanges(allowedSenders));
  if (protocol !== 'tls') return;
  if (!certificate || !privateKey)
    throw refuse('protocol', 'TLS needs a certificate and its private key');

  const notPem = 'Not a certificate in PEM, which starts with -----BEGIN CERTIFICATE-----';
  attempt('certificate', () => new X509Certificate(certificate), notPem);
  if (clientCa) attempt('clientCa', () => new X509Certificate(clientCa), notPem);
  attempt(
    'privateKey',
    () => createSecureContext(tlsOptionsOf(settings, privateKey)),
    "Not the certificate's own key, in PEM and with no passphrase",
  );
}

function checkCollector(
  { url: text, polling }: CollectorSettings,
  token: string | undefined,
  outbound: OutboundClient,
): void {
  const url = URL.parse(text);
  const schemes = polling ? ['http:', 'https:'] : ['http:', 'https:', 'ws:', 'wss:'];
  if (!url || !schemes.includes(url.protocol)) {
    throw refuse('url', `It must start with ${schemes.map((name) => `${name}//`).join(' or ')}`);
  }
  attempt('url', () => outbound.check(url));
  const [exposed] =
    [...url.searchParams].find(
      ([name, value]) => secretParameter.test(name) && value !== tokenPlace,
    ) ?? [];
  if (exposed)
    throw refuse(
      'url',
      `It is shown to all who see sources. Write ${exposed}=${tokenPlace}, and give the secret as the token`,
    );
  if (url.host.includes(tokenPlace))
    throw refuse('url', `${tokenPlace} cannot be part of the host`);
  if (text.includes(tokenPlace) && !token) throw refuse('url', `${tokenPlace} needs a token`);
}

/** Refuses, with the field and the reason, settings that have the right shape and cannot work. */
export function checkSettings(
  settings: SourceSettings,
  secret: string | undefined,
  outbound: OutboundClient,
): void {
  checkExtractors(settings.extractors);
  if ('url' in settings) checkCollector(settings, secret, outbound);
  else if (settings.type === 'syslog') checkListener(settings, secret);
}
