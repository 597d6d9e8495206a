import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ProjectIndex } from '@diorama/engine/document/project-index';
import { describe, expect, it, vi } from 'vitest';
import { sceneFiles, writeFiles } from '../../../main/testing/files';
import { interrupt } from '../../ui/dialog';
import { Backups } from './backups';
import { recoveryCommands, stillUnsaved } from './recovery-plan';

import { DiskFixture, MAIN, said } from './testing/disk-fixture';
import { system } from './testing/killable-fs';

vi.mock('../../ui/dialog', () => ({ interrupt: vi.fn() }));
vi.mock('../../ui/toast', () => ({ toast: vi.fn() }));
vi.mock('node:fs/promises', async (original) => (await import('./testing/killable-fs')).killable(await original()));

describe('moved files', () => {
  const sprite = (id, image) => ({ id, components: [{ id: 's', type: 'sprite', image }] });
  const FILES = {
    ...sceneFiles([
      sprite('a', '/art/a.png'),
      sprite('one', '/1.png'),
      sprite('two', '/2.png'),
      { id: 'p', prefab: '/art/p.prefab.json' },
    ]),
    '/art/p.prefab.json': { objects: [sprite('b', '/art/deep/b.png')] },
    '/art/notes.lua': '-- notes',
    '/art/a.png': 'picture a',
    '/art/deep/b.png': 'picture b',
    '/1.png': 'picture one',
    '/2.png': 'picture two',
  };
  const MOVES = [
    ['/art/', '/gfx/'],
    ['/1.png', '/aside.png'],
    ['/2.png', '/1.png'],
    ['/aside.png', '/2.png'],
  ];
  const move = ({ project }, moves = MOVES) =>
    expect(
      project.execute(
        moves.map(([file, to]) => ({ op: 'moveFile', file, to })),
        { document: '/' },
      ).ok,
    ).toBe(true);
  /** Every file of the project, by path. */
  const contents = (fixture) =>
    Object.fromEntries(
      readdirSync(fixture.dir, { recursive: true })
        .map((name) => `/${name.replaceAll('\\', '/')}`)
        .filter((path) => !path.includes('/.') && statSync(join(fixture.dir, path)).isFile())
        .map((path) => [path, fixture.onDisk(path)]),
    );
  const brokenReferences = (files) =>
    Object.entries(files).flatMap(([path, text]) =>
      Array.from(text.matchAll(/"(\/[^"]+)"/g), ([, named]) => named)
        .filter((named) => !(named in files))
        .map((named) => `${path} > ${named}`),
    );
  const text = async (fixture, path) => Buffer.from(await fixture.disk.readAsset(path)).toString();

  it('are renamed, not read or kept in the history, and go back after an undo', async () => {
    const fixture = await DiskFixture.start(FILES);
    const before = contents(fixture);
    const inodes = (...paths) => paths.map((path) => statSync(join(fixture.dir, path)).ino);
    const old = inodes('/art/a.png', '/art/notes.lua', '/1.png', '/2.png');
    move(fixture);
    expect(fixture.disk.placeOf('/gfx/a.png')).toMatchObject({ diskPath: '/art/a.png' });
    // Reads that overlap the save get the same bytes as those before and after it.
    const reads = [text(fixture, '/1.png'), fixture.disk.save(), Promise.resolve().then(() => text(fixture, '/2.png'))];
    expect(await Promise.all(reads)).toEqual(['picture two', true, 'picture one']);
    expect(inodes('/gfx/a.png', '/gfx/notes.lua', '/2.png', '/1.png')).toEqual(old);
    expect(readdirSync(fixture.dir).sort()).toEqual(['1.png', '2.png', 'diorama.json', 'gfx', 'main.scene.json']);
    expect((await fixture.history()).filter(({ path }) => !path.endsWith('.json'))).toEqual([]);
    fixture.project.undo('/');
    await fixture.disk.save();
    expect(inodes('/art/a.png', '/art/notes.lua', '/1.png', '/2.png')).toEqual(old);
    expect(Object.keys(contents(fixture)).sort()).toEqual(Object.keys(before).sort());
    expect({ dirty: fixture.project.dirtyPaths(), said: said() }).toEqual({ dirty: [], said: [] });
  });

  it.each([true, false])(
    'break no reference at any point of a kill, and the next open finishes the save (hard links: %s)',
    async (hasLinks) => {
      system.hasLinks = hasLinks;
      const whole = await DiskFixture.start(FILES);
      const before = contents(whole);
      move(whole);
      await whole.disk.save();
      const after = contents(whole);
      const outcomes = { before: 0, halfWay: 0 };
      for (let killAfter = 0, isCutShort = true; isCutShort; killAfter += hasLinks ? 1 : 3) {
        const fixture = await DiskFixture.start(FILES);
        move(fixture);
        system.stepsLeft = killAfter;
        await fixture.disk.save();
        await fixture.stop();
        isCutShort = system.stepsLeft < 0;
        system.stepsLeft = Infinity;
        const killed = contents(fixture);
        expect({ killAfter, broken: brokenReferences(killed) }).toEqual({ killAfter, broken: [] });
        await fixture.launch();
        const isLike = (other) => isDeepStrictEqual(killed, other);
        if (isLike(before)) outcomes.before++;
        else if (!isLike(after)) outcomes.halfWay++;
        expect(isLike(before) ? [before, after] : [after]).toContainEqual(contents(fixture));
        expect(existsSync(join(fixture.dir, '.diorama-save'))).toBe(false);
        await fixture.stop();
      }
      expect(Math.min(outcomes.before, outcomes.halfWay)).toBeGreaterThan(2);
    },
  );

  it('keep their old names too, if a file that used them was changed between the kill and the next open', async () => {
    const fixture = await DiskFixture.start(FILES);
    move(fixture, [MOVES[0]]);
    system.onReplace = (target) => target.endsWith('main.scene.json') && Object.assign(system, { stepsLeft: 0 });
    await fixture.disk.save();
    await fixture.stop();
    Object.assign(system, { stepsLeft: Infinity, onReplace() {} });
    writeFiles(fixture.dir, { [MAIN]: FILES[MAIN] });
    await fixture.launch();
    expect(brokenReferences(contents(fixture))).toEqual([]);
    expect(fixture.onDisk('/art/a.png')).toBe('picture a');
  });

  it('are all put back when one step fails, while files that do not depend on them are saved', async () => {
    const fixture = await DiskFixture.start({ ...FILES, '/other.lua': '' });
    const before = contents(fixture);
    move(fixture);
    await fixture.put('/other.lua', '-- edited');
    await fixture.put('/new.lua', 'return "/gfx/a.png"');
    system.onReplace = (target) => {
      if (target.endsWith('main.scene.json')) throw Object.assign(new Error('Busy.'), { code: 'EBUSY' });
    };
    expect(await fixture.disk.save()).toBe(false);
    expect(said()).toEqual([expect.stringMatching(/^.main.scene.json could not be saved. Another program/)]);
    expect(contents(fixture)).toEqual({ ...before, '/other.lua': '-- edited' });
    system.onReplace = () => {};
    await fixture.disk.refresh();
    expect(await fixture.disk.save()).toBe(true);
    expect([fixture.onDisk('/gfx/a.png'), fixture.onDisk('/1.png')]).toEqual(['picture a', 'picture two']);
    expect(interrupt).not.toHaveBeenCalled();
  });

  it('take along what another program does to them before the save, or before an undo', async () => {
    const fixture = await DiskFixture.start(FILES);
    move(fixture, [MOVES[0]]);
    rmSync(join(fixture.dir, '/art/deep/b.png'));
    await fixture.changeOutside({ '/art/a.png': 'painted' });
    expect(await fixture.disk.save()).toBe(true);
    expect([fixture.onDisk('/gfx/a.png'), fixture.project.files.has('/gfx/deep/b.png')]).toEqual(['painted', false]);
    await fixture.changeOutside({ '/gfx/a.png': 'painted again' });
    fixture.project.undo('/');
    expect(await fixture.disk.save()).toBe(true);
    expect([fixture.onDisk('/art/a.png'), existsSync(join(fixture.dir, 'gfx'))]).toEqual(['painted again', false]);
    expect(interrupt).not.toHaveBeenCalled();
  });

  it('let a folder take the name of a file, and a file that of a folder', async () => {
    const fixture = await DiskFixture.start({ '/a.png': 'file', '/b.png/c.png': 'inner' });
    move(fixture, [
      ['/a.png', '/aside.png'],
      ['/b.png/', '/a.png/'],
      ['/aside.png', '/b.png'],
    ]);
    expect({ isSaved: await fixture.disk.save(), said: said() }).toEqual({ isSaved: true, said: [] });
    expect([fixture.onDisk('/b.png'), fixture.onDisk('/a.png/c.png')]).toEqual(['file', 'inner']);
  });

  it('are backed up without their bytes, and recovered only if the save did not get through', async () => {
    const fixture = await DiskFixture.start(FILES);
    vi.stubGlobal('navigator', { locks: { request() {}, query: async () => ({}) } });
    const backups = new Backups(fixture.projectId, fixture.disk);
    move(fixture);
    await backups.write();
    backups.dispose();
    const [backup] = await backups.leftovers();
    expect(JSON.stringify(backup)).not.toMatch(/base64|picture /);
    await fixture.stop();
    await fixture.launch();
    const { commands, replaced } = recoveryCommands(fixture.project, stillUnsaved(fixture.disk, backup));
    await fixture.project.hold(replaced, fixture.disk.readAsset);
    expect(fixture.project.execute(commands, { document: '/' }).ok).toBe(true);
    await fixture.disk.save();
    expect(new ProjectIndex(fixture.project).problems()).toEqual([]);
    expect([fixture.onDisk('/gfx/a.png'), fixture.onDisk('/1.png')]).toEqual(['picture a', 'picture two']);
    expect(stillUnsaved(fixture.disk, backup)).toMatchObject({ files: [], moves: [] });
  });
});
