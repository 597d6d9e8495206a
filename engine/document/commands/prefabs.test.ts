import { describe, expect, test } from 'vitest';
import { bakeScene } from '../../bundle/bake';
import { createProject, MAIN } from '../../testing/projects';
import { formatFile } from '../io/project-file';
import { worldMatrixAt } from '../model/expansion';
import { findUsages } from '../model/references';

const CAR = '/car.prefab.json';
const follow = (target) => [{ id: 'f', type: 'followTarget', target }];

function editing(objects, files = {}) {
  const { project, index, readAsset } = createProject(objects, files);
  const run = (...commands) => project.execute(commands, { document: MAIN });
  const json = (path = MAIN) => JSON.parse(formatFile(project.files.get(path)));
  const bytes = () => JSON.stringify([...project.files].map(([path, file]) => [path, formatFile(file)]).sort());
  const targets = () =>
    bakeScene(index.scene(MAIN)).objects.flatMap(({ id, components }) =>
      components.flatMap(({ values }) => (values.target ? `${id} > ${values.target}` : [])),
    );
  const place = (id) =>
    [...worldMatrixAt(project, MAIN, index.scene(MAIN).scene, index.scene(MAIN).byId(id).address)].map(
      (n) => Number(n.toFixed(6)) + 0,
    );
  return { project, index, readAsset, run, json, bytes, targets, place };
}

describe('a prefab made from a selection', () => {
  const objects = [
    { id: 'goal' },
    { id: 'road', rotation: 90, scale: [2, 2, 1] },
    { id: 'body', parent: 'road', position: [10, 0, 0], rotation: 15, components: follow('goal') },
    { id: 'wheel', parent: 'body', position: [1, 2, 0], components: follow('body') },
    { id: 'sign', position: [5, 5, 0], components: follow('wheel') },
    { id: 'eye', components: follow('wheel') },
  ];
  const make = { op: 'makePrefab', objects: ['body', 'wheel', 'sign'], prefab: CAR };

  test('moves nothing, keeps references in, out and within, and undoes whole', () => {
    const { run, place, targets, json, index, bytes, project } = editing(objects);
    const before = { bytes: bytes(), places: ['/body', '/wheel', '/sign'].map(place) };
    expect(run(make).created).toEqual(['car']);
    expect(['/car/body', '/car/wheel', '/car/sign'].map(place)).toEqual(before.places);
    expect(targets()).toEqual([
      '/car/body > /goal',
      '/car/wheel > /car/body',
      '/car/sign > /car/wheel',
      '/eye > /car/wheel',
    ]);
    expect([index.problems(), json(CAR).objects[0].components]).toEqual([[], [{ id: 'f', type: 'followTarget' }]]);
    project.undo(MAIN);
    expect(bytes()).toBe(before.bytes);
  });

  test('unpacks with its overrides, its added children and every reference, under free ids', () => {
    const { run, place, targets, index } = editing(objects);
    run(
      make,
      { op: 'addObjects', objects: [{ id: 'wheel' }] },
      { op: 'addObjects', parent: 'car/wheel', objects: [{ id: 'cap', position: [3, 0, 0] }] },
    );
    run({ op: 'set', object: 'car/wheel', field: 'rotation', value: 45 });
    const before = ['/car/wheel', '/cap'].map(place);
    expect(run({ op: 'unpack', object: 'car' }).ok).toBe(true);
    expect([['/wheel2', '/cap'].map(place), index.problems()]).toEqual([before, []]);
    expect(targets()).toEqual(['/body > /goal', '/wheel2 > /body', '/sign > /wheel2', '/eye > /wheel2']);
  });

  test('can be renamed inside, and references from the scene follow', () => {
    const { run, targets } = editing(objects);
    run(make, { op: 'rename', scene: CAR, object: 'wheel', to: 'tyre' });
    expect(targets()).toContain('/eye > /car/tyre');
  });

  test('takes an override back for every instance, unless it names something outside', () => {
    const { run, index, json } = editing(objects);
    run(
      make,
      { op: 'duplicate', objects: ['car'] },
      { op: 'set', object: 'car/wheel', component: 'f', field: 'target', value: 'car/sign' },
    );
    expect(run({ op: 'applyOverride', object: 'car/wheel', component: 'f', field: 'target' }).ok).toBe(true);
    expect(index.scene(MAIN).byId('/car2/wheel').components[0].values.target).toBe('/car2/sign');
    expect(json().objects.find(({ id }) => id === 'car').overrides).toEqual({ 'body#f': { target: 'goal' } });
    expect(run({ op: 'applyOverride', object: 'car/body', component: 'f', field: 'target' }).problem.message).toContain(
      'outside the prefab',
    );
  });
});

test('an override that would put a prefab inside itself is refused with the chain, so it can never be applied', () => {
  const { run } = editing([{ id: 'a', prefab: CAR }], { [CAR]: { objects: [{ id: 'seat' }] } });
  expect(run({ op: 'set', object: 'a/seat', field: 'prefab', value: CAR }).problem.message).toContain(
    `${CAR} > ${CAR}`,
  );
});

describe('moving a file', () => {
  const sprite = (image) => ({ id: 's', type: 'sprite', image });
  const start = () =>
    editing(
      [
        {
          id: 'a',
          components: [
            sprite('art/ship.png'),
            { id: 'l', type: 'label', text: '/art/ship.png' },
            { id: 'p', file: '/art/fx.particles.json' },
          ],
        },
        { id: 'car', prefab: CAR, overrides: { 'body#s': { image: '/art/ship.png' } } },
        { id: 'b', components: [{ id: 'u', type: 'unknownKind', skins: ['/art/ship.png'] }] },
      ],
      {
        '/art/ship.png': new Uint8Array([1, 2, 3]),
        '/art/fx.particles.json': { emitters: [{ sprite: '/art/ship.png' }] },
        [CAR]: { objects: [{ id: 'body', components: [sprite('')] }] },
        '/closed.scene.json': { objects: [{ id: 'c', components: [sprite('/art/ship.png')] }] },
        '/code.ts': `export const one = '/art/ship.png';\nexport const any = (name) => '/art/' + name;\nimport './art/lib';`,
        '/art/lib.ts': '',
      },
    );

  test('keeps every reference through a rename, a move of its folder and a change of case, and undoes to the same bytes', async () => {
    const { project, index, readAsset, run, bytes, json } = start();
    const before = bytes();
    expect(findUsages(project, new Set(['/art/ship.png']))).toHaveLength(6);
    await project.hold(['/art/'], readAsset);
    expect(run({ op: 'moveFile', file: '/art/ship.png', to: '/art/hero.png' }).warnings).toEqual([]);
    const { warnings } = run({ op: 'moveFile', file: '/art/', to: '/gfx/main/' });
    expect(warnings.map(({ file, line }) => `${file}:${line}`)).toEqual(['/code.ts:2']);
    run(
      { op: 'moveFile', file: '/gfx/main/hero.png', to: '/gfx/main/Hero.png' },
      { op: 'moveFile', file: MAIN, to: '/start.scene.json' },
    );

    expect(findUsages(project, new Set(['/gfx/main/Hero.png']))).toHaveLength(6);
    expect(json('/start.scene.json').objects[0].components[1].text).toBe('/art/ship.png');
    expect(index.problems().filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(project.files.get('/code.ts').text).toContain("import './gfx/main/lib';");
    expect(project.pendingSaves().find(({ path }) => path.endsWith('Hero.png')).content).toEqual(
      new Uint8Array([1, 2, 3]),
    );
    for (let i = 0; i < 3; i++) project.undo(MAIN);
    expect([bytes(), project.pendingSaves()]).toEqual([before, []]);
  });

  test('keeps the comments of a hand-written file that nothing else changes', () => {
    const text = '{ "objects": [] } // by hand';
    const { project, run } = editing([], { '/a.scene.json': text });
    run({ op: 'moveFile', file: '/a.scene.json', to: '/b.scene.json' });
    expect(project.pendingSaves()[0]).toMatchObject({ path: '/b.scene.json', content: text });
  });

  test('that changes only case deletes first, since some systems see one file', async () => {
    const { project, readAsset, run } = start();
    await project.hold(['/art/ship.png'], readAsset);
    run({ op: 'moveFile', file: '/art/ship.png', to: '/art/Ship.png' });
    expect(project.pendingSaves()[0]).toMatchObject({ path: '/art/ship.png', content: undefined });
  });

  test.each([
    [CAR, '/closed.scene.json', 'already exists'],
    [CAR, '/car.scene.json', 'keep the ending ".prefab.json"'],
    [CAR, '/a?.prefab.json', 'Choose a name without them'],
    ['/art/ship.png', '/ship.png', 'has not been read'],
    ['/diorama.json', '/x/diorama.json', 'must stay'],
  ])('%s to %s is refused', (file, to, words) => {
    expect(start().run({ op: 'moveFile', file, to }).problem.message).toContain(words);
  });
});

test('an instance that would play otherwise than the editor shows it is named', () => {
  const prefab = '/a.prefab.json';
  const sprite = { id: 'sprite', type: 'sprite' };
  const { index } = createProject(
    [
      { id: 'merged', prefab, instancing: 'merged', components: [sprite] },
      { id: 'flat', prefab, instancing: 'flat' },
      { id: 'eye', components: [{ id: 'follow', type: 'followTarget', target: 'flat' }] },
    ],
    { [prefab]: { objects: [{ id: 'root', position: [10, 0, 0], components: [sprite] }] } },
  );
  expect(index.problems().map(({ object, message }) => `${object}: ${message}`)).toEqual(
    [/^merged: .*both have a component "sprite"/, /^merged: .*transform of "root"/, /^eye: .*a flat instance/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
});
