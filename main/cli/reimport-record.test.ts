import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadProject } from '../projects/load';
import { sheet } from '../testing/reimport';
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
  SOURCE,
  set,
  tmx,
} from '../testing/reimport-tiled';
import { buildGame } from './inputs';
import { merge } from './merge';
import { reimport } from './reimport';

describe('the source of an import', () => {
  it('is not another file of the same name', async () => {
    const { write, run, json, update } = await imported();
    write({ 'world2/level1.tmx': tmx({ cells: '2,2,0,0' }), 'world2/ground.png': sheet(2, 2) });
    for (const _ of [1, 2])
      expect((await run('world2/level1.tmx')).created).toContain('/imported/level1-2/level1.scene.json');
    await update({ cells: '4,0,0,0' });
    expect([MAP, '/imported/level1-2/level1.tilemap.json'].map((path) => json(path).layers[0].rows)).toEqual([
      ['0,0: 4'],
      ['0,0: 2 2'],
    ]);
  });

  it('is found from a clone, whatever its line endings, and no game carries the record', async () => {
    const { home, text, write, dir } = await imported();
    expect(text(RECORD)).not.toContain(home);
    for (const name of ['game', 'world1']) cpSync(join(home, name), join(home, 'clone', name), { recursive: true });
    const check = async () => (await reimport(join(home, 'clone/game'), { check: true })).result;
    write({ [`clone/${SOURCE}`]: tmx().replaceAll('\n', '\r\n') });
    expect(await check()).toMatchObject({
      imports: [{ source: '../world1/level1.tmx', state: 'current' }],
      problems: [],
    });
    write({ 'clone/world1/ground.png': sheet(2, 2, 9) });
    expect(await check()).toMatchObject({ imports: [{ state: 'changed' }], problems: [{ severity: 'error' }] });
    expect((await reimport(join(home, 'clone/game'))).result.files).toContainEqual({
      path: `${AT}ground.png`,
      outcome: 'updated',
    });
    expect((await check()).problems).toEqual([]);
    expect(JSON.stringify(await buildGame(await loadProject(dir)))).not.toContain('lastimport');
  });

  it('may move, and be renamed', async () => {
    const { home, dir, run, write, json, edit, objects, has } = await imported();
    await edit(SCENE, ADD);
    renameSync(join(home, 'world1'), join(home, 'art'));
    expect((await reimport(dir)).result).toMatchObject({ imports: [{ state: 'missing' }], files: [] });
    await run('art/level1.tmx');
    expect(json(RECORD).source).toBe('../art/level1.tmx');

    renameSync(join(home, 'art'), join(home, 'maps'));
    write({ 'maps/level1.tmx': tmx({ cells: '4,0,0,0' }), 'maps/cave.tmx': tmx({ cells: '2,0,0,0' }) });
    expect((await run('maps/level1.tmx')).messages).toEqual([expect.stringContaining(`--update ${RECORD}`)]);
    expect((await run('maps/cave.tmx', { update: RECORD })).problems).toEqual([]);
    expect([has(SCENE), objects(`${AT}cave.scene.json`).hero, json('/diorama.json').mainScene]).toEqual([
      false,
      {},
      `${AT}cave.scene.json`,
    ]);
  });
});

describe('the record of an import', () => {
  it('may be absent, and then nothing of either side is lost', async () => {
    const { edit, update, dir, objects, looks, run } = await imported();
    await edit(SCENE, ADD, paint('1 3 4'), markSolid(4), set('coin', 'position', [1, 1, 0]));
    rmSync(join(dir, RECORD));
    const { messages } = await update({ cells: '1,3,0,2', objects: coin(1, 10) + coin(2, 20) + coin(9, 5, 'door') });
    expect(messages).toEqual([
      expect.stringContaining('no record'),
      expect.stringContaining('conflict in coin position'),
    ]);
    expect(looks()).toEqual(['ground 0,0', 'ground 0,1', 'ground 1,1 solid', 'ground 1,0']);
    expect(objects(SCENE)).toMatchObject({ hero: {}, door: {}, coin3: {}, coin: { position: [1, 1, 0] } });
    rmSync(join(dir, RECORD));
    expect((await run(SOURCE, { separate: true })).created).toContain('/imported/level1-2/level1.scene.json');
  });

  it('stops the import while it is damaged', async () => {
    const { write, update } = await imported();
    write({ [`game${RECORD}`]: '<<<<<<< HEAD' });
    expect(await update({ cells: '4,0,0,0' })).toMatchObject({
      created: [],
      problems: [{ file: RECORD, severity: 'error' }],
    });
  });

  it('merges when two branches have each updated', async () => {
    const [left, right] = [await imported(), await imported()];
    const paths = [SCENE, MAP, RECORD];
    const base = paths.map(left.text);
    await left.update({ cells: '4,3,0,0' });
    await right.update({ cells: '1,3,0,2', objects: coin(1, 77) });
    for (const [i, path] of paths.entries()) {
      left.write({ base: base[i] });
      const { result } = await merge([join(left.home, 'base'), join(left.dir, path), join(right.dir, path)]);
      expect(result.problems).toEqual([]);
    }
    expect((await left.update({ cells: '4,3,1,2', objects: coin(1, 78) })).problems).toEqual([]);
    expect([left.json(MAP).layers[0].rows, left.objects(SCENE).coin.position]).toEqual([['0,0: 4 3 1 2'], [78, 8, 0]]);
  });
});
