import { describeProblems, messageOf } from '@guardianx/contracts';
import { archiveKindOf } from '@guardianx/detection';
import { decodeText } from '@guardianx/parsers';
import { z } from 'zod';
import { Refusal } from '../files/refusal';
import type { Catalogue } from './catalogue';

const text = z.string().max(500);

const objectSchema = z.object({
  type: text,
  id: text,
  name: text.default(''),
  revoked: z.boolean().optional(),
  x_mitre_deprecated: z.boolean().optional(),
  x_mitre_version: text.optional(),
  x_mitre_shortname: text.default(''),
  external_references: z
    .array(z.object({ source_name: z.string(), external_id: z.string().optional() }))
    .default([]),
  kill_chain_phases: z.array(z.object({ phase_name: text })).default([]),
  tactic_refs: z.array(text).max(100).default([]),
  relationship_type: text.optional(),
  source_ref: text.default(''),
  target_ref: text.default(''),
});
type StixObject = z.output<typeof objectSchema>;

const bundleSchema = z.object({ type: z.literal('bundle'), objects: z.array(objectSchema) });

const techniqueLimit = 10_000;

const notBundle = (cause: string) =>
  new Refusal(`This is not a STIX bundle: ${cause}. Use MITRE's enterprise-attack.json`);

function jsonIn(bytes: Uint8Array): unknown {
  if (archiveKindOf(bytes)) throw notBundle('it is an archive or a spreadsheet');
  const content = decodeText(bytes).trim();
  if (content === '') throw notBundle('the file is empty');
  if (content.startsWith('<'))
    throw notBundle('it is a web page or XML. On GitHub, download the raw file');
  if (!/^[{[]/.test(content)) throw notBundle('it is not JSON');
  try {
    return JSON.parse(content);
  } catch (error) {
    throw new Refusal(`This is not whole JSON, and may have been cut short: ${messageOf(error)}`);
  }
}

const layerSchema = z.object({ domain: z.string(), techniques: z.array(z.unknown()) });

function objectsIn(bytes: Uint8Array): StixObject[] {
  const json = jsonIn(bytes);
  if (layerSchema.safeParse(json).success) throw notBundle('it is a Navigator layer');
  if (!bundleSchema.pick({ type: true }).safeParse(json).success)
    throw notBundle('it is JSON, but has no "type": "bundle" at its top');
  const bundle = bundleSchema.safeParse(json);
  if (bundle.success) return bundle.data.objects;
  throw new Refusal(`This bundle cannot be read: ${describeProblems(bundle.error)}`);
}

const attackIdOf = (object?: StixObject) =>
  object?.external_references.find(({ source_name }) => source_name === 'mitre-attack')
    ?.external_id ?? '';

const isTechniqueId = (id: string) => /^T\d{4}(\.\d{3})?$/.test(id);
const isCurrent = ({ revoked, x_mitre_deprecated }: StixObject) => !revoked && !x_mitre_deprecated;

/** An id may have been replaced more than once. */
function replacedIn(objects: StixObject[], byId: Map<string, StixObject>): Catalogue['replaced'] {
  const next = new Map(
    objects
      .filter(({ relationship_type }) => relationship_type === 'revoked-by')
      .map(
        (link) =>
          [attackIdOf(byId.get(link.source_ref)), attackIdOf(byId.get(link.target_ref))] as const,
      )
      .filter((pair) => pair.every(isTechniqueId)),
  );
  return [...next].map(([id, first]) => {
    let successor = first;
    for (let hops = 0; hops < 10; hops++) successor = next.get(successor) ?? successor;
    return [id, successor];
  });
}

/** Reads MITRE's enterprise-attack.json, in STIX 2.0 or 2.1. */
export function readBundle(bytes: Uint8Array): Catalogue {
  const objects = objectsIn(bytes);
  const byId = new Map(objects.map((object) => [object.id, object]));
  const current = (type: string) => objects.filter((one) => one.type === type && isCurrent(one));

  const matrix = current('x-mitre-matrix').find((one) => attackIdOf(one) === 'enterprise-attack');
  if (!matrix)
    throw new Refusal('This bundle has no enterprise matrix. Use enterprise-attack.json');
  const tactics = matrix.tactic_refs
    .flatMap((ref) => byId.get(ref) ?? [])
    .map((one) => ({ id: attackIdOf(one), name: one.name, shortName: one.x_mitre_shortname }));
  if (tactics.some(({ shortName }) => shortName === 'defense-evasion'))
    throw new Refusal('This bundle still has Defense Evasion. Use that of ATT&CK 19 or later');

  const techniques = current('attack-pattern')
    .map((one) => ({
      id: attackIdOf(one),
      name: one.name,
      tactics: tactics
        .filter(({ shortName }) => one.kill_chain_phases.some((at) => at.phase_name === shortName))
        .map(({ id }) => id),
    }))
    .filter(({ id }) => isTechniqueId(id));
  if (techniques.length === 0 || techniques.length > techniqueLimit)
    throw new Refusal(
      `This bundle has ${techniques.length} techniques, not 1 to ${techniqueLimit}`,
    );

  const version = current('x-mitre-collection')[0]?.x_mitre_version ?? null;
  return { version, tactics, techniques, replaced: replacedIn(objects, byId) };
}
