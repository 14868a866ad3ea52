import type { GetFindingsCommandInput } from '@aws-sdk/client-securityhub';
import { IntegrationError, jsonOf, kindOfStatus, Pacer } from '@guardianx/collection';
import { limits, messageOf, type SettingsOf } from '@guardianx/contracts';
import { waitOf } from '@guardianx/parsers';
import { OutboundError, type OutboundClient, type OutboundReply } from '@guardianx/platform';
import { z } from 'zod';

interface SignedRequest {
  method: string;
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  headers: Record<string, string>;
  body: string | Uint8Array;
}

const pageSchema = z.object({ Findings: z.array(z.unknown()), NextToken: z.string().nullish() });

const advice: Partial<Record<string, string>> = {
  AccessDeniedException: 'The key needs the action securityhub:GetFindings',
  InvalidAccessException: 'Check that Security Hub is enabled in this region',
  UnrecognizedClientException: 'Check the access key ID, and the session token if there is one',
  InvalidSignatureException: "Check the secret access key, and this machine's clock",
  ExpiredTokenException: 'The temporary credentials have expired. Enter new ones',
};

function failureOf(error: unknown, reply: OutboundReply | undefined): OutboundError {
  if (error instanceof OutboundError) return error;
  if (!reply) return new IntegrationError('validation', messageOf(error));
  const { status, headers } = reply;
  const said = headers['content-type']?.includes('json') ? messageOf(error) : undefined;
  const parts = [`Security Hub answered ${status}`, said, advice[(error as Error).name]];
  return new IntegrationError(kindOfStatus(status), parts.filter(Boolean).join('. '));
}

/** The SDK signs each call and reads its errors. The call itself goes the way that all ours do. */
export class SecurityHubApi {
  private readonly pacer = new Pacer({ calls: 3, perMs: 1000 });

  constructor(
    private readonly settings: SettingsOf<'aws-security-hub'>,
    private readonly outbound: OutboundClient,
  ) {}

  async getFindings(
    input: GetFindingsCommandInput,
    signal: AbortSignal,
  ): Promise<z.infer<typeof pageSchema>> {
    // Most installations never call AWS, and need not load it.
    const sdk = await import('@aws-sdk/client-securityhub');
    const { region, endpoint, accessKeyId, secretAccessKey, sessionToken } = this.settings;
    let reply: OutboundReply | undefined;
    // The SDK drops the fields that it does not know, so the findings are read from this.
    let answer: unknown;
    const handle = async (request: SignedRequest) => {
      reply = await this.send(request, signal);
      if (reply.status < 300) answer = jsonOf(reply);
      const body = reply.status < 300 ? Buffer.from('{}') : reply.body;
      return { response: { statusCode: reply.status, headers: reply.headers, body } };
    };
    const client = new sdk.SecurityHubClient({
      // Left to itself, the SDK would ask the machine's metadata service for each of these three.
      credentials: { accessKeyId, secretAccessKey, sessionToken },
      region,
      defaultsMode: 'standard',
      endpoint,
      ignoreConfiguredEndpointUrls: true,
      retryMode: 'standard',
      maxAttempts: 3,
      requestHandler: { handle },
    });
    await client.send(new sdk.GetFindingsCommand(input)).catch((error: unknown) => {
      throw failureOf(error, reply);
    });
    return pageSchema.parse(answer);
  }

  private async send(request: SignedRequest, signal: AbortSignal): Promise<OutboundReply> {
    const { method, protocol, hostname, port, path, headers, body } = request;
    const url = new URL(`${protocol}//${hostname}${port ? `:${port}` : ''}${path}`);
    await this.pacer.turn(signal);
    const text = typeof body === 'string' ? body : new TextDecoder().decode(body);
    const reply = await this.outbound.call(url, {
      method,
      credentials: headers,
      body: text,
      // A page of 100 findings can hold 240 KB for each.
      limit: limits.expandedBytes,
      signal,
    });
    const retryAfterMs = waitOf(reply.headers['retry-after'] ?? '');
    if (reply.status < 300 || retryAfterMs === undefined) return reply;
    // Past the SDK, whose own retries would come sooner.
    throw new IntegrationError('network', `${url.host} has asked for a pause`, { retryAfterMs });
  }
}
