import type { LogSource } from '@guardianx/contracts';
import { joined, type Expression } from '../matcher/expression';
import { selectorOf, type Selector } from '../matcher/selector';
import { compileItem, type ItemContext } from './compile-item';
import type { ConditionNode } from './condition';
import type { Detection } from './detection';
import type { SigmaFilter, SigmaRule } from './document';
import { fieldsOf } from './log-sources/fields';
import { scopeOf } from './log-sources/kinds';
import { mostValues, tooManyValues, type Lists } from './placeholders';
import { at, quoted } from './sigma-error';

const mostCharacters = 4_000_000;

/** A search is compiled, and counted, each time that the condition uses it. */
export function compileDetection(
  { searches, condition }: Detection,
  logsource: LogSource,
  listOf: ItemContext['listOf'],
): Expression {
  let [valueCount, characters] = [0, 0];
  const context: ItemContext = {
    fieldOf: fieldsOf(logsource),
    listOf,
    isWindows: scopeOf(logsource)?.product === 'windows',
    count(values) {
      if ((valueCount += values.length) > mostValues) throw new Error(tooManyValues);
      for (const { length } of values) characters += length;
      if (characters > mostCharacters) throw new Error("a rule's values may hold up to 4 MB");
    },
  };

  function compile(node: ConditionNode): Expression {
    if (node.kind === 'NOT') return { kind: 'NOT', part: compile(node.part) };
    if (node.kind !== 'search') return joined(node.kind, node.parts.map(compile));
    const ways = (searches.get(node.name) ?? []).map((items) =>
      items.map((item) => at(item.path, () => compileItem(item, context))),
    );
    return joined(
      'OR',
      ways.map((parts) => joined('AND', parts)),
    );
  }
  return compile(condition);
}

/**
 * A filter's condition must hold as well as the rule's. Throws where a list is missing, holds what
 * its modifier cannot take, or makes the rule too large.
 */
export function selectorOfSigma(
  rule: SigmaRule,
  { filters, lists }: { filters: SigmaFilter[]; lists: Lists },
): Selector {
  const listOf = (name: string) => {
    const values = lists.get(name);
    if (!values) throw new Error(`the list ${quoted(name)} is not set`);
    return values;
  };
  const parts = [rule, ...filters].map(({ detection }) =>
    compileDetection(detection, rule.logsource, listOf),
  );
  return selectorOf(joined('AND', parts), rule.logsource);
}
