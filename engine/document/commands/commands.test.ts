import { describe, expect, test } from 'vitest';
import { transformPoint } from '../../base/math/affine';
import { createProject, MAIN } from '../../testing/projects';
import { formatFile } from '../io/project-file';
import { worldMatrixAt } from '../model/expansion';

function editing(objects, files = {}) {
  const { project, index } = createProject(objects, files);
  const text = (path = MAIN) => formatFile(project.files.get(path));
  return {
    project,
    index,
    text,
    run: (...commands) => project.execute(commands, { document: MAIN }),
    saved: (id) => JSON.parse(text()).objects.find((object) => object.id === id),
    corners: (key) =>
      [
        [0, 0],
        [10, 0],
        [10, 10],
        [0, 10],
      ].flatMap(([x, y]) => transformPoint(worldMatrixAt(project, MAIN, index.scene(MAIN).scene, key), x, y)),
  };
}

describe('set', () => {
  test('changes one line of the file, and leaves a default out', () => {
    const { run, text, saved } = editing([{ id: 'a', position: [1, 2, 0], rotation: 5 }]);
    const before = text().split('\n');
    run({ op: 'set', object: 'a', field: 'position[1]', value: 90 });
    expect(
      text()
        .split('\n')
        .filter((line) => !before.includes(line)),
    ).toEqual(['      "position": [1, 90, 0],']);
    run({ op: 'set', object: 'a', field: 'rotation', value: 0 });
    expect(saved('a')).toEqual({ id: 'a', position: [1, 90, 0] });
  });

  test('keeps and flags an invalid value, and refuses an unknown field by name', () => {
    const { run, saved, index } = editing([{ id: 'a', components: [{ id: 'c', type: 'camera' }] }]);
    expect(run({ op: 'set', object: 'a', component: 'c', field: 'orthoSize', value: -5 }).ok).toBe(true);
    expect(saved('a').components[0].orthoSize).toBe(-5);
    expect(index.problems()).toMatchObject([{ severity: 'error', object: 'a', component: 'c', field: 'orthoSize' }]);
    expect(run({ op: 'set', object: 'a', component: 'c', field: 'orthosize', value: 1 }).problem.message).toContain(
      'Did you mean "orthoSize"',
    );
  });
});

describe('reparent', () => {
  test('keeps the world transform, with worked numbers', () => {
    const { run, saved } = editing([
      { id: 'p', position: [100, 0, 2], rotation: 90, scale: [2, 2, 1] },
      { id: 'c', position: [100, 50, 3] },
    ]);
    expect(run({ op: 'reparent', object: 'c', parent: 'p' }).warnings).toEqual([]);
    expect(saved('c')).toEqual({ id: 'c', parent: 'p', position: [25, 0, 1], rotation: -90, scale: [0.5, 0.5, 1] });
    run({ op: 'reparent', object: 'c', parent: null });
    expect(saved('c')).toEqual({ id: 'c', position: [100, 50, 3] });
  });

  test.each([
    [{ rotation: 45 }, false],
    [{ scale: [-1, 1, 1] }, false],
    [{ rotation: [20, 30, 40], scale: [3, 3, 3] }, false],
    [{ scale: [2, 1, 1] }, true],
    [{ rotation: 45, scale: [0, 0, 1] }, true],
  ])('under %j the corners stay where they were, or it warns (%s)', (parent, warns) => {
    const { run, corners, text } = editing([
      { id: 'p', ...parent },
      { id: 'c', position: [7, 8, 0], rotation: 30 },
    ]);
    const before = corners('c');
    expect(run({ op: 'reparent', object: 'c', parent: 'p' }).warnings.length > 0).toBe(warns);
    expect(corners('c').every((value, i) => Math.abs(value - before[i]) < 1e-6)).toBe(!warns);
    expect(text()).not.toContain('null');
  });

  test('refuses a cycle', () => {
    const { run } = editing([{ id: 'a' }, { id: 'b', parent: 'a' }]);
    expect(run({ op: 'reparent', object: 'a', parent: 'b' }).problem.message).toContain('cycle');
  });
});

describe('references between objects', () => {
  const rig = [
    { id: 'rig' },
    { id: 'hero', parent: 'rig' },
    { id: 'eye', parent: 'rig', components: [{ id: 'f', type: 'followTarget', target: 'hero' }] },
  ];

  test('follow a rename, which keeps the key', () => {
    const { run, saved } = editing(rig);
    run({ op: 'rename', object: 'hero', to: 'player' });
    expect([saved('player').key, saved('eye').components[0].target]).toEqual(['hero', 'player']);
  });

  test('within a duplicated group point at the copies', () => {
    const { run, saved } = editing(rig);
    expect(run({ op: 'duplicate', objects: ['rig', 'hero'] }).created).toEqual(['rig2']);
    expect([saved('eye2').parent, saved('eye2').components[0].target, saved('eye').components[0].target]).toEqual([
      'rig2',
      'hero2',
      'hero',
    ]);
  });

  test('are flagged when their target goes, until undo brings it back', () => {
    const { run, index, project } = editing(rig);
    expect(index.problems()).toEqual([]);
    run({ op: 'removeObject', object: 'hero' });
    expect(index.problems()).toMatchObject([{ severity: 'error', object: 'eye', field: 'target' }]);
    project.undo(MAIN);
    expect(index.problems()).toEqual([]);
  });
});

describe('prefab instances', () => {
  const PREFAB = '/enemy.prefab.json';
  const files = {
    [PREFAB]: {
      objects: [{ id: 'body' }, { id: 'head', parent: 'body', components: [{ id: 'face', type: 'sprite' }] }],
    },
  };

  test('keep their overrides and added children when the prefab is renamed and rearranged, and report orphans', () => {
    const { run, index, saved } = editing([{ id: 'boss', prefab: PREFAB }], files);
    run(
      { op: 'set', object: 'boss/head', component: 'face', field: 'flipX', value: true },
      { op: 'addObjects', parent: 'boss/head', objects: [{ id: 'hat' }] },
    );
    run(
      { op: 'rename', scene: PREFAB, object: 'head', to: 'skull' },
      { op: 'rename', scene: PREFAB, object: 'skull', component: 'face', to: 'mask' },
      { op: 'reparent', scene: PREFAB, object: 'skull', parent: null },
    );
    const scene = index.scene(MAIN);
    expect(scene.byId('/boss/skull').components[0]).toMatchObject({ id: 'mask', values: { flipX: true } });
    expect(scene.parentOf(scene.byId('/hat')).id).toBe('/boss/skull');
    run({ op: 'removeObject', scene: PREFAB, object: 'skull' });
    expect(index.problems().map(({ severity, field }) => [severity, field])).toEqual([
      ['warning', 'overrides'],
      ['warning', 'under'],
    ]);
    expect(saved('boss').overrides).toEqual({ 'head#face': { flipX: true } });
  });

  test('cannot contain themselves, and the chain is named', () => {
    const { run } = editing([], { ...files, '/nest.prefab.json': { objects: [{ id: 'inner', prefab: PREFAB }] } });
    const { problem } = run({
      op: 'addObjects',
      scene: PREFAB,
      objects: [{ id: 'loop', prefab: '/nest.prefab.json' }],
    });
    expect(problem.message).toContain(`${PREFAB} > /nest.prefab.json > ${PREFAB}`);
  });
});

describe('components', () => {
  const two = [
    {
      id: 'a',
      components: [
        { id: 's', type: 'sprite', flipX: true },
        { id: 't', type: 'label' },
      ],
    },
    { id: 'b' },
  ];

  test('move, copy and reorder with their values, and a twin id is refused', () => {
    const { run, saved } = editing(two);
    run({ op: 'moveComponent', object: 'a', component: 't', to: 'a', before: 's' });
    run({ op: 'moveComponent', object: 'a', component: 's', to: 'b', copy: true });
    expect(saved('a').components.map(({ id }) => id)).toEqual(['t', 's']);
    expect(saved('b').components).toEqual([{ id: 's', type: 'sprite', flipX: true }]);
    expect(run({ op: 'moveComponent', object: 'a', component: 's', to: 'b' }).problem.message).toContain(
      'already has a component "s"',
    );
  });

  test('that live in a file get it in the same step, and edits to its fields go there', () => {
    const { run, saved, text, project } = editing(two);
    run({ op: 'addComponent', object: 'b', value: { type: 'particleFx' } });
    run({ op: 'set', object: 'b', component: 'particleFx', field: 'emitters[0].friction', value: 7 });
    expect(saved('b').components).toEqual([{ id: 'particleFx', file: '/b.particles.json' }]);
    expect(JSON.parse(text('/b.particles.json')).emitters[0].friction).toBe(7);
    project.undo(MAIN);
    project.undo(MAIN);
    expect([project.files.has('/b.particles.json'), project.pendingSaves()]).toEqual([false, []]);
  });
});
