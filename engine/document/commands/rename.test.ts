import { describe, expect, test } from 'vitest';
import { createProject, MAIN } from '../../testing/projects';
import { followAddresses } from '../model/patch';

const PREFAB = '/enemy.prefab.json';
const rename = (object, to, more = {}) => ({ op: 'rename', object, to, ...more });

function editing(objects, files = {}) {
  const { project, index } = createProject(objects, files);
  return {
    project,
    index,
    run: (...commands) => expect(project.execute(commands, { document: MAIN }).problem).toBeUndefined(),
    written: (path = MAIN) => JSON.parse(project.textOf(path)),
  };
}

describe('naming something new', () => {
  const added = [
    { id: 'object', components: [{ id: 'sprite', type: 'sprite' }] },
    { id: 'b', parent: 'object' },
    { id: 'c', parent: 'object' },
    { id: 'last' },
  ];

  test('leaves no key and keeps the order, and a selection follows it through undo and redo', () => {
    const { project, index, run, written } = editing([]);
    run({ op: 'addObjects', objects: added });
    let selections = { [MAIN]: ['object#sprite', 'object2'] };
    project.changes.subscribe((change) => {
      selections = followAddresses(selections, change);
    });
    const scene = index.scene(MAIN);
    run(rename('object', 'ship'), rename('ship', 'hull', { component: 'sprite' }));
    expect(scene.originOf('ship#hull')).toBe('object#sprite');
    const named = [
      { id: 'ship', components: [{ id: 'hull', type: 'sprite' }] },
      { id: 'b', parent: 'ship' },
      { id: 'c', parent: 'ship' },
      { id: 'last' },
    ];
    expect([written().objects, selections[MAIN]]).toEqual([named, ['ship#hull', 'object2']]);
    project.undo(MAIN);
    expect([written().objects, selections[MAIN]]).toEqual([added, ['object#sprite', 'object2']]);
    project.redo(MAIN);
    expect([written().objects, index.scene(MAIN).childrenOf('ship')]).toEqual([named, ['b', 'c']]);
  });

  test('keeps the key once it has been saved, even after a deletion is undone', () => {
    const { project, run, written } = editing([]);
    run({ op: 'addObjects', objects: added });
    for (const save of project.pendingSaves()) project.markSaved(save);
    run({ op: 'removeObject', object: 'object' });
    project.undo(MAIN);
    run(rename('object', 'ship'), rename('ship', 'hull', { component: 'sprite' }));
    expect(written().objects[0]).toMatchObject({ key: 'object', components: [{ key: 'sprite' }] });
  });

  test('keeps the key that an override addresses', () => {
    const { run, written, index } = editing([{ id: 'boss', prefab: PREFAB }], { [PREFAB]: {} });
    const scene = PREFAB;
    run({ op: 'addObjects', scene, objects: added });
    run({ op: 'set', object: 'boss/object', component: 'sprite', field: 'flipX', value: true });
    run(
      rename('object', 'head', { scene }),
      rename('head', 'face', { scene, component: 'sprite' }),
      rename('last', 'tail', { scene }),
    );
    expect(written(PREFAB).objects.map(({ key }) => key)).toEqual(['object', undefined, undefined, undefined]);
    expect(index.scene(MAIN).byId('/boss/head').components[0].values).toEqual({ flipX: true });
  });
});

test('tracks follow a renamed component, and leave its namesakes alone', () => {
  const animator = (...tracks) => ({ id: 'animator', type: 'animator', clips: [{ tracks }] });
  const track = (object) => ({ object, component: 'sprite', field: 'tint' });
  const sprite = { id: 'sprite', type: 'sprite' };
  const { run, written, index } = editing(
    [
      { id: 'boss', prefab: PREFAB },
      { id: 'a', components: [animator(track('boss/head'), track('')), sprite] },
    ],
    { [PREFAB]: { objects: [{ id: 'head', components: [animator(track('')), sprite] }] } },
  );
  run(rename('head', 'face', { scene: PREFAB, component: 'sprite' }));
  const targets = ({ components }) => components[0].clips[0].tracks.map(({ component }) => component);
  expect([written().objects[1], written(PREFAB).objects[0]].map(targets)).toEqual([['face', 'sprite'], ['face']]);
  expect(index.problems()).toEqual([]);
});

test("a replay's expectations follow renames in their own scene", () => {
  const other = '/other.scene.json';
  const elsewhere = { object: '/boss/head', scene: other };
  const { run, written, project } = editing([{ id: 'boss', prefab: PREFAB }], {
    [PREFAB]: { objects: [{ id: 'head', components: [{ id: 'sprite', type: 'sprite' }] }] },
    [other]: {},
    '/a.replay.json': { expect: [{ object: '/boss/head', component: 'sprite' }, elsewhere, { log: 'boss' }] },
    '/b.replay.json': { scene: other, expect: [{ object: '/boss' }] },
  });
  run(
    rename('boss', 'king'),
    rename('head', 'skull', { scene: PREFAB }),
    rename('skull', 'face', { scene: PREFAB, component: 'sprite' }),
  );
  expect(written('/a.replay.json').expect).toEqual([
    { object: '/king/skull', component: 'face' },
    elsewhere,
    { log: 'boss' },
  ]);
  expect(project.isDirty('/b.replay.json')).toBe(false);
});
