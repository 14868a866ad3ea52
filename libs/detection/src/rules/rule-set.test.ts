import { definitionOfSigma, keepDocument, RuleSet } from '..';
import { LiteralIndex } from '../matcher/literal-index';
import { parsed, ruleWith } from '../sigma/testing';

jest.mock('../matcher/literal-index', () => {
  const actual = jest.requireActual('../matcher/literal-index');
  return {
    ...actual,
    LiteralIndex: jest.fn((expressions) => new actual.LiteralIndex(expressions)),
  };
});

const rule = (id, word = id) =>
  definitionOfSigma(`id: ${id}\n${ruleWith(`{ f: ${word} }`, { product: 'okta' })}`);

test('a change to one rule indexes no other again', () => {
  const [first, ...others] = Array.from({ length: 100 }, (_, n) => rule(`r${n}`));
  let latest;
  function load(definitions) {
    LiteralIndex.mockClear();
    const next = new RuleSet(definitions);
    if (latest) next.succeed(latest);
    latest = next;
    const hits = next.idsMatching(parsed({ f: ['r0', 'r99', 'edited'] }, 'okta'));
    return {
      hits,
      indexed: LiteralIndex.mock.calls.flatMap(([expressions]) => expressions).length,
    };
  }
  function switched(isActive) {
    const definition = { ...first, isActive };
    keepDocument(first, definition);
    return definition;
  }

  expect(load([first, ...others])).toEqual({ hits: ['r0', 'r99'], indexed: 100 });
  expect(load([switched(false), ...others])).toEqual({ hits: ['r99'], indexed: 0 });
  expect(load([switched(true), ...others])).toEqual({ hits: ['r0', 'r99'], indexed: 0 });
  expect(load([rule('r0', 'other'), ...others])).toEqual({ hits: ['r99'], indexed: 1 });
  expect(load([rule('r0', 'edited'), ...others])).toEqual({ hits: ['r0', 'r99'], indexed: 1 });
  expect(load(others.slice(50))).toEqual({ hits: ['r99'], indexed: 49 });
});
