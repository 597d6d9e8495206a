import { describe, expect, test } from 'vitest';
import { bakeScene } from '../../bundle/bake';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { formatFile } from '../io/project-file';
import { mergeFiles } from '../merge/merge';
import { prefabsBeneath } from './overrides';

const [ENEMY, ELITE, SQUAD, HERO] = ['enemy', 'elite', 'squad', 'hero'].map((name) => `/${name}.prefab.json`);
const sprite = (id, more = {}) => ({ id, type: 'sprite', ...more });
const follow = (target) => ({ id: 'follow', type: 'followTarget', target });
const FILES = {
  [ENEMY]: { objects: [{ id: 'body' }, { id: 'head', parent: 'body', components: [sprite('face'), sprite('eyes')] }] },
  [SQUAD]: { objects: [{ id: 'chief', prefab: ENEMY }] },
};
const TWO = [
  { id: 'boss', prefab: ENEMY },
  { id: 'other', prefab: ENEMY },
];

function editing(objects = TWO, files = FILES) {
  const { project, index } = createProject(objects, files);
  const attempt = (command, document = MAIN) => project.execute([command], { document }).problem?.message;
  const run = (command, document = MAIN) => expect(attempt(command, document)).toBeUndefined();
  const json = (path = MAIN) => JSON.parse(project.textOf(path));
  const game = (path = MAIN) => bakeScene(index.scene(path)).objects;
  const ids = (path = MAIN) => game(path).map(({ id }) => id);
  const parts = (id, path = MAIN) => game(path).find((each) => each.id === id).components;
  const partIds = (id, path = MAIN) => parts(id, path).map((each) => each.id);
  const problems = () => index.problems().map(({ message }) => message);
  return { project, index, attempt, run, json, game, ids, parts, partIds, problems };
}
const merged = (sides, path = MAIN) =>
  mergeFiles(
    { project: sides[1].project, path },
    sides.map(({ project }) => project.files.get(path)),
  );
const add = (object, value) => ({ op: 'addComponent', object, value });
const remove = (object, component) => ({ op: 'removeComponent', object, component });
const set = (object, component, field, value) => ({ op: 'set', object, component, field, value });

describe('an instance that adds and removes components', () => {
  test('changes itself alone, in format 2, and is format 1 again once reverted', () => {
    const { run, partIds, json, problems, project } = editing();
    run(add('boss/head', sprite('hat', { flipX: true })));
    run(add('boss/head', sprite('beard')));
    run(remove('boss/head', 'eyes'));
    expect([partIds('/boss/head'), partIds('/other/head')]).toEqual([
      ['face', 'hat', 'beard'],
      ['face', 'eyes'],
    ]);
    expect(json()).toMatchObject({
      format: 2,
      objects: [
        { overrides: { 'head#eyes': { '@remove': true }, 'head#hat': { '@add': { type: 'sprite' }, flipX: true } } },
        {},
      ],
    });
    expect(problems()).toEqual([]);
    run({ op: 'removeOverrides', object: 'boss' });
    expect(json()).toEqual({ format: 1, objects: TWO });
    project.undo(MAIN);
    expect(partIds('/boss/head')).toEqual(['face', 'hat', 'beard']);
  });

  test('moves, renames and reorders them, and keeps them through a copy, a rename in the prefab and unpacking', () => {
    const { run, parts, partIds, json } = editing([...TWO, { id: 'loose', components: [sprite('cape')] }]);
    run(set('boss/head', 'face', 'flipY', true));
    run({ op: 'moveComponent', object: 'boss/head', component: 'face', to: 'boss/body' });
    run({ op: 'moveComponent', object: 'loose', component: 'cape', to: 'boss/body', before: 'face' });
    run({ op: 'rename', object: 'boss/body', component: 'cape', to: 'cloak' });
    run({ op: 'rename', object: 'body', to: 'trunk' }, ENEMY);
    run({ op: 'addObjects', objects: [json().objects[0]] });
    run({ op: 'unpack', object: 'boss' });
    for (const prefix of ['/', '/boss2/']) {
      expect(parts(`${prefix}trunk`)).toMatchObject([{ id: 'cloak' }, { id: 'face', values: { flipY: true } }]);
      expect(partIds(`${prefix}head`)).toEqual(['eyes']);
    }
  });

  test.each([SQUAD, ENEMY])('applies an addition, a removal and a field to %s', (prefab) => {
    const { run, parts, partIds, json, project, problems } = editing([{ id: 'a', prefab: SQUAD }, { id: 'goal' }]);
    const object = 'a/chief/head';
    run(add(object, follow('a/chief/body')));
    run(remove(object, 'eyes'));
    run(set(object, 'face', 'flipX', true));
    const before = parts(`/${object}`);
    for (const component of ['follow', 'eyes', 'face']) {
      expect(prefabsBeneath(project, MAIN, object, component)).toEqual([SQUAD, ENEMY]);
      run({ op: 'applyOverride', object, component, prefab });
    }
    expect(parts(`/${object}`)).toEqual(before);
    expect(json().objects[0].overrides).toBeUndefined();
    expect(partIds('/head', ENEMY)).toEqual(prefab === ENEMY ? ['face', 'follow'] : ['face', 'eyes']);
    expect([MAIN, SQUAD, ENEMY].map((path) => json(path).format ?? 1)).toEqual([1, prefab === SQUAD ? 2 : 1, 1]);
    expect(problems()).toEqual([]);
  });

  test('is checked for what its components need of each other', () => {
    const { run, problems } = editing();
    run(add('boss/body', { type: 'guiButton' }));
    expect(problems()).toContainEqual(expect.stringContaining('takes its size from a Box node'));
  });

  test('keeps its own, with a warning, when the prefab gains one of the same id', () => {
    const { run, parts, problems } = editing();
    run(add('boss/body', sprite('hat', { flipX: true })));
    run(add('body', sprite('hat')), ENEMY);
    expect(parts('/boss/body')).toMatchObject([{ values: { flipX: true } }]);
    expect(problems()).toEqual([expect.stringContaining('takes its place')]);
  });

  test('merges with what the other side has added and removed', () => {
    const sides = [editing(), editing(), editing()];
    sides[1].run(add('boss/head', sprite('hat')));
    sides[2].run(add('boss/head', sprite('beard')));
    sides[2].run(remove('boss/head', 'eyes'));
    const { file, conflicts } = merged(sides);
    expect(conflicts).toEqual([]);
    expect(Object.keys(file.scene.get('boss').overrides).sort()).toEqual(['head#beard', 'head#eyes', 'head#hat']);
  });
});

test('an added component that one side removes and the other edits is a conflict, and is kept whole', () => {
  const sides = [editing(), editing(), editing()];
  for (const { run } of sides) run(add('boss/head', sprite('hat')));
  sides[1].run(remove('boss/head', 'hat'));
  sides[2].run(set('boss/head', 'hat', 'flipX', true));
  const { file, conflicts } = merged(sides);
  expect(conflicts).toMatchObject([{ ours: { says: 'deleted' } }]);
  expect(file.scene.get('boss').overrides).toEqual({ 'head#hat': { '@add': { type: 'sprite' }, flipX: true } });
});

describe('a variant', () => {
  function withVariant() {
    const state = editing();
    state.run({ op: 'makeVariant', prefab: ENEMY, to: ELITE });
    state.run(set('head', 'face', 'flipX', true), ELITE);
    state.run({ op: 'addObjects', parent: 'head', objects: [{ id: 'crown', components: [follow('body')] }] }, ELITE);
    state.run(set('boss', undefined, 'prefab', ELITE));
    return state;
  }

  test('has the ids of its base, overrides it, and follows it', () => {
    const { run, ids, parts, json, problems, game } = withVariant();
    run(set('boss/head', 'eyes', 'flipY', true));
    run({ op: 'rename', object: 'body', to: 'trunk' }, ENEMY);
    run(add('head', sprite('ears')), ENEMY);
    expect(ids(ELITE)).toEqual(['/trunk', '/head', '/crown']);
    expect(game().slice(1, 4)).toMatchObject([
      { id: '/boss/trunk', parent: '/boss' },
      { id: '/boss/head' },
      { id: '/boss/crown', parent: '/boss/head', components: [{ values: { target: '/boss/trunk' } }] },
    ]);
    expect(parts('/boss/head').map(({ values }) => values)).toEqual([{ flipX: true }, { flipY: true }, {}]);
    expect(parts('/other/head')[0].values).toEqual({});
    expect([json().objects[0].overrides, json().format, json(ELITE).format]).toEqual([
      { 'head#eyes': { flipY: true } },
      1,
      2,
    ]);
    expect(problems()).toEqual([]);
  });

  test('applies to its base, and unpacks into a prefab of its own', () => {
    const { run, game, json, parts } = withVariant();
    run(set('boss/head', 'eyes', 'flipY', true));
    run({ op: 'applyOverride', object: 'boss/head', component: 'eyes', field: 'flipY', prefab: ENEMY });
    expect(parts('/other/head')[1].values).toEqual({ flipY: true });
    const before = game();
    run({ op: 'unpack', object: '(base)' }, ELITE);
    expect([game(), json(ELITE).format]).toEqual([before, 1]);
  });

  test('refuses cycles, twin ids, and changes to its base as an object', () => {
    const { attempt, run, ids } = withVariant();
    run({ op: 'makeVariant', prefab: ELITE, to: '/king.prefab.json' });
    expect(attempt({ op: 'addObjects', objects: [{ id: 'x', prefab: '/king.prefab.json' }] }, ENEMY)).toContain(
      'contain each other',
    );
    expect(attempt(set('(base)', undefined, 'prefab', '/king.prefab.json'), ELITE)).toContain('each other');
    expect(attempt({ op: 'rename', object: 'head', to: 'crown' }, ENEMY)).toContain(ELITE);
    expect(attempt({ op: 'reset', object: '(base)', field: 'prefab' }, ELITE)).toContain('follows');
    expect(attempt({ op: 'removeObject', object: '(base)' }, ELITE)).toContain('follows');
    expect(attempt({ op: 'removeObject', object: 'head' }, ELITE)).toContain('part of the prefab');
    run({ op: 'addObjects', objects: [{ id: 'head' }] }, ELITE);
    expect(ids(ELITE)).toContain('/head2');
  });

  test('merges an override with a rename of an object that it has added', () => {
    const sides = [withVariant(), withVariant(), withVariant()];
    for (const { project } of sides) project.markSaved(project.pendingSaves());
    sides[1].run({ op: 'rename', object: 'crown', to: 'cap' }, ELITE);
    sides[2].run(add('body', follow('crown')), ELITE);
    const { file, conflicts } = merged(sides, ELITE);
    const { parts, problems } = editing([], { ...FILES, [ELITE]: formatFile(file) });
    expect([conflicts, parts('/body', ELITE)[0].values]).toEqual([[], { target: '/cap' }]);
    expect(problems().filter((message) => !message.includes('moves with'))).toEqual([]);
  });

  test('that was written to follow itself is a problem', () => {
    const { problems } = editing([{ id: 'a', prefab: ELITE }], {
      [ELITE]: { objects: [{ id: '(base)', prefab: ELITE }] },
    });
    expect(problems()).toContainEqual(expect.stringContaining('Variants follow each other'));
  });

  test('made from an instance takes over its changes, but for those that name the scene', () => {
    const { run, game, json, partIds } = editing([...TWO, { id: 'goal' }]);
    run(add('boss/body', follow('goal')));
    run(remove('boss/head', 'eyes'));
    const before = game();
    run({ op: 'makeVariant', prefab: ENEMY, to: ELITE, object: 'boss' });
    expect([game(), partIds('/head', ELITE)]).toEqual([before, ['face']]);
    expect(json().objects[0]).toEqual({
      id: 'boss',
      prefab: ELITE,
      overrides: { 'body#follow': { '@add': { type: 'followTarget' }, target: 'goal' } },
    });
  });

  test('is spawned by a factory as its base would be, with the script that it adds', async () => {
    const { run, project } = withVariant();
    run({ op: 'createFile', file: '/hi.lua', text: 'function init(self) print(go.get_id()) end' });
    run(add('head', { file: '/hi.lua' }), ELITE);
    const files = Object.fromEntries([ENEMY, ELITE, '/hi.lua'].map((path) => [path, project.textOf(path)]));
    const components = [
      { id: 'f', type: 'factory', prototype: ELITE },
      { id: 's', file: '/s.lua' },
    ];
    const { step, log, problems } = await startGame([{ id: 'a', components }], {
      ...files,
      '/s.lua': 'function init(self) factory.create("#f") end',
    });
    step(2);
    expect({ log, problems }).toEqual({ log: [expect.stringContaining('/instance0/head')], problems: [] });
  });
});

describe('a prefab with a root', () => {
  const objects = [
    { id: 'hero', position: [5, 6, 0], scale: [2, 2, 1], components: [sprite('look'), follow('eye')] },
    { id: 'sword', parent: 'hero', components: [follow('hero')] },
    { id: 'eye', components: [follow('sword')] },
  ];
  function withRoot() {
    const state = editing(objects, {});
    state.run({ op: 'makePrefab', objects: ['hero'], prefab: HERO, asRoot: true });
    return state;
  }

  test('is its instance, with its components and its transform', () => {
    const { run, game, json, problems } = withRoot();
    run({ op: 'addObjects', objects: [{ id: 'twin', prefab: HERO }] });
    run({ op: 'rename', object: 'hero', to: 'top' }, HERO);
    run(set('top', undefined, 'scale', [3, 3, 1]), HERO);
    const targetOf = ({ id, components }) => `${id} > ${components.at(-1).values.target}`;
    expect(game().map(targetOf)).toEqual([
      '/hero > /eye',
      '/hero/sword > /hero',
      '/eye > /hero/sword',
      '/twin > undefined',
      '/twin/sword > /twin',
    ]);
    expect(game()[0].pose).toMatchObject({ position: [5, 6, 0], scale: [3, 3, 1] });
    expect([json().format, json(HERO).format, problems()]).toEqual([1, 2, []]);
  });

  test('is overridden, applied to and unpacked through the instance', () => {
    const { run, game, json, parts, partIds } = withRoot();
    const [plain] = [editing(objects, {}).game()];
    run(set('hero', 'look', 'flipX', true));
    expect(json().objects[0].overrides).toEqual({ '#follow': { target: 'eye' }, '#look': { flipX: true } });
    run(add('hero', sprite('hat')));
    run({ op: 'applyOverride', object: 'hero' });
    expect([partIds('/hero', HERO), json().objects[0]]).toEqual([
      ['look', 'follow', 'hat'],
      { id: 'hero', prefab: HERO, position: [5, 6, 0], overrides: { '#follow': { target: 'eye' } } },
    ]);
    expect(parts('/hero', HERO)[0].values).toEqual({ flipX: true });
    run(remove('hero', 'hat'));
    run(set('hero', 'look', 'flipX', false));
    run({ op: 'unpack', object: 'hero' });
    expect(game()).toMatchObject(plain);
  });

  test('keeps its root alone at the top, in its variants too', () => {
    const { run, attempt, game } = withRoot();
    run({ op: 'makeVariant', prefab: HERO, to: ELITE, object: 'hero' });
    for (const path of [HERO, ELITE]) run({ op: 'addObjects', objects: [{ id: 'shield' }] }, path);
    expect(game(ELITE).map(({ parent }) => parent)).toEqual([undefined, '/hero', '/hero', '/hero']);
    expect(game().map(({ id }) => id)).toEqual(['/hero', '/hero/sword', '/hero/shield', '/hero/shield2', '/eye']);
    expect(attempt({ op: 'removeObject', object: 'hero' }, HERO)).toContain('root');
  });

  test('replaces objects, which keep their ids and places', () => {
    const { run, game, problems } = withRoot();
    run({
      op: 'addObjects',
      objects: [
        { id: 'box', position: [9, 9, 0], components: [sprite('look')] },
        { id: 'lid', parent: 'box' },
      ],
    });
    run({ op: 'replaceWithPrefab', objects: ['box'], prefab: HERO });
    expect(game().slice(3)).toMatchObject([{ id: '/box', pose: { position: [9, 9, 0] } }, { id: '/box/sword' }]);
    expect(problems()).toEqual([]);
  });
});

test("a component that is moved off an instance and back is the prefab's again, with what has changed as overrides", () => {
  const files = { [ENEMY]: { objects: [{ id: 'head', components: [sprite('face', { flipX: true, flipY: true })] }] } };
  const { run, json, problems } = editing([TWO[0], { id: 'shelf' }], files);
  const move = (object, to) => run({ op: 'moveComponent', object, component: 'face', to });
  move('boss/head', 'shelf');
  move('shelf', 'boss/head');
  expect(json().objects).toEqual([TWO[0], { id: 'shelf' }]);
  move('boss/head', 'shelf');
  run(set('shelf', 'face', 'flipX', false));
  move('shelf', 'boss/head');
  expect(json().objects[0].overrides).toEqual({ 'head#face': { flipX: false } });
  expect(problems()).toEqual([]);
});

test('applying all says what stays with the instance, and why', () => {
  const { run, project } = editing();
  run(add('boss/head', follow('other')));
  const { warnings } = project.execute([{ op: 'applyOverride', object: 'boss' }], { document: MAIN });
  expect(warnings.map(({ message }) => message)).toEqual([
    '"follow" was not applied, and stays with "boss/head": target names "other", which is outside the prefab.',
  ]);
});
