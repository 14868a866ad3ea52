import type { SecurityEvent } from '@guardianx/contracts';
import type { FieldReader } from '../predicates/field';
import { Automaton } from './automaton';
import type { Expression } from './expression';
import { triggersOf } from './triggers';

/** A mark names a trigger, and in its low bits one of the trigger's clauses. */
const clauseBits = 3;

/** For an expression that is still in an index, and no longer wanted. */
export const noOwner = -1;

interface IndexedField {
  read: FieldReader;
  automaton: Automaton;
  /** A word's marks run up to the next word's first. */
  firstMark: Int32Array;
  marks: Int32Array;
}

interface FieldWords {
  read: FieldReader;
  marksByWord: Map<string, number[]>;
}

function indexField({ read, marksByWord }: FieldWords): IndexedField {
  const words = [...marksByWord.keys()].sort();
  const firstMark = new Int32Array(words.length + 1);
  const marks: number[] = [];
  words.forEach((word, index) => {
    for (const mark of marksByWord.get(word) ?? []) marks.push(mark);
    firstMark[index + 1] = marks.length;
  });
  return { read, automaton: new Automaton(words), firstMark, marks: Int32Array.from(marks) };
}

/** Tells which of many expressions an event may match, by the texts that each of them needs. */
export class LiteralIndex {
  private readonly fields: IndexedField[];
  /** The places of those that need no text. */
  private readonly always: number[] = [];
  /** For each trigger: its expression's place, and one bit for each of its clauses. */
  private readonly places: number[] = [];
  private readonly clauses: Uint8Array;
  /** The clauses that the present event has not yet met. */
  private readonly unmet: Uint8Array;
  private readonly touched: Int32Array;
  private touchedCount = 0;

  constructor(readonly expressions: readonly Expression[]) {
    const fields = new Map<string, FieldWords>();
    const clauses: number[] = [];
    for (const [at, expression] of expressions.entries()) {
      const triggers = triggersOf(expression);
      if (triggers.some((trigger) => trigger.length === 0)) {
        this.always.push(at);
        continue;
      }
      for (const trigger of triggers) {
        trigger.forEach((clause, place) => {
          const mark = (clauses.length << clauseBits) | place;
          for (const { field, words } of clause) {
            const known = fields.get(field.key) ?? { read: field.read, marksByWord: new Map() };
            fields.set(field.key, known);
            addMark(known, words, mark);
          }
        });
        this.places.push(at);
        clauses.push((1 << trigger.length) - 1);
      }
    }
    this.fields = [...fields.values()].map(indexField);
    this.clauses = Uint8Array.from(clauses);
    this.unmet = Uint8Array.from(clauses);
    this.touched = new Int32Array(clauses.length);
  }

  /** Adds the owner of every expression that the event matches, and a few more. One may come twice. */
  addCandidates(event: SecurityEvent, owners: Int32Array, candidates: number[]): void {
    for (const place of this.always) addOwner(owners[place] as number, candidates);
    for (const field of this.fields) {
      const value = field.read(event);
      if (value === undefined) continue;
      // One search of a joined list costs less than one for each value, and finds no less.
      this.search(field, Array.isArray(value) ? value.join('\n') : String(value));
    }
    const { touched, unmet, clauses, places } = this;
    while (this.touchedCount > 0) {
      const trigger = touched[--this.touchedCount] as number;
      if (unmet[trigger] === 0) addOwner(owners[places[trigger] as number] as number, candidates);
      unmet[trigger] = clauses[trigger] as number;
    }
  }

  private search(field: IndexedField, text: string): void {
    const { automaton, firstMark, marks } = field;
    const { unmet, clauses } = this;
    const count = automaton.search(text);
    for (let place = 0; place < count; place++) {
      const word = automaton.found[place] as number;
      const end = firstMark[word + 1] as number;
      for (let at = firstMark[word] as number; at < end; at++) {
        const mark = marks[at] as number;
        const trigger = mark >> clauseBits;
        const before = unmet[trigger] as number;
        const after = before & ~(1 << (mark & ((1 << clauseBits) - 1)));
        if (after === before) continue;
        if (before === clauses[trigger]) this.touched[this.touchedCount++] = trigger;
        unmet[trigger] = after;
      }
    }
  }
}

function addOwner(owner: number, candidates: number[]): void {
  if (owner !== noOwner) candidates.push(owner);
}

function addMark({ marksByWord }: FieldWords, words: string[], mark: number): void {
  for (const word of words) {
    const marks = marksByWord.get(word);
    if (!marks) marksByWord.set(word, [mark]);
    else if (marks.at(-1) !== mark) marks.push(mark);
  }
}
