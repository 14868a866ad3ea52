import { ruleDefinitionSchema } from '@guardianx/contracts';
import fc from 'fast-check';
import { readRules } from './read-rules';
import { readSwitches, writeRule } from './write-rules';

const readBack = (rules) => readRules(rules.map(writeRule).join('---\n')).rules.map(readSwitches);

it('writes native rules that read back the same, whatever their text', () => {
  const piece = fc.constantFrom(...'\n\r\t #:-"\'\\é{*', '---', '...', 'null', '1', 'no', 'a');
  const text = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join(''));
  const rule = fc.tuple(text, text, fc.boolean()).map(([value, runbook, isActive]) =>
    ruleDefinitionSchema.parse({
      name: 'A',
      isActive,
      requiredPatterns: [{ fieldName: 'message', operation: 'equals', value }],
      detectionLogic: { operator: 'FREQUENCY', threshold: 2 },
      runbook,
    }),
  );
  fc.assert(
    fc.property(rule, rule, (...rules) => void expect(readBack(rules)).toEqual(rules)),
    { seed: 1, numRuns: 300 },
  );
});

it("keeps a Sigma rule's comments and its switches", () => {
  const [rule] = readRules(`# Why
title: A # what
logsource: { product: linux }
detection: { words: [x], condition: words }
description: |
  Last.
`).rules;
  const rules = [
    { ...rule, isActive: false, silent: true },
    rule,
    { ...rule, isActive: true, silent: true },
  ];
  expect(writeRule(rule)).toMatch(/^# Why\ntitle: A # what\n/);
  expect(readBack(rules)).toEqual(rules);
});
