import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_LISTED, replace, search } from './matching';

const queryOf = (text, more = {}) => ({
  text,
  matchesCase: false,
  isWholeWord: false,
  isRegex: false,
  files: '',
  ...more,
});
const TEXTS = new Map([
  ['/b.lua', 'local Speed = 1\r\n\r\n  speed = speedy.speed'],
  ['/old/a.ts', 'speed\nspeedé'],
]);
const places = (query) =>
  search(TEXTS, query, '').files.flatMap(({ path, matches }) =>
    matches.map(({ line, columns }) => `${path}:${line}:${columns[0]}`),
  );

it('finds by case, by word, by expression and by file', () => {
  expect(places(queryOf('speed'))).toHaveLength(6);
  expect(places(queryOf('Speed', { matchesCase: true }))).toEqual(['/b.lua:1:7']);
  expect(places(queryOf('speed', { isWholeWord: true }))).toEqual([
    '/b.lua:1:7',
    '/b.lua:3:3',
    '/b.lua:3:18',
    '/old/a.ts:1:1',
  ]);
  expect(places(queryOf('y.s'))).toEqual(['/b.lua:3:16']);
  expect(places(queryOf('^$', { isRegex: true }))).toEqual(['/b.lua:2:1']);
  expect(places(queryOf('speed', { files: '*.ts' }))).toHaveLength(2);
  expect(places(queryOf('speed', { files: '!old/' }))).toHaveLength(4);
  expect(() => places(queryOf('(', { isRegex: true, isWholeWord: true }))).toThrow('/(/');
});

it("replaces groups with the file's own line endings, and plain text as it is written", () => {
  const first = (query, template, only?) => replace(TEXTS, query, template, only).texts[0][1];
  expect(first(queryOf('local (\\w+)', { isRegex: true }), '$1\\n$$$2')).toBe(
    'Speed\r\n$$2 = 1\r\n\r\n  speed = speedy.speed',
  );
  expect(first(queryOf('local'), '$&\\n')).toMatch(/^\$&\\n Speed/);
  expect(first(queryOf('speed'), 'x', { path: '/old/a.ts', offset: 6 })).toBe('speed\nxé');
});

it('counts and replaces the matches that it does not list', () => {
  const texts = new Map([['/a.txt', 'a'.repeat(MAX_LISTED + 5)]]);
  const { count, files } = search(texts, queryOf('a'), '');
  expect({ count, listed: files[0].matches.length }).toEqual({ count: MAX_LISTED + 5, listed: MAX_LISTED });
  expect(replace(texts, queryOf('a'), '').texts).toEqual([['/a.txt', '']]);
});

it('replaces plain text as replaceAll does', () => {
  const text = (minLength) => fc.string({ unit: fc.constantFrom(...'ab.$\\(\n'), minLength });
  fc.assert(
    fc.property(text(0), text(1), text(0), (whole, old, next) => {
      const { texts } = replace(new Map([['/a', whole]]), queryOf(old.slice(0, 2)), next);
      expect(texts[0]?.[1] ?? whole).toBe(whole.replaceAll(old.slice(0, 2), () => next));
    }),
    { seed: 20 },
  );
});
