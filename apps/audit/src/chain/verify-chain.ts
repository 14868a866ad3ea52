import type { AuditProblem, AuditVerification } from '@guardianx/contracts';
import type { ChainKey } from './chain-key';
import type { Head } from './head-store';

const mostProblems = 1000;

const wordings = {
  changed: 'was changed',
  inserted: 'was inserted: GuardianX did not write it under this secret',
  reordered: 'is out of its place in the chain',
};

function problem(kind: keyof typeof wordings, id: unknown): AuditProblem {
  const sequence = typeof id === 'number' && Number.isFinite(id) ? id : null;
  return { kind, sequence, message: `Entry ${String(id).slice(0, 100)} ${wordings[kind]}` };
}

const removal = (first: number, last: number): AuditProblem => ({
  kind: 'removed',
  sequence: first,
  message:
    first === last ? `Entry ${first} was removed` : `Entries ${first} to ${last} were removed`,
});

/** Walks the stored records once, in the order of their numbers, and holds none of them. */
export async function verifyChain(
  key: ChainKey,
  stored: AsyncIterable<{ _id: unknown }>,
  head: Head,
  start: number,
): Promise<AuditVerification> {
  const problems: AuditProblem[] = [];
  let [problemCount, checked, unchecked] = [0, 0, 0];
  const report = (found: AuditProblem) => {
    if (++problemCount <= mostProblems) problems.push(found);
  };

  let expected = start;
  /** The last genuine entry, and how many problems were known by then. */
  let last: (Head & { problems: number }) | undefined;

  for await (const document of stored) {
    const { _id: id } = document;
    const isNumbered = typeof id === 'number' && Number.isSafeInteger(id) && id >= 1;
    if (isNumbered && id < start) {
      unchecked++;
      continue;
    }
    checked++;
    const { verdict, record } = key.judge(document);
    if (!isNumbered || (verdict === 'false' && id > head.sequence)) {
      report(problem('inserted', id));
      continue;
    }

    if (last && record?.previous === last.hash) {
      // The chain never had the numbers in between, so whatever holds one was put there.
      for (const [index, found] of problems.slice(last.problems).entries()) {
        if (found.kind === 'changed')
          problems[last.problems + index] = problem('inserted', found.sequence);
      }
    } else {
      const gapEnd = record ? id - 1 : Math.min(id - 1, head.sequence);
      if (gapEnd >= expected) report(removal(expected, gapEnd));
      if (!record) report(problem(verdict === 'moved' ? 'reordered' : 'changed', id));
      // Two genuine neighbours that do not fit: one is from another chain under the same secret.
      else if (last?.sequence === id - 1) report(problem('changed', last.sequence));
    }
    if (record && id === head.sequence && record.hash !== head.hash) report(problem('changed', id));

    expected = id + 1;
    if (record) last = { sequence: id, hash: record.hash, problems: problems.length };
  }
  if (expected <= head.sequence) report(removal(expected, head.sequence));

  return { intact: problemCount === 0, checked, unchecked, head, problemCount, problems };
}
