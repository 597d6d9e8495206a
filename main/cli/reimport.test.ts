import { GAME_PROJECT, instance, linked } from '@diorama/engine/testing/defold-text';
import { describe, expect, it } from 'vitest';
import { sheet, workbench } from '../testing/reimport';

describe('an LDtk project', () => {
  const AT = '/imported/w/';
  const grid = { __cWid: 2, __cHei: 1, __gridSize: 8 };
  const level = (iid, identifier, { tile = 0, x = 1 } = {}) => ({
    iid,
    identifier,
    pxWid: 16,
    pxHei: 8,
    layerInstances: [
      {
        ...grid,
        __identifier: 'Things',
        __type: 'Entities',
        layerDefUid: 2,
        entityInstances: [{ __identifier: 'Coin', iid: `${iid}1`, px: [x, 0] }],
      },
      {
        ...grid,
        __identifier: 'Floor',
        __type: 'Tiles',
        layerDefUid: 1,
        __tilesetDefUid: 3,
        gridTiles: [{ px: [0, 0], t: tile }],
      },
    ],
  });
  const ldtk = (...levels) =>
    JSON.stringify({
      defs: {
        layers: [{ uid: 1 }, { uid: 2 }],
        tilesets: [{ uid: 3, identifier: 'Tiles', relPath: 't.png', tileGridSize: 8 }],
      },
      levels,
    });
  async function imported() {
    const bench = workbench({
      'w.ldtk': ldtk(level('a', 'Level_0'), level('b', 'Level_1'), level('c', 'Level_2')),
      't.png': sheet(2, 2),
    });
    await bench.run('w.ldtk');
    const update = (...levels) => {
      bench.write({ 'w.ldtk': ldtk(...levels) });
      return bench.run('w.ldtk');
    };
    return { ...bench, update };
  }
  const paint = (name) => ({
    op: 'setData',
    file: `${AT}${name} Floor.tilemap.json`,
    field: 'layers[0].rows',
    value: ['0,0: 1 4'],
  });
  const ADD = { op: 'addObjects', parent: 'Things', objects: [{ id: 'hero' }] };

  it('moves a renamed level with its edits, and what refers to it follows', async () => {
    const { edit, update, has, objects, json, problems } = await imported();
    await edit(`${AT}Level_0.scene.json`, ADD, paint('Level_0'));
    const { files } = await update(level('a', 'Cave', { tile: 1, x: 5 }), level('b', 'Level_1'), level('c', 'Level_2'));
    expect(files).toContainEqual({ path: `${AT}Cave.scene.json`, outcome: 'merged', from: `${AT}Level_0.scene.json` });
    expect([has(`${AT}Level_0.scene.json`), has(`${AT}Level_0 Floor.tilemap.json`), await problems()]).toEqual([
      false,
      false,
      [],
    ]);
    expect(objects(`${AT}Cave.scene.json`)).toMatchObject({
      Cave: {},
      hero: { parent: 'Things' },
      Coin: { position: [5, 8, 0] },
    });
    expect(json(`${AT}Cave Floor.tilemap.json`).layers[0].rows).toEqual(['0,0: 2 4']);
    expect(json('/diorama.json').mainScene).toBe(`${AT}Cave.scene.json`);
  });

  it('removes a level that has gone, while the next takes its name and keeps its own edits', async () => {
    const { edit, update, has, objects, json, problems } = await imported();
    await edit(`${AT}Level_2.scene.json`, ADD, paint('Level_2'));
    const { files } = await update(level('a', 'Level_0'), level('c', 'Level_1'));
    expect(files.filter(({ outcome }) => outcome === 'removed')).toHaveLength(2);
    expect([has(`${AT}Level_2.scene.json`), objects(`${AT}Level_1.scene.json`).hero, await problems()]).toEqual([
      false,
      { parent: 'Things' },
      [],
    ]);
    expect(json(`${AT}Level_1 Floor.tilemap.json`).layers[0].rows).toEqual(['0,0: 1 4']);
    expect(Object.keys(objects(`${AT}world.scene.json`))).toEqual([
      'camera',
      'Level_0',
      'Floor',
      'Things',
      'Coin',
      'Level_1',
      'Floor3',
      'Things3',
      'Coin3',
    ]);
  });

  it('keeps and reports a level that has gone, if any of it is edited or used', async () => {
    const { edit, update, problems } = await imported();
    await edit(`${AT}Level_1.scene.json`, paint('Level_1'));
    expect((await update(level('c', 'Level_2'))).outcomes).toEqual({
      'Level_0 Floor.tilemap.json': 'orphaned',
      'Level_0.scene.json': 'orphaned',
      'Level_1 Floor.tilemap.json': 'orphaned',
      'Level_1.scene.json': 'orphaned',
      'world.scene.json': 'orphaned',
    });
    expect([(await update(level('c', 'Level_2'))).outcomes, await problems()]).toEqual([{}, []]);
  });

  it('lets two levels swap names', async () => {
    const { edit, update, objects, problems } = await imported();
    await edit(`${AT}Level_1.scene.json`, ADD);
    await update(level('a', 'Level_0'), level('b', 'Level_2'), level('c', 'Level_1'));
    expect([
      objects(`${AT}Level_1.scene.json`).hero,
      objects(`${AT}Level_2.scene.json`).hero,
      await problems(),
    ]).toEqual([undefined, { parent: 'Things' }, []]);
  });

  it('brings back a deleted file that a new level needs', async () => {
    const { edit, update, has } = await imported();
    await edit(
      `${AT}Level_0.scene.json`,
      { op: 'deleteFile', file: `${AT}Tiles.tileset.json` },
      { op: 'deleteFile', file: `${AT}t.png` },
    );
    expect((await update(level('a', 'Level_0'))).outcomes).toMatchObject({ 't.png': 'leftOut' });
    expect([(await update(level('a', 'Level_0'), level('d', 'New'))).problems, has(`${AT}t.png`)]).toEqual([[], true]);
  });
});

describe('an Aseprite sheet', () => {
  const [ATLAS, SCENE] = ['/imported/hero/hero.atlas.json', '/imported/hero/hero.scene.json'];
  const aseprite = (tags, duration = 100) =>
    JSON.stringify({
      frames: [0, 1, 2].map((i) => ({ filename: `f${i}`, frame: { x: i * 8, y: 0, w: 8, h: 8 }, duration })),
      meta: { image: 'hero.png', frameTags: Object.entries(tags).map(([name, [from, to]]) => ({ name, from, to })) },
    });
  async function imported() {
    const bench = workbench({ 'hero.json': aseprite({ idle: [0, 0], run: [1, 2] }), 'hero.png': sheet(3, 1) });
    await bench.run('hero.json');
    const objects = [{ id: 'me', components: [{ id: 'sprite', type: 'sprite', atlas: ATLAS, animation: 'run' }] }];
    await bench.edit(SCENE, { op: 'createFile', file: '/mine.scene.json', text: JSON.stringify({ objects }) });
    const update = (...parts) => {
      bench.write({ 'hero.json': aseprite(...parts) });
      return bench.run('hero.json');
    };
    return { ...bench, update, shown: () => bench.objects('/mine.scene.json').me.components[0].animation };
  }
  const setData = (field, value) => ({ op: 'setData', file: ATLAS, field, value });

  it("keeps the user's names for frames and animations while the source changes them", async () => {
    const { edit, update, json, shown, problems } = await imported();
    await edit(SCENE, setData('animations[1].name', 'sprint'), setData('regions[0].name', 'stand'));
    await update({ jump: [0, 1], idle: [0, 0], run: [0, 2] });
    await update({ jump: [0, 1], idle: [0, 0], run: [0, 2] }, 50);
    expect(json(ATLAS).animations).toMatchObject([
      { name: 'jump', frames: ['stand', 'f1'] },
      { name: 'idle' },
      { name: 'sprint', frames: ['stand', 'f1', 'f2'], durations: [50, 50, 50] },
    ]);
    expect([shown(), await problems()]).toEqual(['sprint', []]);
  });

  it("carries a tag's new name into the user's scenes, and keeps their settings for it", async () => {
    const { edit, update, json, shown, problems } = await imported();
    await edit(SCENE, setData('animations[1].playback', 'onceForward'));
    await update({ jump: [0, 1], idle: [0, 0], dash: [1, 2] });
    expect([json(ATLAS).animations[2], shown(), await problems()]).toMatchObject([
      { name: 'dash', playback: 'onceForward' },
      'dash',
      [],
    ]);
  });

  it("reports a user's sprite whose tag has gone", async () => {
    const { update } = await imported();
    expect((await update({ idle: [0, 0] })).problems).toMatchObject([{ file: '/mine.scene.json' }]);
  });
});

describe('a Defold project', () => {
  const source = (lua, more = '') => ({
    'source/game.project': GAME_PROJECT,
    'source/main.collection': instance('go', linked('script', '/a.script')) + more,
    'source/a.script': lua,
  });

  it('merges scenes and settings, and keeps both versions of a script that both have changed', async () => {
    const { run, edit, write, objects, json, text } = workbench(source('print(1)'));
    await run('source');
    await edit(
      '/main.scene.json',
      { op: 'addObjects', objects: [{ id: 'hero' }] },
      { op: 'setData', file: '/diorama.json', field: 'name', value: 'Mine' },
    );
    write(source('print(2)', instance('extra', '')));
    expect((await run('source')).outcomes).toEqual({
      'a.script.lua': 'updated',
      'diorama.json': 'kept',
      'main.scene.json': 'merged',
    });
    expect([Object.keys(objects('/main.scene.json')), json('/diorama.json').name]).toEqual([
      ['go', 'hero', 'extra'],
      'Mine',
    ]);
    write({ ...source('print(3)'), 'game/a.script.lua': 'print("mine")' });
    expect((await run('source')).outcomes).toMatchObject({ 'a.script.lua': 'conflict' });
    expect([text('/a.script.lua'), text('/a.script (from source).lua')]).toEqual(['print("mine")', 'print(3)']);
  });

  it('replaces the files of a project that no import made, and says so', async () => {
    const { run } = workbench({ ...source('print(1)'), 'game/diorama.json': '{ "name": "Other" }' });
    expect(await run('source')).toMatchObject({ outcomes: { 'diorama.json': 'replaced' }, problems: [] });
  });
});
