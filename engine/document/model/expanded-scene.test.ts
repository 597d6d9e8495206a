import fc from 'fast-check';
import { expect, it } from 'vitest';
import { projectInMemory } from '../../catalog/memory-project';
import { ScenePreview } from '../../preview/scene-preview';
import { ProjectIndex } from '../project-index';

const [MAIN, CAR, WHEEL] = ['/main.scene.json', '/car.prefab.json', '/wheel.prefab.json'];
const [LAMP, BEACON] = ['/lamp.prefab.json', '/beacon.prefab.json'];
const sprite = { id: 's', type: 'sprite' };
const SCENES = {
  [WHEEL]: [
    { id: 'hub', components: [sprite] },
    { id: 'cap', parent: 'hub', components: [sprite, { id: 'f', type: 'followTarget', target: 'hub' }] },
  ],
  [CAR]: [
    { id: 'body', components: [sprite] },
    { id: 'front', prefab: WHEEL, overrides: { 'hub#s': { flipX: true } } },
    { id: 'back', prefab: WHEEL },
    { id: 'light', prefab: BEACON, overrides: { '#s': { flipX: true } } },
  ],
  [LAMP]: [
    { id: 'pole', isRoot: true, components: [sprite] },
    { id: 'bulb', parent: 'pole', components: [sprite] },
  ],
  [BEACON]: [
    { id: '(base)', prefab: LAMP, overrides: { 'bulb#s': { flipY: true }, 'pole#s': { flipY: true } } },
    { id: 'flag', parent: '(base)', under: 'bulb', components: [sprite] },
  ],
  [MAIN]: [
    { id: 'lamp', prefab: LAMP },
    { id: 'beacon', prefab: BEACON, components: [{ id: 'extra', type: 'sprite' }] },
    { id: 'a', prefab: CAR },
    { id: 'b', prefab: CAR, overrides: { 'back/hub': { position: [5, 0, 0] }, 'body#s': { flipY: true } } },
    { id: 'c', prefab: CAR },
    { id: 'rider', parent: 'a', under: 'body', components: [sprite] },
  ],
};
const open = () =>
  projectInMemory({
    '/diorama.json': '{ "format": 1 }',
    ...Object.fromEntries(
      Object.entries(SCENES).map(([path, objects]) => [path, JSON.stringify({ format: 1, objects })]),
    ),
  });

const anyEdit = fc
  .tuple(
    fc.constantFrom(
      [WHEEL, 'hub'],
      [WHEEL, 'cap'],
      [CAR, 'body'],
      [CAR, 'front/hub'],
      [LAMP, 'pole'],
      [LAMP, 'bulb'],
      [BEACON, 'bulb'],
      [BEACON, 'flag'],
      [BEACON, 'pole'],
      [MAIN, 'beacon'],
      [MAIN, 'rider'],
      [MAIN, 'a/body'],
    ),
    fc.constantFrom(
      ...[[1, 2, 0], [0, 0, 3], [0, 0, 0], 'nowhere'].map((value) => ({ field: 'position', value })),
      ...[true, false].map((value) => ({ field: 'hiddenInEditor', value })),
      ...[true, false].map((value) => ({ component: 's', field: 'flipX', value })),
      ...[[8, 8], 'huge'].map((value) => ({ component: 's', field: 'size', value })),
    ),
  )
  .map(([[scene, object], edit]) => ({ op: 'set', scene, object, ...edit }));

it('has the objects, problems and poses of a fresh expansion after any edits of values, through nested prefabs', () => {
  const describeAll = (index, preview) => ({
    objects: Array.from(index.scene(MAIN).descendants(), ({ id, own, values, components, address }) => ({
      id,
      own,
      values,
      components: components.map((each) => [each.own, each.values]),
      isHidden: preview.isHidden(address),
      matrix: [...preview.world.transforms.worldMatrix(preview.entityAt(address))],
    })),
    problems: index
      .problems()
      .map((problem) => JSON.stringify(problem))
      .sort(),
  });
  const previewOf = (index) =>
    new ScenePreview(
      index,
      index.scene(MAIN),
      index.project.registry.features.map((schema) => ({ schema })),
    );
  const property = fc.property(
    fc.array(fc.array(anyEdit, { minLength: 1, maxLength: 2 }), { maxLength: 8 }),
    (batches) => {
      const { project, index } = open();
      const live = previewOf(index);
      for (const commands of batches) {
        expect(project.execute(commands, { document: MAIN }).ok).toBe(true);
        const fresh = new ProjectIndex(project);
        expect(describeAll(index, live)).toEqual(describeAll(fresh, previewOf(fresh)));
        fresh.dispose();
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

it('replaces only the objects that an edit to a prefab reaches, and shares what instances do not override', () => {
  const { project, index } = open();
  const scene = index.scene(MAIN);
  const changed = [];
  scene.changes.subscribe(({ addresses }) => changed.push(...addresses));
  project.execute([{ op: 'set', object: 'body', component: 's', field: 'flipX', value: true }], { document: CAR });
  expect(changed.sort()).toEqual(['a/body', 'b/body', 'c/body']);
  expect(scene.get('a/body').components).toBe(scene.get('c/body').components);
  expect(scene.component('b/body#s').values).toEqual({ flipX: true, flipY: true });
  expect(['a', 'c'].map((car) => scene.component(`${car}/back/cap#f`).values.target)).toEqual([
    '/a/back/hub',
    '/c/back/hub',
  ]);
});

it.each([
  ['pole', ['a/light', 'b/light', 'beacon', 'c/light', 'lamp']],
  ['bulb', ['a/light/bulb', 'b/light/bulb', 'beacon/bulb', 'c/light/bulb', 'lamp/bulb']],
])("turning a prefab's %s replaces that alone and keeps its components, through a variant too", (object, addresses) => {
  const { project, index } = open();
  const scene = index.scene(MAIN);
  const before = addresses.map((address) => scene.get(address).components);
  const changed = [];
  scene.changes.subscribe((change) => changed.push(...change.addresses));
  project.execute([{ op: 'set', object, field: 'rotation', value: 9 }], { document: LAMP });
  expect(changed.sort()).toEqual(addresses);
  for (const [i, address] of addresses.entries()) {
    expect(scene.get(address).values.rotation).toBe(9);
    expect(scene.get(address).components).toBe(before[i]);
  }
});
