import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parseRecord } from '../../parse-log';
import { compare, quantities } from './compare';

// AGREEMENT=table prints the figures. AGREEMENT=all, or a kind's name, adds the disagreements.
const asked = process.env.AGREEMENT;
const folder = '../shared/data/formats';

/** The format, or the `event.dataset`, that each kind of sample must be recognised as. */
const kinds = {
  'aws-cloudtrail': ['aws.cloudtrail', 'aws.cloudtrail_digest'],
  'aws-securityhub': ['aws.securityhub'],
  'azure-activity': ['azure.activity'],
  cef: ['cef'],
  'defender-endpoint-alerts': ['defender.endpoint_alert'],
  'defender-for-cloud': ['defender.cloud_alert'],
  'entra-diagnostic': ['entra.audit', 'entra.sign_in', 'azure.resource_log'],
  'graph-alerts-v1': ['defender.graph_alert'],
  'graph-alerts-v2': ['defender.graph_alert'],
  'graph-directory-audits': ['entra.audit'],
  'graph-sign-ins': ['entra.sign_in'],
  leef: ['leef'],
  office365: ['office365.activity'],
  'sshd-auth': ['syslog'],
  syslog: ['syslog'],
  'windows-json': ['windows.event'],
  'windows-xml': ['windows.event'],
};

/** Publishers made these by editing a copy of another sample, and kept its id and its time. */
const editedCopies = [
  'aws-cloudtrail/sekoia:6',
  'graph-directory-audits/graph-docs:2',
  'office365/beats:135',
  // One stub, with each spelling of an address.
  ...Array.from({ length: 14 }, (_, index) => `office365/beats:${236 + index}`),
];

function read(kind, publisher, { input, expected }, line) {
  // Sekoia's sshd samples are bodies with no header, and Beats ran in a zone two hours west of UTC.
  const isBody = kind === 'sshd-auth' && publisher === 'sekoia' && !input.includes(' sshd[');
  const timezone = expected?.['event.timezone'] === '-02:00' ? 'Etc/GMT+2' : 'UTC';
  const { event, identity } = parseRecord(
    isBody ? `Mar 14 09:26:53 elm sshd[1]: ${input.trimStart()}` : input,
    'id',
    {
      source: kind,
      sourceType: 'siem-generic',
      format: 'auto',
      timezone,
      receivedAt: Date.parse('2026-06-01T12:00:00Z'),
      metadata: {},
    },
  );
  const name = `${kind}/${publisher}:${line}`;
  return { kind, name, input, event, identity, comparisons: compare(expected ?? {}, event) };
}

const readKind = (kind) =>
  readdirSync(`${folder}/${kind}`).flatMap((file) =>
    readFileSync(`${folder}/${kind}/${file}`, 'utf8')
      .trim()
      .split('\n')
      .map((line, index) => read(kind, file.replace('.jsonl', ''), JSON.parse(line), index + 1)),
  );

function score(samples, quantity) {
  const all = samples
    .flatMap((sample) => sample.comparisons)
    .filter((each) => !quantity || each.quantity === quantity);
  const agreed = all.filter((each) => each.agrees).length;
  return { agreed, total: all.length, share: agreed / all.length };
}

function row(name, samples) {
  const cells = [...quantities, undefined].map((quantity) => score(samples, quantity));
  const counts = cells.map(({ agreed, total }) => (total ? `${agreed}/${total}` : ''));
  const { share } = cells.at(-1);
  return [name, samples.length, ...counts, share >= 0 ? `${(100 * share).toFixed(1)}%` : ''];
}

function report(samples) {
  const ofKind = (kind) => samples.filter((each) => each.kind === kind);
  const rows = [
    ['Kind', 'Samples', ...quantities, 'all', 'share'],
    ...Object.keys(kinds).map((kind) => row(kind, ofKind(kind))),
    row('all', samples),
  ];
  const table = rows.map((cells) =>
    cells.map((cell, index) => (index ? String(cell).padStart(10) : cell.padEnd(25))).join(''),
  );
  const disagreements = (asked === 'all' ? samples : ofKind(asked)).flatMap((sample) =>
    sample.comparisons
      .filter((each) => !each.agrees)
      .map(({ name, theirs, ours }) => `${sample.name} ${name}: ${theirs}, ours [${ours}]`),
  );
  const asTarget = samples.flatMap((sample) => sample.comparisons).filter((each) => each.asTarget);
  const note = `${asTarget.length} of the users agree only as the account that was acted on`;
  process.stdout.write(`${[...disagreements, ...table, note].join('\n')}\n`);
}

const present = existsSync(folder);
if (!present) process.stdout.write(`The agreement measure was skipped: there is no ${folder}\n`);

(present ? describe : describe.skip)("other parsers' samples", () => {
  const samples = present ? Object.keys(kinds).flatMap(readKind) : [];
  if (asked && present) report(samples);

  test('every kind that is a log is measured', () => {
    const logs = readdirSync(folder).filter((kind) => !kind.startsWith('otx-'));
    expect(logs.toSorted()).toEqual(Object.keys(kinds).toSorted());
  });

  test('every sample is recognised', () => {
    const isKnown = ({ kind, event }) =>
      kinds[kind].includes(event.format) || kinds[kind].includes(event.fields['event.dataset']);
    expect(samples.filter((sample) => !isKnown(sample)).map(({ name }) => name)).toEqual([]);
  });

  test('we agree on 95% of the values or more', () => {
    expect(score(samples).share).toBeGreaterThanOrEqual(0.95);
  });

  test('different records have different identities', () => {
    const named = samples.filter(({ identity }) => identity);
    const first = new Map(named.toReversed().map((sample) => [sample.identity, sample]));
    const clashes = named.filter(
      ({ identity, input }) =>
        !isDeepStrictEqual(JSON.parse(input), JSON.parse(first.get(identity).input)),
    );
    expect(named.length).toBeGreaterThan(400);
    expect(clashes.map(({ name }) => name).filter((name) => !editedCopies.includes(name))).toEqual(
      [],
    );
  });
});
