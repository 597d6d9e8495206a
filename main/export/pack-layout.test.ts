import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOutPacks } from './pack-layout';

const item = fc
  .record({
    id: fc.nat(400),
    bytes: fc.oneof(fc.nat(200_000), fc.nat(20_000_000)),
    streams: fc.boolean(),
    scenes: fc.subarray(['/a', '/b', '/c']),
  })
  .map(({ id, bytes, streams, scenes }) => ({
    path: `/${id}`,
    hash: `${bytes}`,
    bytes,
    scenes,
    ...(streams && { headBytes: Math.min(bytes, 30_000) }),
  }));
const items = fc.uniqueArray(item, { selector: ({ path }) => path, maxLength: 60 });
const pictures = (count, scenesOf = (_i) => ['/a']) =>
  Array.from({ length: count }, (_, i) => ({ path: `/${i}.png`, hash: `h${i}`, bytes: 90_000, scenes: scenesOf(i) }));
const sizeOf = (pieces) => pieces.reduce((sum, piece) => sum + piece[2], 0);

test('each byte of each content is in exactly one pack, and no pack is over 8 MB', () => {
  fc.assert(
    fc.property(items, (all) => {
      const packs = Object.values(layOutPacks(all));
      expect(Math.max(0, ...packs.map(sizeOf))).toBeLessThanOrEqual(8_000_000);
      for (const { hash, bytes } of all) {
        const pieces = packs
          .flat()
          .filter((piece) => piece[0] === hash)
          .sort((a, b) => a[1] - b[1]);
        expect(pieces.reduce((at, [, start, length]) => (start === at ? at + length : Number.NaN), 0)).toBe(bytes);
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});

test('a scene shares no pack with what only other scenes use', () => {
  const all = pictures(300, (i) => [['/a'], ['/b'], ['/a', '/b']][i % 3]);
  const users = new Map(all.map(({ hash, scenes }) => [hash, String(scenes)]));
  for (const pieces of Object.values(layOutPacks(all)))
    expect(new Set(pieces.map(([hash]) => users.get(hash))).size).toBe(1);
});

test('changing, adding or deleting one of 2,000 pictures makes only a few of their packs new', () => {
  const all = pictures(2000);
  const before = layOutPacks(all);
  expect(Object.keys(before).length).toBeGreaterThan(30);
  for (let i = 0; i < all.length; i += 250) {
    const edits = [
      all.with(i, { ...all[i], hash: 'new', bytes: 120_000 }),
      all.toSpliced(i, 1),
      [...all, { ...all[i], path: `/${i}b.png`, hash: 'new' }],
    ];
    for (const edited of edits)
      expect(Object.keys(layOutPacks(edited)).filter((name) => !before[name]).length).toBeLessThanOrEqual(3);
  }
});

test('scenes that share their pictures in thousands of ways still fit a site that takes 1,000 files', () => {
  const all = pictures(3000, (i) => [...new Set([`/${i % 150}`, `/${(i * 7) % 149}`])].sort());
  expect(Object.keys(layOutPacks(all)).length).toBeLessThan(1000);
});

test('so do more scenes than that, each of which still needs only a few packs', () => {
  const all = pictures(6000, (i) => [`/${i % 1500}`]);
  const packs = Object.values(layOutPacks(all));
  const ofScene = new Set(all.filter(({ scenes }) => scenes[0] === '/7').map(({ hash }) => hash));
  expect(packs.length).toBeLessThan(1000);
  expect(packs.filter((pieces) => pieces.some(([hash]) => ofScene.has(hash))).length).toBeLessThan(3);
});
