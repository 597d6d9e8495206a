import { describe, expect, it } from 'vitest';
import { projectInMemory } from '../../catalog/memory-project';
import { ObjectCounter } from './object-counter';

const MAIN = '/main.scene.json';
const list = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const plain = (count) => list(count, (i) => ({ id: `o${i}` }));
const instances = (count, prefab) => list(count, (i) => ({ id: `i${i}`, prefab }));

function open(scenes) {
  const texts = Object.entries(scenes).map(([path, objects]) => [path, JSON.stringify({ format: 1, objects })]);
  return projectInMemory({ '/diorama.json': '{ "format": 1 }', ...Object.fromEntries(texts) });
}

describe('the limit on objects', () => {
  it('refuses 30 prefabs that each hold the next twice, without expanding the large ones under the limit', () => {
    const prefab = (i) => `/p${i}.prefab.json`;
    const { index } = open({
      [MAIN]: instances(1, prefab(0)),
      ...Object.fromEntries(list(30, (i) => [prefab(i), i < 29 ? instances(2, prefab(i + 1)) : plain(1)])),
    });
    const problems = index.problems();
    expect(problems.find(({ file }) => file === MAIN)).toMatchObject({ severity: 'error', object: 'i0' });
    expect(problems.filter(({ message }) => !message.includes('1000000'))).toEqual([]);
    expect(index.scene(MAIN).size).toBe(1);
    const expanded = [...index.scenes.values()].reduce((sum, entry) => sum + entry.expanded.size, 0);
    expect(expanded).toBeLessThan(20_000);
  });

  const thousand = { '/k.prefab.json': plain(999) };

  it('is passed by one object after the instances, which is one error', () => {
    const { index } = open({ ...thousand, [MAIN]: [...instances(1000, '/k.prefab.json'), ...plain(1)] });
    expect(index.problems()).toEqual([
      { severity: 'error', file: MAIN, message: expect.stringContaining('has 1000001 objects') },
    ]);
  });

  it('lets the instances come back once the scene is under it', () => {
    const { project, index } = open({
      '/k.prefab.json': plain(1000),
      [MAIN]: instances(1000, '/k.prefab.json'),
    });
    expect(index.scene(MAIN).size).toBe(1000);
    project.execute(
      list(998, (i) => ({ op: 'removeObject', object: `i${i}` })),
      { document: MAIN },
    );
    expect({ size: index.scene(MAIN).size, problems: index.problems() }).toEqual({ size: 2002, problems: [] });
    project.undo(MAIN);
    expect({ size: index.scene(MAIN).size, problems: index.problems().length }).toEqual({ size: 1000, problems: 1 });
  });

  it('refuses an edit that would pass it', () => {
    const { project } = open({ ...thousand, [MAIN]: instances(1000, '/k.prefab.json') });
    const outcome = project.execute([{ op: 'duplicate', objects: ['i0'] }], { document: MAIN });
    expect(outcome.problem.message).toContain('has 1001000 objects');
    expect(project.dirtyPaths()).toEqual([]);
  });
});

it('counts what expanding gives, when overrides swap nested prefabs', () => {
  const { project, index } = open({
    '/one.prefab.json': plain(1),
    '/five.prefab.json': plain(5),
    '/pair.prefab.json': instances(2, '/one.prefab.json'),
    '/outer.prefab.json': [
      { id: 'p', prefab: '/pair.prefab.json', overrides: { i0: { prefab: '/five.prefab.json' } } },
    ],
    [MAIN]: [
      { id: 'a', prefab: '/outer.prefab.json' },
      {
        id: 'b',
        prefab: '/outer.prefab.json',
        overrides: { 'p/i0': { prefab: '' }, 'p/i1': { prefab: '/five.prefab.json' } },
      },
      { id: 'c', prefab: '/missing.prefab.json' },
    ],
  });
  expect([new ObjectCounter(project).ofFile(MAIN).objects, index.scene(MAIN).size]).toEqual([20, 20]);
});
