import { expect, test } from 'vitest';
import { buildBundle } from '../bundle/build';
import { contentHash } from '../bundle/describe';
import { createProject, MAIN, startGame } from '../testing/projects';
import { formatFile } from './io/project-file';
import { worldMatrixAt } from './model/expansion';

const textOf = (project, path = MAIN) => formatFile(project.files.get(path));
const editOf =
  (project) =>
  (...commands) =>
    project.execute(commands, { document: MAIN });

test('a reparented object is in the same place once saved, reopened and played', async () => {
  const { project, index } = createProject([
    { id: 'p', position: [5, 6, 0], rotation: 45, scale: [2, 2, 1] },
    { id: 'c', position: [7, 8, 0], rotation: 30 },
  ]);
  const before = [...worldMatrixAt(project, MAIN, index.scene(MAIN).scene, 'c')];
  editOf(project)({ op: 'reparent', object: 'c', parent: 'p' });
  const { world } = await startGame([], { [MAIN]: textOf(project) });
  expect([...world.transforms.worldMatrix(world.find('/c'))]).toEqual(before.map((n) => expect.closeTo(n, 7)));
});

test('undoing a delete brings back every reference to a grandchild, byte for byte, after a redo too', () => {
  const users = [
    { id: 'f', type: 'followTarget', target: 'hand' },
    { id: 'b', type: 'collisionObject' },
    { id: 'j', type: 'joint', other: 'hand' },
    { id: 's', file: '/aim.lua', aim: '/hand' },
  ];
  const objects = [
    { id: 'first' },
    { id: 'body' },
    { id: 'arm', parent: 'body' },
    { id: 'hand', parent: 'arm', components: [users[1]] },
    { id: 'eye', components: users },
  ];
  const { project, index } = createProject(objects, { '/aim.lua': 'go.property("aim", msg.url())' });
  const before = textOf(project);
  editOf(project)({ op: 'removeObject', object: 'body' });
  expect(index.problems().map(({ field }) => field)).toEqual(expect.arrayContaining(['target', 'other']));
  for (const direction of ['undo', 'redo', 'undo']) project[direction](MAIN);
  expect([textOf(project), index.problems()]).toEqual([before, []]);
});

test('a prefab cycle written by hand still opens, with the chain named, while scenes that load each other are legal', async () => {
  const holding = (prefab) => ({ objects: [{ id: 'inner', prefab }] });
  const { index } = createProject([{ id: 'x', prefab: '/a.prefab.json' }], {
    '/a.prefab.json': holding('/b.prefab.json'),
    '/b.prefab.json': holding('/a.prefab.json'),
  });
  expect([index.scene(MAIN).size, index.problemsOfFile('/a.prefab.json')[0].message]).toEqual([
    1,
    expect.stringContaining('/a.prefab.json > /b.prefab.json > /a.prefab.json'),
  ]);

  const loading = (collection) => [{ id: 'door', components: [{ id: 'next', type: 'collectionProxy', collection }] }];
  const { game, problems } = await startGame(loading('/two.scene.json'), {
    '/two.scene.json': { objects: loading(MAIN) },
  });
  expect([Object.keys(game.bundle.scenes), problems]).toEqual([[MAIN, '/two.scene.json'], []]);
});

test.each([
  [
    '/tuned.lua',
    'go.property("speed", 1)\nfunction init(self) print(self.speed) end',
    ['function (', 'require "gone"'],
  ],
  [
    '/tuned.ts',
    "import { defineScript } from 'diorama';\nexport default defineScript({ properties: { speed: 1 }, init: (self) => console.log(self.speed) });",
    ['let = ;', "import './gone';"],
  ],
])(
  'ten tuned instances of %s survive a save and a restart while it is broken or missing',
  async (path, code, faults) => {
    const speeds = Array.from({ length: 10 }, (_, i) => i + 2);
    let scene = { objects: speeds.map((speed) => ({ id: `o${speed}`, components: [{ id: 's', file: path, speed }] })) };
    for (const files of [...faults.map((fault) => ({ [path]: fault })), {}]) {
      const { project, index } = createProject([], { [MAIN]: scene, ...files });
      expect(index.problems().some(({ severity }) => severity === 'error')).toBe(true);
      editOf(project)({ op: 'duplicate', objects: ['o2'] }, { op: 'removeObject', object: 'o12' });
      scene = textOf(project);
    }
    expect((await startGame([], { [MAIN]: scene, [path]: code })).log).toEqual(speeds.map(String));
  },
);

test('a moved picture is in the game under its new path, before any save', async () => {
  const { project, index, readAsset } = createProject(
    [{ id: 'a', components: [{ id: 's', type: 'sprite', image: '/a.png' }] }],
    { '/a.png': new Uint8Array([7]) },
  );
  await project.hold(['/a.png'], readAsset);
  editOf(project)({ op: 'moveFile', file: '/a.png', to: '/art/A.png' });
  const { bundle } = await buildBundle(index, { readAsset: async (path) => project.heldBytes(path) });
  expect(bundle.manifest).toEqual({ '/art/A.png': { hash: await contentHash(Uint8Array.of(7)), bytes: 1 } });
});

test('a path that a replay expects follows its file', async () => {
  const expecting = (value) => [{ frame: 1, object: '/a', component: 's', field: 'image', value }];
  const { project, readAsset } = createProject([], {
    '/a.png': Uint8Array.of(7),
    '/t.replay.json': { format: 1, expect: expecting('/a.png') },
  });
  await project.hold(['/a.png'], readAsset);
  editOf(project)({ op: 'moveFile', file: '/a.png', to: '/art/b.png' });
  expect(JSON.parse(project.textOf('/t.replay.json')).expect).toEqual(expecting('/art/b.png'));
});
