// What shaping does to the widths of a font's letters, as tables that a game can measure with.

import type { Font } from 'fontkit/core';
import type { FontMetrics, KerningTable } from './metrics';

// The parts of OpenType's tables that are read here, as fontkit decodes them.
type LazyList<T> = { get(index: number): T };
type Range = { start: number; end: number };
type Coverage = { glyphs?: number[]; rangeRecords?: Range[] };
type Classes = { startGlyph?: number; classValueArray?: number[]; classRangeRecord?: (Range & { class: number })[] };
type Adjustment = { value1?: { xAdvance?: number }; value2?: { xAdvance?: number } };
type PairTable = { coverage: Coverage } & (
  | { version: 1; pairSets: LazyList<(Adjustment & { secondGlyph: number })[]> }
  | { version: 2; classDef1: Classes; classDef2: Classes; classRecords: LazyList<LazyList<Adjustment>> }
);
type Lookup = { lookupType: number; subTables: (PairTable | { lookupType: number; extension: PairTable })[] };
type OldPair = { left: number; right: number; value: number };

interface KernedFont {
  GPOS?: { featureList: { tag: string; feature: { lookupListIndexes: number[] } }[]; lookupList: LazyList<Lookup> };
  kern?: { tables: { format: number; subtable: { pairs?: OldPair[] } }[] };
}

/** By glyph, the characters that it stands for. */
type Characters = ReadonlyMap<number, string>;

const PAIR_LOOKUP = 2;
const MAX_GLYPHS = 65_536;

/** Each glyph of some ranges, with its range. Those of a sound font do not overlap. */
function glyphsIn<R extends Range>(ranges: readonly R[]): [number, R][] {
  const glyphs: [number, R][] = [];
  for (const range of ranges) {
    for (let glyph = range.start; glyph <= range.end; glyph++) glyphs.push([glyph, range]);
    if (glyphs.length > MAX_GLYPHS) throw new RangeError('The ranges overlap.');
  }
  return glyphs;
}

const covered = ({ glyphs, rangeRecords = [] }: Coverage): number[] =>
  glyphs ?? glyphsIn(rangeRecords).map(([glyph]) => glyph);

function classesIn({ startGlyph = 0, classValueArray, classRangeRecord = [] }: Classes): Map<number, number> {
  if (classValueArray) return new Map(classValueArray.map((each, i) => [startGlyph + i, each]));
  return new Map(glyphsIn(classRangeRecord).map(([glyph, range]) => [glyph, range.class]));
}

const amountOf = ({ value1, value2 }: Adjustment): number => (value1?.xAdvance ?? 0) + (value2?.xAdvance ?? 0);

/** The characters of glyphs, gathered by a key. Glyphs that stand for none are left out. */
function gather<Key>(entries: Iterable<[glyph: number, key: Key]>, characters: Characters): Map<Key, string> {
  const groups = new Map<Key, string>();
  for (const [glyph, key] of entries)
    if (characters.has(glyph)) groups.set(key, (groups.get(key) ?? '') + characters.get(glyph));
  return groups;
}

function tableOfPairs(pairs: readonly OldPair[], characters: Characters): KerningTable {
  const seconds = new Map<number, number>();
  const rows = new Map<number, number[]>();
  for (const { left, right, value } of pairs) {
    if (!characters.has(left) || !characters.has(right)) continue;
    if (!seconds.has(right)) seconds.set(right, seconds.size);
    if (!rows.has(left)) rows.set(left, []);
    rows.get(left)?.push(seconds.get(right) as number, value);
  }
  const alike = gather(
    Array.from(rows, ([glyph, values]) => [glyph, values.join()]),
    characters,
  );
  return {
    classes: Array.from(seconds.keys(), (glyph) => characters.get(glyph) as string),
    rows: Array.from(alike, ([values, firsts]) => [firsts, values.split(',').map(Number)]),
    isFull: false,
  };
}

function tableOf(table: PairTable, characters: Characters): KerningTable {
  const firsts = covered(table.coverage);
  if (table.version === 1) {
    const pairs = firsts.flatMap((left, i) =>
      characters.has(left)
        ? table.pairSets.get(i).map((pair) => ({ left, right: pair.secondGlyph, value: amountOf(pair) }))
        : [],
    );
    return tableOfPairs(pairs, characters);
  }
  const firstClasses = classesIn(table.classDef1);
  const seconds = gather(classesIn(table.classDef2), characters);
  const valuesOf = (row: LazyList<Adjustment>): number[] =>
    [...seconds.keys()].flatMap((second, i) => (amountOf(row.get(second)) === 0 ? [] : [i, amountOf(row.get(second))]));
  const rows = gather(
    firsts.map((glyph) => [glyph, firstClasses.get(glyph) ?? 0]),
    characters,
  );
  return {
    classes: [...seconds.values()],
    rows: Array.from(rows, ([first, text]) => [text, valuesOf(table.classRecords.get(first))]),
    isFull: true,
  };
}

function lookupsOf({ GPOS, kern }: KernedFont, characters: Characters): KerningTable[][] {
  const indices = GPOS?.featureList.flatMap(({ tag, feature }) => (tag === 'kern' ? feature.lookupListIndexes : []));
  if (!GPOS || !indices?.length)
    return (kern?.tables ?? []).map(({ subtable }) => [tableOfPairs(subtable.pairs ?? [], characters)]);
  return Array.from(new Set(indices), (index) => {
    const { lookupType, subTables } = GPOS.lookupList.get(index);
    return subTables.flatMap((each) => {
      const [type, table] = 'extension' in each ? [each.lookupType, each.extension] : [lookupType, each];
      return type === PAIR_LOOKUP ? tableOf(table, characters) : [];
    });
  });
}

/** The kerning between glyphs that stand for characters, from `GPOS` or else from `kern`. */
export function readKerning(font: Font, characters: Characters): FontMetrics['kerning'] {
  const lookups = lookupsOf(font as KernedFont, characters)
    .map((tables) => tables.filter(({ rows }) => rows.length > 0))
    .filter((tables) => tables.length > 0);
  return lookups.length > 0 ? lookups : undefined;
}

const JOINER = '\u200d';
const LAM_ALEFS = Array.from('\u0622\u0623\u0625\u0627', (alef) => `\u0644${alef}`);
const isArabic = (code: number): boolean => code >= 0x620 && code <= 0x8c8;

/** Shapes each Arabic letter in each place of a word. `advanceOf` gives a glyph's advance. */
export function readForms(font: Font, advanceOf: (glyph: number) => number): FontMetrics['forms'] {
  const letters = font.characterSet.filter(isArabic).map((code) => String.fromCodePoint(code));
  if (!letters.includes('\u0644')) return undefined;
  // A shaper hides a joiner by putting a space in its place.
  const hidden = [0, ...font.glyphsForString(` ${JOINER}`).map(({ id }) => id)];
  const widthOf = (text: string): number =>
    font
      .layout(text, { kern: false, mark: false, mkmk: false, curs: false }, 'arab')
      .glyphs.reduce((sum, { id }) => sum + (hidden.includes(id) ? 0 : advanceOf(id)), 0);
  const formsOf = (text: string): number[] => [text, JOINER + text, text + JOINER, JOINER + text + JOINER].map(widthOf);
  const forms = [...letters, ...LAM_ALEFS].map((text): [string, number[]] => [text, formsOf(text)]);
  return Object.fromEntries(forms.filter(([text, widths]) => text.length > 1 || new Set(widths).size > 1));
}
