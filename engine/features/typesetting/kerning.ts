import type { FontMetrics, KerningTable } from '../../assets/text/metrics';

type Lookups = NonNullable<FontMetrics['kerning']>;

/** Past this many, a font forgets the pairs that it has looked up. */
const MAX_PAIRS = 50_000;

interface IndexedTable {
  classOf: Map<string, number>;
  /** By first character, then by the class of the second. */
  rows: Map<string, Map<number, number>>;
}

const indexed = new WeakMap<KerningTable, IndexedTable>();

function indexOf(table: KerningTable): IndexedTable {
  const known = indexed.get(table);
  if (known) return known;
  const index: IndexedTable = { classOf: new Map(), rows: new Map() };
  for (const [i, characters] of table.classes.entries()) for (const each of characters) index.classOf.set(each, i);
  for (const [firsts, values] of table.rows) {
    const row = new Map<number, number>();
    for (let i = 0; i < values.length; i += 2) row.set(values[i], values[i + 1]);
    for (const each of firsts) index.rows.set(each, row);
  }
  indexed.set(table, index);
  return index;
}

function lookUp(lookups: Lookups, first: string, second: string): number {
  let sum = 0;
  for (const tables of lookups) {
    for (const table of tables) {
      const { classOf, rows } = indexOf(table);
      const row = rows.get(first);
      const value = row?.get(classOf.get(second) ?? -1);
      sum += value ?? 0;
      if (value !== undefined || (row && table.isFull)) break;
    }
  }
  return sum;
}

const knownPairs = new WeakMap<Lookups, Map<number, number>>();

/** In font units: what is added between two characters, given by their code points. */
export function kerningOf(lookups: Lookups | undefined, first: number, second: number): number {
  if (!lookups) return 0;
  let pairs = knownPairs.get(lookups);
  if (!pairs || pairs.size > MAX_PAIRS) {
    pairs = new Map();
    knownPairs.set(lookups, pairs);
  }
  const key = first * 0x110000 + second;
  let value = pairs.get(key);
  if (value === undefined) {
    value = lookUp(lookups, String.fromCodePoint(first), String.fromCodePoint(second));
    pairs.set(key, value);
  }
  return value;
}
