import { routes } from '@guardianx/contracts';
import type { ServerResponse } from 'node:http';
import type { Client } from '../client';
import type { Call } from '../stand-in';
import { sendJson, StandInVendor, type Published } from './stand-in-vendor';

interface GetFindings {
  Filters?: { UpdatedAt: [{ Start: string; End: string }] };
  NextToken?: string;
}

export const awsFinding = ({ mark, time }: Omit<Published, 'addedAt'>, changes: object = {}) => ({
  SchemaVersion: '2018-10-08',
  Id: `arn:aws:securityhub:eu-west-1:111122223333:finding/${mark}`,
  ProductArn: 'arn:aws:securityhub:eu-west-1::product/aws/securityhub',
  GeneratorId: 'security-control/S3.2',
  AwsAccountId: '111122223333',
  Types: ['Software and Configuration Checks/Industry and Regulatory Standards'],
  CreatedAt: new Date(time).toISOString(),
  UpdatedAt: new Date(time).toISOString(),
  Severity: { Label: 'HIGH', Normalized: 70 },
  Title: 'A bucket can be read by anybody',
  Description: 'Its policy grants s3:GetObject to every principal.',
  Resources: [{ Type: 'AwsS3Bucket', Id: 'arn:aws:s3:::larch-reports' }],
  Workflow: { Status: 'NEW' },
  RecordState: 'ACTIVE',
  ...changes,
});

export class SecurityHub extends StandInVendor {
  readonly name: string = 'AWS Security Hub';
  override readonly givesLinks = false;
  /** For each mark, what differs from the usual finding. */
  readonly changes = new Map<string, object>();
  readonly settings = {
    kind: 'aws-security-hub',
    region: 'eu-west-1',
    accessKeyId: 'AKIAEXAMPLE',
    secretAccessKey: this.secret,
  } as const;

  serves({ url }: Call): boolean {
    return url.href === 'https://securityhub.eu-west-1.amazonaws.com/findings';
  }

  answer({ method, headers, body }: Call, response: ServerResponse): void {
    const scope = /^AWS4-HMAC-SHA256 Credential=AKIAEXAMPLE\/\d{8}\/eu-west-1\/securityhub\//;
    if (method !== 'POST' || !scope.test(headers.authorization ?? '')) {
      const type = { 'x-amzn-errortype': 'UnrecognizedClientException' };
      sendJson(response, 403, { message: 'The security token is invalid' }, type);
      return;
    }
    const { Filters, NextToken } = JSON.parse(body) as GetFindings;
    const { Start = '1970', End = '9999' } = Filters?.UpdatedAt[0] ?? {};
    const findings = this.records
      .map((record) => awsFinding(record, this.changes.get(record.mark)))
      .filter(({ UpdatedAt }) => UpdatedAt >= Start && UpdatedAt <= End)
      .sort((a, b) => a.UpdatedAt.localeCompare(b.UpdatedAt));
    const { items, next } = this.pageOf(findings, NextToken);
    sendJson(response, 200, { Findings: items, NextToken: next });
  }

  protected async create(app: Client): Promise<string> {
    const body = { ...this.settings, name: this.name, pollingInterval: 5 };
    return (await app.call(routes.createCloudAccount, { body })).id;
  }
}
