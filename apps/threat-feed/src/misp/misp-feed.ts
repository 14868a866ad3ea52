import { IntegrationError, VendorApi, type Refusal } from '@guardianx/collection';
import type { SettingsOf } from '@guardianx/contracts';
import { isObject, textAt } from '@guardianx/parsers';
import type { OutboundClient } from '@guardianx/platform';
import { answerBytes, ignoring } from '../feeds/calls';
import type { ReportVersion } from '../feeds/report-versions';

/** An event's id goes into a URL, so nothing else may pass for one. */
const uuid = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function explain({ status }: Refusal) {
  if (status !== 404) return undefined;
  const message = "There is no manifest.json at this URL. Use that of the feed's folder";
  return { kind: 'validation', message } as const;
}

/** Gives the reason where an entry of a manifest names no version of an event. */
export function readManifestEntry([id, summary]: [string, unknown]): ReportVersion | string {
  const version = Number(textAt(summary, 'timestamp'));
  if (!uuid.test(id)) return `The manifest lists ${id}, which is no UUID`;
  return Number.isFinite(version) ? { id, version } : `Event ${id} has no valid timestamp`;
}

/** A folder on a web server: `manifest.json`, and a file for each event beside it. */
export class MispFeed {
  private readonly api: VendorApi;

  constructor(outbound: OutboundClient, { url, apiKey }: SettingsOf<'misp'>) {
    this.api = new VendorApi(outbound, {
      base: url.replace(/(?:\/manifest\.json|\/)?$/, '/'),
      credentials: apiKey ? () => Promise.resolve({ authorization: apiKey }) : undefined,
      explain,
      answerBytes,
    });
  }

  /** Events that it lacks are withdrawn, so an answer that is no manifest must not pass for an empty one. */
  async manifest(signal: AbortSignal): Promise<Map<string, unknown>> {
    const { body } = await this.api.call('manifest.json', { signal });
    // PHP writes an empty object as a list.
    const entries = isObject(body) || Array.isArray(body) ? Object.entries(body) : undefined;
    if (entries?.length === 0 || entries?.some(([id]) => uuid.test(id))) return new Map(entries);
    throw new IntegrationError('validation', 'manifest.json is not the manifest of a MISP feed');
  }

  /** Undefined if there is no such file. */
  async event(id: string, signal: AbortSignal): Promise<unknown> {
    return (await this.api.call(`${id}.json`, { signal }).catch(ignoring(404, 410)))?.body;
  }
}
