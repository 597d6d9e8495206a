import { FEATURES } from '@diorama/engine/catalog/catalog';
import { expect, test } from 'vitest';
import { Book, CONTENTS_PAGE } from './book';
import { BOOK, IMAGES } from './docs';

test('the contents list every page once', () => {
  const others = [...BOOK.pages.keys()].filter((name) => name !== CONTENTS_PAGE);
  expect(BOOK.groups.flatMap(({ pages }) => pages).sort()).toEqual(others.sort());
});

test('every link leads to a page, a heading or a picture of the manual, and every picture is used', () => {
  const sections = [...BOOK.pages.values()].flatMap((page) => page.sections.map(({ id }) => id));
  const known = new Set([...BOOK.pages.keys(), ...sections, ...Object.keys(IMAGES)]);
  const links = [...BOOK.pages].flatMap(([name, page]) =>
    page.links.map((link) => ({ name, link: link.startsWith('#') ? name + link : link })),
  );
  expect(links.filter(({ link }) => !known.has(link) && !link.startsWith('https://'))).toEqual([]);
  expect(Object.keys(IMAGES).filter((path) => !links.some(({ link }) => link === path))).toEqual([]);
  expect(known).toContain(BOOK.guideTo('Walker'));
});

test('a component type leads to its guide, or else to its reference, and no guide is of a type that is gone', () => {
  const types = FEATURES.flatMap(({ components }) => components.map(({ name }) => name));
  expect([...BOOK.guides.keys()].filter((type) => !types.includes(type))).toEqual([]);
  expect(BOOK.guideTo('joint')).toBe('physics.md#joints');
  expect(new Book({ 'components.md': '# All\n\n## Big fan\n\nType `fan`. It blows.' }, {}).guideTo('fan')).toBe(
    'components.md#big-fan',
  );
});

test.each([
  ['one-way platform', 'physics.md#one-way-platforms'],
  ['paralax', 'cameras.md#parallax'],
  ['how do I make an enemy chase', 'navigation.md#make-an-enemy-chase-the-player'],
  ['get_world_scale_uniform', 'script-api.md#go'],
])('a search for "%s" finds its section first', (query, id) => {
  expect(BOOK.search(query)[0].id).toBe(id);
});

test('a page shows angle brackets as text, and tells twin headings apart', () => {
  const { pages } = new Book({ 'a.md': '# A\n\nUse <b>this</b>.\n\n## Same\n\n## Same\n\n```\n<i>\n```' }, {});
  expect(pages.get('a.md').html).not.toMatch(/<b>|<i>/);
  expect(pages.get('a.md').sections.map(({ id }) => id)).toEqual(['a.md#a', 'a.md#same', 'a.md#same-1']);
});
