import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sheet, workbench } from '../testing/reimport';
import {
  ADD,
  AT,
  coin,
  imported,
  MAP,
  markSolid,
  paint,
  RECORD,
  SCENE,
  SET,
  SOURCE,
  set,
  tileSet,
  tmx,
} from '../testing/reimport-tiled';
import { history } from './history';

describe('importing a map again', () => {
  it('moves what the user added along with a map that has grown at the left and the bottom', async () => {
    const { edit, objects, json, write, run } = await imported(
      tmx({ cells: '1,3,2,1,0' }).replaceAll('width="4"', 'width="5"'),
    );
    await edit(
      SCENE,
      { op: 'addObjects', objects: [{ id: 'hero', position: [4, 8, 0] }] },
      set('coin2', 'position[1]', 50),
      paint('1 3 2 1 4'),
    );
    const grown = tmx({ cells: '0,1,3,2,1,0,0,0,0,0,0,0', objects: coin(1, 18) + coin(2, 28) + coin(3, 38) });
    write({ [SOURCE]: grown.replaceAll('width="4" height="1"', 'width="6" height="2"') });
    const { outcomes, messages } = await run(SOURCE);
    expect([outcomes['level1.scene.json'], messages]).toEqual(['merged', [expect.stringContaining('by 1, 1 cells')]]);
    const { hero, coin: first, coin2 } = objects(SCENE);
    expect([hero, first, coin2].map(({ position }) => position.slice(0, 2))).toEqual([
      [12, 16],
      [18, 16],
      [28, 58],
    ]);
    expect(json(MAP).layers[0].rows).toEqual(['1,1: 1 3 2 1 4']);
  });

  it('keeps an added object, painted tiles and solids, and takes the changes of the source', async () => {
    const { edit, update, objects, looks, run, text } = await imported();
    await edit(SCENE, ADD, paint('1 3 4'), markSolid(4));
    const { outcomes, problems, lines } = await update({
      cells: '2,3,0,1',
      objects: coin(1, 15) + coin(2, 20) + coin(3, 30),
    });
    expect(problems).toEqual([]);
    expect(outcomes).toEqual({
      'level1.scene.json': 'merged',
      'level1.tilemap.json': 'merged',
      'ground.tileset.json': 'kept',
    });
    expect(lines).toContain("Merged: your edits and the source's changes (2)");
    expect(looks()).toEqual(['ground 1,0', 'ground 0,1', 'ground 1,1 solid', 'ground 0,0']);
    expect(objects(SCENE)).toMatchObject({ hero: {}, coin: { position: [15, 8, 0] } });
    const before = [SCENE, MAP, SET, RECORD].map(text);
    expect(Object.values((await run(SOURCE)).outcomes)).toEqual(['kept', 'kept', 'kept']);
    expect([SCENE, MAP, SET, RECORD].map(text)).toEqual(before);
  });

  it('lists what both have changed once, however often the source changes it, until a side is chosen', async () => {
    const { edit, update, objects, looks, problems, run } = await imported(tmx({ objects: coin(1, 10) }));
    await edit(SCENE, set('coin', 'position', [1, 1, 0]), paint('2 3'));
    await update({ cells: '3,3,0,0', objects: coin(1, 11) });
    const { outcomes, messages } = await update({ cells: '4,3,0,0', objects: coin(1, 12) });
    expect(outcomes).toEqual({ 'level1.scene.json': 'conflict', 'level1.tilemap.json': 'conflict' });
    expect(messages).toEqual([
      expect.stringContaining("Import conflict in coin position. Yours: [1, 1, 0]. The source's: [12, 8, 0]."),
      expect.stringContaining("Yours: tile 2. The source's: tile 4."),
    ]);
    await edit(
      SCENE,
      { op: 'resolveConflict', file: SCENE, index: 0, side: 'theirs' },
      { op: 'resolveConflict', file: MAP, index: 0, side: 'ours' },
    );
    await run(SOURCE);
    expect([objects(SCENE).coin.position, looks()[0], await problems()]).toEqual([[12, 8, 0], 'ground 1,0', []]);
  });

  it('keeps edits and ids on the same objects when their namesakes come and go', async () => {
    const { edit, update, objects } = await imported();
    await edit(
      SCENE,
      set('coin3', 'rotation', 45),
      { op: 'rename', object: 'coin2', to: 'bonus' },
      { op: 'addObjects', objects: [{ id: 'door' }] },
    );
    expect((await update({ objects: coin(4, 40) + coin(2, 21) + coin(3, 31) + coin(5, 50, 'door') })).problems).toEqual(
      [],
    );
    expect(
      (await update({ objects: coin(4, 41) + coin(2, 22) + coin(3, 32, 'gem') + coin(5, 51, 'door') })).problems,
    ).toEqual([]);
    const placed = Object.entries(objects(SCENE)).filter(([, { parent }]) => parent === 'things');
    expect(Object.fromEntries(placed.map(([id, { position, rotation }]) => [id, [position[0], rotation]]))).toEqual({
      coin: [41, undefined],
      bonus: [22, undefined],
      gem: [32, 45],
      door2: [51, undefined],
    });
    expect(objects(SCENE).door).toEqual({});
  });

  it('paints into a layer that the user has renamed, and follows one that the source has', async () => {
    const mine = await imported();
    await mine.edit(SCENE, { op: 'setData', file: MAP, field: 'layers[0].id', value: 'soil' });
    await mine.update({ cells: '4,3,0,0' });
    await mine.update({ cells: '2,3,0,0' });
    expect(mine.json(MAP).layers).toEqual([{ id: 'soil', rows: ['0,0: 2 3'] }]);

    const theirs = await imported();
    await theirs.edit(SCENE, paint('1 3 4'), {
      op: 'createFile',
      file: '/a.lua',
      text: 'tilemap.get_tile("#t", "floor", 1, 1)',
    });
    await theirs.update({ layer: 'soil' });
    expect([theirs.json(MAP).layers, theirs.text('/a.lua')]).toEqual([
      [{ id: 'soil', rows: ['0,0: 1 3 4'] }],
      'tilemap.get_tile("#t", "soil", 1, 1)',
    ]);
  });

  it('follows files and folders that the user has moved, and keeps comments', async () => {
    const { edit, update, has, json, text, write } = await imported();
    write({ [`game${SCENE}`]: text(SCENE).replace('"objects"', '// Mine.\n  "objects"') });
    await edit(
      SCENE,
      { op: 'moveFile', file: MAP, to: '/maps/cave.tilemap.json' },
      { op: 'moveFile', file: AT, to: '/levels/one/' },
    );
    const { problems, created } = await update({
      cells: '5,3,0,0',
      objects: coin(1, 99),
      sets: tileSet('ground', 1) + tileSet('props', 5),
    });
    expect([problems, has('/imported')]).toEqual([[], false]);
    expect(created).toEqual([
      ...['ground.png', 'ground.tileset.json', 'level1.scene.json', 'props.png', 'props.tileset.json'].map(
        (name) => `/levels/one/${name}`,
      ),
      '/maps/cave.tilemap.json',
    ]);
    expect(json('/maps/cave.tilemap.json').layers[0].rows).toEqual(['0,0: 5 3']);
    expect(text('/levels/one/level1.scene.json')).toMatch(/\/\/ Mine\.[\s\S]*\[99, 8, 0\]/);
  });

  it('finds a folder that was moved outside Diorama, and mends its references', async () => {
    const { edit, update, dir, objects, json, has } = await imported();
    await edit(SCENE, ADD);
    renameSync(join(dir, AT), join(dir, 'one'));
    expect((await update({ cells: '4,3,0,0' })).problems).toEqual([]);
    expect([objects('/one/level1.scene.json').hero, has(AT)]).toEqual([{}, false]);
    expect(json('/one/level1.tilemap.json')).toMatchObject({
      tileSets: [{ tileSet: '/one/ground.tileset.json' }],
      layers: [{ rows: ['0,0: 4 3'] }],
    });
  });

  it('leaves out a file that the user has deleted', async () => {
    const { edit, update, has, problems } = await imported();
    await edit(
      SCENE,
      { op: 'createFile', file: '/main.scene.json' },
      { op: 'setData', file: '/diorama.json', field: 'mainScene', value: '/main.scene.json' },
      { op: 'deleteFile', file: SCENE },
    );
    for (const x of [1, 2])
      expect((await update({ objects: coin(1, x) })).outcomes).toEqual({ 'level1.scene.json': 'leftOut' });
    expect([has(SCENE), await problems()]).toEqual([false, []]);
  });

  it('keeps both versions of a picture that both have changed', async () => {
    const { write, update, dir, problems, run, edit } = await imported();
    write({ [`game${AT}ground.png`]: sheet(2, 2, 50) });
    expect((await update({})).outcomes).toEqual({ 'ground.png': 'kept' });
    await update({}, { 'world1/ground.png': sheet(2, 2, 60) });
    const { outcomes, messages } = await update({}, { 'world1/ground.png': sheet(2, 2, 70) });
    const bytesOf = (name) => readFileSync(join(dir, AT, name));
    expect([outcomes, messages]).toEqual([
      { 'ground.png': 'conflict' },
      [expect.stringContaining('ground (from source).png')],
    ]);
    expect([bytesOf('ground.png'), bytesOf('ground (from source).png')]).toEqual([sheet(2, 2, 50), sheet(2, 2, 70)]);
    await edit(SCENE, { op: 'moveFile', file: `${AT}ground (from source).png`, to: '/spare.png' });
    expect([(await run(SOURCE)).outcomes, await problems()]).toEqual([{ 'ground.png': 'kept' }, []]);
  });

  it('keeps what it overwrites in the local history', async () => {
    const { update, dir, text } = await imported();
    const before = text(MAP);
    await update({ cells: '4,4,4,4' });
    await history(dir, { restore: (await history(dir, { file: MAP })).result.versions.at(-1).id });
    expect(text(MAP)).toBe(before);
  });
});

it('merges the maps of a world, whatever is added before them', async () => {
  const world = (...names) =>
    JSON.stringify({ type: 'world', maps: names.map((name, i) => ({ fileName: `${name}/map.tmx`, x: i * 32 })) });
  const files = (name, cells) => ({ [`${name}/map.tmx`]: tmx({ cells }), [`${name}/ground.png`]: sheet(2, 2) });
  const { run, edit, write, json } = workbench({
    'all.world': world('b'),
    ...files('a', '2,2,2,2'),
    ...files('b', '1,0,0,0'),
  });
  await run('all.world');
  await edit('/imported/all/all.scene.json', { ...paint('1 4'), file: '/imported/all/map.tilemap.json' });
  write({ 'all.world': world('a', 'b'), ...files('b', '3,0,0,0') });
  expect((await run('all.world')).problems).toEqual([]);
  expect(['map', 'map2'].map((name) => json(`/imported/all/${name}.tilemap.json`).layers[0].rows)).toEqual([
    ['0,0: 2*4'],
    ['0,0: 3 4'],
  ]);
});

describe('a sheet that gains a column', () => {
  const sets = (second) => tileSet('ground', 1) + tileSet('props', second);

  it("looks as the source does, with the user's tiles and solids on the same pictures", async () => {
    const { edit, update, looks, problems } = await imported(tmx({ cells: '3,5,0,0', sets: sets(5) }));
    await edit(SCENE, paint('3 5 4 6'), markSolid(4));
    const mine = ['ground 1,1 solid', 'props 1,0'];
    const first = await update({ cells: '4,7,0,0', sets: sets(7) }, { 'world1/ground.png': sheet(3, 2) });
    expect(looks()).toEqual(['ground 0,1', 'props 0,0', ...mine]);
    expect(first.messages).toEqual([expect.stringContaining('now start at 7, not 5')]);
    await update({ cells: '6,3,0,0', sets: sets(7) });
    expect(looks()).toEqual(['ground 2,1', 'ground 2,0', ...mine]);
    await update({ cells: '12,6,0,0', sets: sets(13) }, { 'world1/ground.png': sheet(4, 3) });
    expect([looks(), await problems()]).toEqual([['ground 3,2', 'ground 1,1 solid', ...mine], []]);
  });

  it("moves the source's own tile data along", async () => {
    const spike = (id, frame) =>
      tileSet(
        'ground',
        1,
        `<tile id="${id}" type="spike"><animation><frame tileid="${frame}" duration="50"/></animation></tile>`,
      );
    const { edit, update, json } = await imported(tmx({ sets: spike(2, 3) }));
    await edit(SCENE, { op: 'setData', file: SET, field: 'tiles[0].solid', value: true });
    await update({ cells: '1,4,0,0', sets: spike(3, 4) }, { 'world1/ground.png': sheet(3, 2) });
    expect(json(SET).tiles).toEqual([{ tile: 3, solid: true, group: 'spike', frames: [4], durations: [50] }]);
  });

  it('is reported when the column is at the left', async () => {
    const { update, looks } = await imported();
    const { messages } = await update({ cells: '2,5,0,0' }, { 'world1/ground.png': sheet(3, 2, 255) });
    expect([looks()[0], looks()[1], messages]).toEqual([
      'ground 1,0',
      'ground 1,1',
      [expect.stringContaining('tiles may have moved')],
    ]);
  });

  it('and a set that the source drops stays while the user has painted with it', async () => {
    const { edit, update, looks, problems } = await imported(tmx({ sets: sets(5) }));
    await edit(SCENE, paint('1 3 4'));
    const { outcomes } = await update({ cells: '2,1,0,0', sets: tileSet('props', 1) });
    expect(outcomes).toMatchObject({ 'ground.png': 'orphaned', 'ground.tileset.json': 'orphaned' });
    expect([looks(), await problems()]).toEqual([['props 1,0', 'props 0,0', 'ground 1,1', ''], []]);
  });
});
