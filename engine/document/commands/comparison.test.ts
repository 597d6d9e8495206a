import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createProject, MAIN } from '../../testing/projects';
import { readScene } from '../io/scene-format';
import { Comparison, partsOf } from './comparison';

const OBJECTS = [
  { id: 'a', components: [{ id: 'look', type: 'sprite' }] },
  { id: 'b', parent: 'a', position: [1, 2, 0] },
  { id: 'c', key: 'once', parent: 'b' },
  { id: 'eye', components: [{ id: 'lens', type: 'followTarget', target: '/b' }] },
  { id: 'd', prefab: '/p.prefab.json', overrides: { top: { rotation: 5 } } },
];

const [MAP, TILES] = ['/ground.tilemap.json', '/grass.tileset.json'];
const MAP_VALUES = { tileSets: [{ tileSet: TILES }], layers: [{ rows: ['0,0: 1 2'] }] };

/** `differences` are those that following each change has come to. */
function compared(objects = OBJECTS) {
  const { project } = createProject(objects, {
    '/p.prefab.json': { format: 1, objects: [{ id: 'top' }] },
    [MAP]: { format: 1, ...MAP_VALUES },
    [TILES]: { format: 1 },
  });
  const old = readScene({ objects });
  const start = () => new Comparison(project, old, new Map(partsOf(project, old).map((path) => [path, MAP_VALUES])));
  const comparison = start();
  const { scene } = project.files.get(MAIN);
  let found = comparison.differences(MAIN, scene);
  project.changes.subscribe((change) => {
    found = comparison.differences(MAIN, scene, change);
  });
  const edit = (...commands) => project.execute(commands, { document: MAIN });
  return {
    project,
    scene,
    comparison,
    edit,
    differences: () => found,
    afresh: () => start().differences(MAIN, scene),
    listed: () => found.map(({ change, id, fields }) => `${change} ${id} ${fields}`.trim()),
    revert: (key) => edit(...comparison.revert(MAIN, scene, key)),
    revertAll: () => edit(...comparison.revertAll(MAIN, scene)),
  };
}

it('names what differs, counts a rename once, and brings back a branch whose references follow', () => {
  const { scene, edit, listed, revert } = compared();
  edit(
    { op: 'rename', object: 'b', to: 'hero' },
    { op: 'set', object: 'a', component: 'look', field: 'flipX', value: true },
    { op: 'removeObject', object: 'eye' },
    { op: 'addObjects', objects: [{ id: 'new' }] },
  );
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

it('marks the fewest objects for a new order, and puts them back', () => {
  const { scene, edit, listed, revert } = compared([...'abcde'].map((id) => ({ id })));
  edit({ op: 'reparent', object: 'a', parent: null }, { op: 'addObjects', objects: [{ id: 'new' }], before: 'c' });
  edit(
    { op: 'reparent', object: 'e', parent: null, before: 'b' },
    { op: 'set', object: 'e', field: 'rotation', value: 1 },
  );
  expect(listed()).toEqual(['changed a order', 'changed e rotation,order', 'added new']);
  revert('a');
  revert('e');
  expect(scene.childrenOf(null)).toEqual(['a', 'b', 'new', 'c', 'd', 'e']);
});

it("lists a tile map's file, through a move of it and of its tile set, and brings it back", () => {
  const { project, edit, listed, revert, revertAll } = compared([
    { id: 'level', components: [{ id: 'map', file: MAP }] },
  ]);
  const moved = '/maps/cave.tilemap.json';
  edit({ op: 'moveFile', file: MAP, to: moved }, { op: 'moveFile', file: TILES, to: '/rock.tileset.json' });
  expect(listed()).toEqual([]);
  edit({ op: 'setData', file: moved, field: 'layers[0].rows', value: ['0,0: 1 3'] });
  expect(listed()).toEqual(['changed cave.tilemap layers']);
  revert(moved);
  expect(project.files.get(moved).values).toEqual({ ...MAP_VALUES, tileSets: [{ tileSet: '/rock.tileset.json' }] });
  edit({ op: 'moveFile', file: moved, to: MAP });
  edit({ op: 'deleteFile', file: MAP });
  expect(listed()).toEqual(['removed ground.tilemap']);
  revertAll();
  expect(project.files.get(MAP).values.layers).toEqual(MAP_VALUES.layers);
});

it('a revert that is worked out and not carried out changes nothing', () => {
  const { scene, comparison, edit, listed } = compared();
  edit({ op: 'rename', object: 'b', to: 'hero' });
  comparison.revert(MAIN, scene, 'b');
  edit({ op: 'set', object: 'eye', field: 'rotation', value: 1 });
  expect(listed()).toEqual(['changed hero id', 'changed eye rotation']);
});

const anySteps = fc.array(fc.tuple(fc.nat(9), fc.nat(), fc.nat()), { maxLength: 12 });

/** With `reusesIds`, objects take ids that others had. */
function editedBy(steps, reusesIds: boolean) {
  const made = compared();
  const { scene, edit, differences, afresh } = made;
  const byKey = (list) => list.toSorted((a, b) => a.key.localeCompare(b.key));
  for (const [i, [kind, one, other]] of steps.entries()) {
    const ids = [...scene.ids()];
    const [object, parent] = [one, other].map((each) => ids[each % ids.length]);
    const commands = [
      { op: 'removeObject', object },
      { op: 'rename', object, to: `named${i}` },
      { op: 'rename', object, to: reusesIds ? OBJECTS[other % OBJECTS.length].id : `named${i}` },
      { op: 'reparent', object, parent },
      { op: 'reparent', object, parent: null },
      { op: 'reparent', object, parent: null, before: parent },
      { op: 'addObjects', objects: [{ id: `new${i}` }], parent },
      { op: 'set', object, field: 'rotation', value: i + 1 },
      { op: 'addComponent', object, value: { type: 'sprite' } },
      { op: 'rename', object, component: 'look', to: `face${i}` },
    ];
    edit(commands[kind]);
    expect(byKey(differences())).toEqual(byKey(afresh()));
  }
  return made;
}

it('after any edits, reverting each difference in turn leaves none', () => {
  const property = fc.property(anySteps, (steps) => {
    const { scene, differences, revert } = editedBy(steps, false);
    // A reference to something that is gone keeps its last name, so it may differ once more when that is back.
    for (let round = 0; round < 2; round++)
      for (const { key } of differences()) expect(revert(key).problem).toBeUndefined();
    expect(differences()).toEqual([]);
    expect([...scene.descendants()].map(({ id }) => id)).toEqual(['a', 'b', 'c', 'eye', 'd']);
  });
  fc.assert(property, { seed: 21, numRuns: 60 });
});

it('after any edits, Revert All gives the old scene in one step, which can be undone', () => {
  const property = fc.property(anySteps, (steps) => {
    const { project, scene, differences, revertAll } = editedBy(steps, true);
    const [edited, differs] = [[...scene.descendants()], differences().length > 0];
    expect(revertAll().problem).toBeUndefined();
    expect([...scene.descendants()]).toEqual([...readScene({ objects: OBJECTS }).descendants()]);
    if (differs) project.undo(MAIN);
    expect([...scene.descendants()]).toEqual(edited);
  });
  fc.assert(property, { seed: 21, numRuns: 60 });
});
