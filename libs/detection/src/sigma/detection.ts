import { parseCondition, type ConditionNode } from './condition';
import { treatmentOf, type Treatment } from './modifiers';
import { special } from './pattern';
import { at, quoted, SigmaError, type Path } from './sigma-error';
import { isMap } from './yaml';

/** One line of a search. */
export interface Item {
  /** The field's; empty for keywords. */
  name: string;
  treatment: Treatment;
  /** As written. */
  values: (string | null)[];
  path: Path;
}

/** Matches when all the items of any one of its lists do. */
export type Search = Item[][];

export interface Detection {
  searches: Map<string, Search>;
  condition: ConditionNode;
}

const mostSearches = 1000;
/** A search that the condition uses twice is tested twice. */
const mostUses = 2000;

function parseItem(key: string, given: unknown, path: Path): Item {
  return at(path, () => {
    const [name = '', ...modifiers] = key.split('|');
    if (name !== name.trim()) throw new Error(`${quoted(name)} begins or ends with a space`);
    const treatment = treatmentOf(modifiers);
    const values: unknown[] = Array.isArray(given) ? given : [given];
    if (values.length === 0) throw new Error('the list is empty');
    if (!values.every((value) => typeof value === 'string' || value === null)) {
      throw new Error('a value must be a text, a number or null. Join nested names with dots');
    }
    if (values.includes(null) && (name === '' || treatment.steps[0] || treatment.type !== 'text')) {
      throw new Error('a value is missing. One that begins with # needs quotes');
    }
    if (values.some((value) => value !== null && special.test(value))) {
      throw new Error('a value holds one of the noncharacters U+FDD0 to U+FDD2');
    }
    if (name === '' && (treatment.type === 'field' || treatment.type === 'existence')) {
      throw new Error('this modifier needs the name of a field');
    }
    return { name, treatment, values, path };
  });
}

/** Without an ordinary space after its colon, YAML takes a field and its value for one text. */
const runTogether = /^[\w.-]+(?:(?:\|[a-z\d]+)+:|:\u00A0)/;

function parseSearch(given: unknown, path: Path): Search {
  const entries: unknown[] = Array.isArray(given) ? given : [given];
  if (given === null || entries.length === 0) throw new Error('the search is empty');
  const keywords = entries.filter((entry) => !isMap(entry));
  const slip = keywords.find((it): it is string => typeof it === 'string' && runTogether.test(it));
  if (slip) throw new Error(`${quoted(slip)} needs an ordinary space after its colon`);
  const search: Search = keywords.length > 0 ? [[parseItem('', keywords, path)]] : [];
  entries.forEach((entry, place) => {
    if (!isMap(entry)) return;
    const base = entry === given ? path : [...path, place];
    const items = Object.entries(entry).map(([key, value]) =>
      parseItem(key, value, [...base, key]),
    );
    if (items.length === 0) throw new Error('the search is empty');
    search.push(items);
  });
  return search;
}

/** The searches and the condition under a rule's `detection`, or a filter's `filter`. */
export function parseDetection(given: unknown, key: string): Detection {
  if (!isMap(given)) throw new SigmaError(`${key} must hold searches and a condition`, [key]);
  // `timeframe` is left over in rules that once had an aggregation.
  const { condition: written, timeframe, ...named } = given;
  const entries = Object.entries(named);
  if (entries.length > mostSearches) {
    throw new SigmaError(`a rule may have up to ${mostSearches} searches`, [key]);
  }
  const searches = new Map(
    entries.map(([name, value]) => [name, at([key, name], () => parseSearch(value, [key, name]))]),
  );

  const holder = entries.find(([, value]) => isMap(value) && 'condition' in value)?.[0];
  if (written === undefined && holder !== undefined) {
    const reason = `"condition" is inside the search ${quoted(holder)}: indent it less`;
    throw new SigmaError(reason, [key, holder, 'condition']);
  }
  const texts = [written].flat();
  if (texts.length === 0 || !texts.every((text) => typeof text === 'string')) {
    throw new SigmaError(`${key} needs a condition: a text, or a list of texts`, [
      key,
      'condition',
    ]);
  }
  const names = new Set(searches.keys());
  let uses = 0;
  const count = (more: number) => {
    if ((uses += more) > mostUses) throw new Error(`it may use searches up to ${mostUses} times`);
  };
  const parts = at([key, 'condition'], () => texts.map((it) => parseCondition(it, names, count)));
  return { searches, condition: { kind: 'OR', parts } };
}

export const itemsOf = ({ searches }: Detection): Item[] => [...searches.values()].flat(2);
