import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createProject, MAIN } from '../../testing/projects';
import { readScene } from '../io/scene-format';
import { Comparison } from './comparison';

const OBJECTS = [
  { id: 'a', components: [{ id: 'look', type: 'sprite' }] },
  { id: 'b', parent: 'a', position: [1, 2, 0] },
  { id: 'c', key: 'once', parent: 'b' },
  { id: 'eye', components: [{ id: 'lens', type: 'followTarget', target: '/b' }] },
  { id: 'd', prefab: '/p.prefab.json', overrides: { top: { rotation: 5 } } },
];

function compared() {
  const { project } = createProject(OBJECTS, { '/p.prefab.json': { format: 1, objects: [{ id: 'top' }] } });
  const comparison = new Comparison(project, readScene({ objects: OBJECTS }));
  const { scene } = project.files.get(MAIN);
  const edit = (...commands) => project.execute(commands, { document: MAIN });
  const differences = () => comparison.differences(MAIN, scene);
  return { scene, edit, differences, revert: (key) => edit(...comparison.revert(MAIN, scene, key)) };
}

it('names what differs, counts a rename once, and brings back a branch whose references follow', () => {
  const { scene, edit, differences, revert } = compared();
  edit(
    { op: 'rename', object: 'b', to: 'hero' },
    { op: 'set', object: 'a', component: 'look', field: 'flipX', value: true },
    { op: 'removeObject', object: 'eye' },
    { op: 'addObjects', objects: [{ id: 'new' }] },
  );
  const listed = () => differences().map(({ change, id, fields }) => `${change} ${id} ${fields}`.trim());
  expect(listed()).toEqual(['changed a look.flipX', 'changed hero id', 'removed eye', 'added new']);
  revert('eye');
  expect(scene.get('eye').components[0].values.target).toBe('/hero');
  expect(listed()).toEqual(['changed a look.flipX', 'changed hero id', 'added new']);
  edit({ op: 'removeObject', object: 'a' });
  revert('b');
  expect([...scene.descendants()].map(({ id }) => id)).toEqual(['a', 'b', 'c', 'eye', 'd', 'new']);
});

it('a moved file is no change, and what comes back has its new path', () => {
  const { scene, edit, differences, revert } = compared();
  edit({ op: 'moveFile', file: '/p.prefab.json', to: '/parts/q.prefab.json' });
  expect(differences()).toEqual([]);
  edit({ op: 'removeObject', object: 'd' });
  revert('d');
  expect(scene.get('d').values.prefab).toBe('/parts/q.prefab.json');
});

it('after any edits, reverting each difference in turn leaves none', () => {
  const step = fc.tuple(fc.nat(6), fc.nat(), fc.nat());
  const property = fc.property(fc.array(step, { maxLength: 10 }), (steps) => {
    const { scene, edit, differences, revert } = compared();
    for (const [i, [kind, one, other]] of steps.entries()) {
      const ids = [...scene.ids()];
      const [object, parent] = [one, other].map((each) => ids[each % ids.length]);
      const commands = [
        { op: 'removeObject', object },
        { op: 'rename', object, to: `named${i}` },
        { op: 'reparent', object, parent },
        { op: 'addObjects', objects: [{ id: `new${i}` }], parent },
        { op: 'set', object, field: 'rotation', value: i + 1 },
        { op: 'addComponent', object, value: { type: 'sprite' } },
        { op: 'rename', object, component: 'look', to: `face${i}` },
      ];
      edit(commands[kind]);
    }
    // A reference to something that is gone keeps its last name, so it may differ once more when that is back.
    for (let round = 0; round < 2; round++)
      for (const { key } of differences()) expect(revert(key).problem).toBeUndefined();
    expect(differences()).toEqual([]);
    expect([...scene.ids()].sort()).toEqual(['a', 'b', 'c', 'd', 'eye']);
  });
  fc.assert(property, { seed: 21, numRuns: 60 });
});
