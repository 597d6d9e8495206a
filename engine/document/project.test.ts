import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRegistry } from '../catalog/catalog';
import { ScenePreview } from '../preview/scene-preview';
import { createProject, MAIN } from '../testing/projects';
import { formatFile } from './io/project-file';
import { Project } from './project';
import { ProjectIndex } from './project-index';

const PREFAB = '/enemy.prefab.json';
const [ROOTED, VARIANT] = ['/hero.prefab.json', '/elite.prefab.json'];
const EFFECT = '/trail.particles.json';

const start = () =>
  createProject(
    [
      {
        id: 'a',
        position: [10, 20, 1],
        rotation: 30,
        components: [
          { id: 'x', type: 'sprite', mystery: [1] },
          { id: 'y', file: EFFECT },
        ],
      },
      { id: 'b', parent: 'a', scale: [2, 1, 1], components: [{ id: 'x', type: 'followTarget', target: 'c' }] },
      { id: 'c', parent: 'b', components: [{ id: 'z', type: 'fromTheFuture', speed: 3 }] },
      { id: 'd', prefab: PREFAB, overrides: { 'a#x': { flipX: true } } },
      { id: 'f', prefab: VARIANT, overrides: { '#x': { flipY: true }, 'b#y': { '@add': { file: EFFECT } } } },
    ],
    {
      [PREFAB]: {
        objects: [
          { id: 'a', components: [{ id: 'x', type: 'sprite' }] },
          { id: 'b', parent: 'a' },
        ],
      },
      [ROOTED]: {
        objects: [
          { id: 'a', isRoot: true, components: [{ id: 'x', type: 'sprite' }] },
          { id: 'b', parent: 'a' },
        ],
      },
      [VARIANT]: {
        objects: [
          { id: '(base)', prefab: ROOTED, overrides: { 'b#x': { '@add': { type: 'followTarget' }, target: 'c' } } },
          { id: 'c', parent: '(base)', under: 'a' },
        ],
      },
      [EFFECT]: { emitters: [{ emission: { rate: 5 } }] },
    },
  );

const bytesOf = (project) => JSON.stringify([...project.files].map(([path, file]) => [path, formatFile(file)]).sort());

const name = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f', '__proto__');
const object = fc.oneof({ weight: 3, arbitrary: name }, fc.constantFrom('d/a', 'd/b', 'a2', 'f/b', 'f/c', '(base)'));
const component = fc.constantFrom('x', 'x', 'y', 'z', 'sprite');
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const number = fc.oneof(fc.integer({ min: -3, max: 90 }), fc.constant(0.1));
const op = (opName, shape) =>
  fc.record({ op: fc.constant(opName), scene: fc.constantFrom(MAIN, MAIN, MAIN, PREFAB, ROOTED, VARIANT), ...shape });
const anyCommand = fc.oneof(
  op('set', { object, field: fc.constantFrom('position', 'scale'), value: fc.tuple(number, number, number) }),
  op('set', {
    object,
    field: fc.constantFrom('rotation', 'position[1]', 'hiddenInEditor', 'prefab'),
    value: fc.oneof(number, fc.constantFrom(true, 'bad', PREFAB, VARIANT)),
  }),
  op('set', {
    object,
    component,
    field: fc.constantFrom('flipX', 'enabled', 'target', 'emitters[0].prewarm'),
    value: fc.oneof(fc.boolean(), name),
  }),
  op('reset', { object, component: maybe(component), field: fc.constantFrom('position', 'flipX', 'mystery') }),
  op('rename', { object, component: maybe(component), to: name }),
  op('addObjects', {
    parent: maybe(object),
    objects: fc.tuple(
      fc.record({ id: name, prefab: maybe(fc.constant(PREFAB)) }).map((o) => JSON.parse(JSON.stringify(o))),
    ),
  }),
  op('removeObject', { object }),
  op('duplicate', { objects: fc.array(name, { minLength: 1, maxLength: 2 }) }),
  op('reparent', { object, parent: fc.option(object), before: maybe(name) }),
  op('addComponent', { object, value: fc.record({ type: fc.constantFrom('sprite', 'particleFx', 'camera') }) }),
  op('removeComponent', { object, component }),
  op('applyOverride', { object, component: maybe(component) }),
  op('unpack', { object }),
  op('moveComponent', {
    object,
    component,
    to: object,
    copy: fc.boolean(),
    before: maybe(component),
    as: maybe(component),
  }),
  fc.record({
    op: fc.constantFrom('createFile', 'deleteFile'),
    file: fc.constantFrom(EFFECT, PREFAB, '/new.scene.json'),
  }),
);
const batches = fc.array(fc.array(anyCommand, { minLength: 1, maxLength: 2 }), { minLength: 10, maxLength: 40 });
const check = (property) =>
  fc.assert(fc.property(batches, property), { seed: 2, numRuns: Number(process.env.RUNS ?? 120) });

describe('any sequence of commands', () => {
  test('undoes through the same bytes, redoes through them again, and is untouched by a refusal', () => {
    const counts = { applied: 0, refused: 0 };
    check((sequence) => {
      const { project } = start();
      const states = [bytesOf(project)];
      for (const commands of sequence) {
        const outcome = project.execute(commands, { document: MAIN });
        const isStep = project.history.entries('undo', MAIN).length === states.length;
        if (isStep) states.push(bytesOf(project));
        else expect(bytesOf(project)).toBe(states.at(-1));
        expect(outcome.ok || !isStep).toBe(true);
        counts[outcome.ok ? 'applied' : 'refused']++;
      }
      for (const expected of states.slice(0, -1).reverse()) {
        expect(project.undo(MAIN).ok).toBe(true);
        expect(bytesOf(project)).toBe(expected);
      }
      expect(project.dirtyPaths()).toEqual([]);
      for (const expected of states.slice(1)) {
        expect(project.redo(MAIN).ok).toBe(true);
        expect(bytesOf(project)).toBe(expected);
      }
    });
    expect(Math.min(counts.applied, counts.refused)).toBeGreaterThan(300);
  });

  test('saves to files that load as the same project, with the problems that were kept up along the way', () => {
    check((sequence) => {
      const { project, index } = start();
      for (const commands of sequence) {
        project.execute(commands, { document: MAIN });
        index.problems();
      }
      const sources = [...project.files].map(([path, file]) => ({
        path,
        bytes: new TextEncoder().encode(formatFile(file)),
      }));
      const loaded = new Project(createRegistry(), sources);
      const recordsOf = ({ files }) => [...files.get(MAIN).scene.descendants()];
      // Which id a suggestion names may depend on the order in which objects came to be.
      const problemsOf = (from) =>
        from
          .problems()
          .map(({ file, object, component, field }) => [file, object, component, field].join())
          .sort();
      expect(bytesOf(loaded)).toBe(bytesOf(project));
      expect(recordsOf(loaded)).toEqual(recordsOf(project));
      expect(problemsOf(index)).toEqual(problemsOf(new ProjectIndex(loaded)));
    });
  });

  test("leaves the viewport's world as a fresh one would be, through undo too", () => {
    const features = createRegistry().features.map((schema) => ({ schema }));
    const describeWorld = ({ world }) =>
      world
        .descendantsOf()
        .map((entity) => [world.idOf(entity), [...world.transforms.worldMatrix(entity)].map((n) => n + 0)]);
    check((sequence) => {
      const { project, index } = start();
      const live = new ScenePreview(index, index.scene(MAIN), features);
      sequence.forEach((commands, i) => {
        project.execute(commands, { document: MAIN });
        if (i % 7 === 6) project.undo(MAIN);
      });
      const freshIndex = new ProjectIndex(project);
      const fresh = new ScenePreview(freshIndex, freshIndex.scene(MAIN), features);
      expect(describeWorld(live)).toEqual(describeWorld(fresh));
      for (const { address } of fresh.scene.descendants()) expect(live.isHidden(address)).toBe(fresh.isHidden(address));
    });
  });
});

test("the viewport's world finds an object again when its deletion is undone", () => {
  const { project, index } = createProject([
    { id: 'ship' },
    { id: 'eye', components: [{ id: 'f', type: 'followTarget', target: 'ship' }] },
  ]);
  const { world } = new ScenePreview(
    index,
    index.scene(MAIN),
    project.registry.features.map((schema) => ({ schema })),
  );
  const target = () => world.components.of(world.find('/eye'))[0].data.target;
  project.execute([{ op: 'removeObject', object: 'ship' }], { document: MAIN });
  expect(target()).toBe(-1);
  project.undo(MAIN);
  expect(world.idOf(target())).toBe('/ship');
});

describe('history', () => {
  const moveTo = (x) => [{ op: 'set', object: 'a', field: 'position[0]', value: x }];

  test('a gesture is one step, and none when it ends where it began or is cancelled', () => {
    const { project } = start();
    const before = bytesOf(project);
    for (const finish of [(gesture) => gesture.cancel(), (gesture) => gesture.update(moveTo(10)) && gesture.commit()]) {
      const gesture = project.begin({ document: MAIN });
      gesture.update(moveTo(50));
      finish(gesture);
      expect([bytesOf(project), project.dirtyPaths()]).toEqual([before, []]);
    }
    const gesture = project.begin({ document: MAIN });
    for (const x of [11, 12, 13]) gesture.update(moveTo(x));
    gesture.commit();
    expect(project.history.entries('undo', MAIN)).toHaveLength(1);
  });

  test('a step over several files undoes whole, or refuses and names the file in its way', () => {
    const { project } = start();
    const before = bytesOf(project);
    project.execute([...moveTo(1), { op: 'rename', scene: PREFAB, object: 'a', to: 'head' }], { document: MAIN });
    project.execute([{ op: 'removeObject', object: 'b' }], { document: PREFAB });
    const during = bytesOf(project);
    expect(project.undo(MAIN).problem.message).toContain(PREFAB);
    expect(bytesOf(project)).toBe(during);
    project.undo(PREFAB);
    project.undo(MAIN);
    expect(bytesOf(project)).toBe(before);
  });

  test('an edit made while a save is on its way stays dirty, and undoing past a save is dirty again', () => {
    const { project } = start();
    project.execute(moveTo(1), { document: MAIN });
    const [pending] = project.pendingSaves();
    project.execute(moveTo(2), { document: MAIN });
    project.markSaved(pending);
    const dirtiness = [
      project.isDirty(MAIN),
      project.undo(MAIN) && project.isDirty(MAIN),
      project.undo(MAIN) && project.isDirty(MAIN),
    ];
    expect(dirtiness).toEqual([true, false, true]);
  });

  test('a file that turns unreadable on disk is never written over, and undo brings back what was there', () => {
    const { project } = start();
    const before = bytesOf(project);
    project.reload(MAIN, { path: MAIN, bytes: new TextEncoder().encode('{\n"objects": [\n<<<<<<< HEAD\n') });
    expect(project.execute(moveTo(1), { document: MAIN }).problem).toMatchObject({ file: MAIN, line: 3 });
    expect(project.pendingSaves()).toEqual([]);
    project.undo(MAIN);
    expect([bytesOf(project), project.dirtyPaths()]).toEqual([before, [MAIN]]);
  });
});
