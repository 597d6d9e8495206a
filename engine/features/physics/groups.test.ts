import { expect, test } from 'vitest';
import { box, circle, EAR, MOVER, object, part, play } from '../../testing/physics';
import { createProject } from '../../testing/projects';

const NAMES = Array.from({ length: 40 }, (_, i) => `g${i}`);

test.each([
  ['dynamic bodies', (group) => [part('dynamic', circle(5), { group })]],
  ['bullets', (group) => [part('dynamic', circle(5), { group, bullet: true, linearVelocity: [0, -4000] })]],
  ['movers', (group) => [part('kinematic', circle(5), { group }), MOVER]],
])('forty groups of %s meet as the matrix and the masks say', async (_, componentsOf) => {
  // Each floor is of the group 7 further on. Every third pair is apart by the matrix, and every fifth by a mask.
  const floorOf = (i) => NAMES[(i + 7) % 40];
  const collisionGroups = NAMES.map((name, i) => ({ name, ignores: i % 3 === 0 ? [floorOf(i)] : [] }));
  const objects = NAMES.flatMap((name, i) => [
    object(
      `floor${i}`,
      [i * 50, -5],
      part('static', box(30, 10), { group: floorOf(i), mask: i % 5 ? [] : [NAMES[i + 1]] }),
    ),
    object(name, [i * 50, 30], ...componentsOf(name)),
  ]);
  const { step, at } = await play(objects, { collisionGroups });
  step(60);
  expect(NAMES.filter((name) => at(name)[1] > 0)).toEqual(NAMES.filter((_, i) => i % 3 && i % 5));
});

test('a trigger follows the matrix in any group', async () => {
  const objects = NAMES.map((name, i) => object(name, [i * 20, 0], part('kinematic', circle(5), { group: name })));
  const zone = object('zone', [0, 0], part('trigger', box(4000, 50), { group: 'zone' }), EAR);
  const { step, heard } = await play([...objects, zone], {
    collisionGroups: [{ name: 'zone', ignores: NAMES.slice(2, 38) }],
  });
  step(2);
  expect(
    heard('trigger_response')
      .map(({ other_group }) => other_group)
      .sort(),
  ).toEqual(['g0', 'g1', 'g38', 'g39']);
});

test('renaming a group is followed in the matrix, scenes, prefabs, component files and scripts, and is undone whole', () => {
  const well = { id: 'well', type: 'gravityWell', mask: ['hero', 'enemy'] };
  const files = {
    '/diorama.json': {
      format: 1,
      collisionGroups: [
        { name: 'enemy', ignores: ['enemy'] },
        { name: 'hero', ignores: ['enemy'] },
      ],
    },
    '/bat.prefab.json': { format: 1, objects: [object('bat', [0, 0], part('dynamic', circle(5), { group: 'enemy' }))] },
    '/a.collisionObject.json': { format: 1, mask: ['enemy'] },
    '/a.lua': 'function on_message(self, id, m) if m.other_group == hash("enemy") then print(1) end end',
  };
  const { project } = createProject([object('a', [0, 0], well), { id: 'bat', prefab: '/bat.prefab.json' }], files);
  const count = (word) =>
    [...project.files.values()].flatMap(
      (file) => JSON.stringify(file.scene ? [...file.scene.descendants()] : file).match(word) ?? [],
    ).length;
  const rename = { op: 'setData', file: '/diorama.json', field: 'collisionGroups[0].name', value: 'foe' };
  expect(project.execute([rename], { document: '/diorama.json' }).ok).toBe(true);
  expect({ old: count(/enemy/g), now: count(/foe/g) }).toEqual({ old: 0, now: 7 });
  project.undo('/diorama.json');
  expect({ old: count(/enemy/g), now: count(/foe/g) }).toEqual({ old: 7, now: 0 });
});

test('two groups of one name are a problem', () => {
  const { index } = createProject([], {
    '/diorama.json': { format: 1, collisionGroups: [{ name: 'a' }, { name: 'a' }] },
  });
  expect(index.problems()).toMatchObject([{ file: '/diorama.json', field: 'collisionGroups[1].name' }]);
});
