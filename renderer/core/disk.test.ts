// The real `Disk` against the real server. Only the dialog is scripted, and the server's file system can be cut off.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { ProjectIndex } from '@diorama/engine/document/project-index';
import fc from 'fast-check';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { startServer } from '../../main/server/server';
import { sceneFiles, writeFiles } from '../../main/testing/files';
import { scratchDir } from '../../main/testing/scratch';
import { call, readVersion } from '../host/server';
import { interrupt } from '../ui/dialog';
import { track } from '../ui/progress';
import { toast } from '../ui/toast';
import { Backups } from './backups';
import { Disk } from './disk';
import { recoveryCommands, stillUnsaved } from './recovery-plan';

vi.mock('../ui/dialog', () => ({ interrupt: vi.fn() }));
vi.mock('../ui/toast', () => ({ toast: vi.fn() }));

/** After `stepsLeft` more changes, nothing reaches the disk, not even a clean-up: the same as a killed process. */
const system = vi.hoisted(() => ({ stepsLeft: Infinity, hasLinks: true, onReplace: (_target, _source) => {} }));

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  const step = () => {
    if (system.stepsLeft-- <= 0) throw new Error('Killed.');
  };
  const guarded =
    (name, observe = () => {}) =>
    async (...args) => {
      step();
      observe(...args);
      return real[name](...args);
    };
  return {
    ...real,
    ...Object.fromEntries(['mkdir', 'rmdir', 'writeFile', 'copyFile'].map((name) => [name, guarded(name)])),
    rename: guarded('rename', (from, to) => system.onReplace(to, from)),
    link: guarded('link', () => {
      if (!system.hasLinks) throw Object.assign(new Error('No links here.'), { code: 'EPERM' });
    }),
    unlink: guarded('unlink', (location) => system.onReplace(location)),
    rm: guarded('rm', (location) => system.onReplace(location)),
    async open(...args) {
      const handle = await guarded('open')(...args);
      const writeFile = handle.writeFile.bind(handle);
      // In two halves, so that a kill can come between them.
      handle.writeFile = async (content) => {
        const bytes = Buffer.from(content);
        for (const half of [bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)]) {
          step();
          await writeFile(half);
        }
      };
      // No power is cut here, so flushing would only cost time.
      handle.sync = async () => {};
      return handle;
    },
  };
});

const MAIN = '/main.scene.json';
const [MINE, THEIRS] = ['Keep mine', 'Take the outside version'];
const realFetch = fetch;
const base64 = (text) => Buffer.from(text).toString('base64');
const said = () => vi.mocked(toast).mock.calls.map(([, message]) => message);

afterEach(() => {
  vi.unstubAllGlobals();
  vi.resetAllMocks();
  Object.assign(system, { stepsLeft: Infinity, hasLinks: true, onReplace() {} });
});

/** A project, a server and an editor's `Disk`. */
class Bench {
  home = scratchDir();
  dir = join(this.home, 'game');

  static async start(files = {}) {
    const bench = new Bench();
    writeFiles(bench.dir, { ...sceneFiles([{ id: 'a' }]), ...files });
    onTestFinished(() => bench.stop());
    await bench.launch();
    return bench;
  }

  async launch() {
    const places = { configDir: join(this.home, 'config'), projectsDir: this.home, examplesDir: this.home };
    this.server = await startServer({ dir: this.dir }, places);
    vi.stubGlobal('location', new URL(this.server.url));
    vi.stubGlobal('fetch', (path, options) => realFetch(this.server.origins.editor + path, options));
    this.projectId = this.server.workspace.project.id;
    this.disk = await track('Opening', (progress) => Disk.load(this.projectId, createRegistry(), progress));
    this.project = this.disk.project;
  }

  async stop() {
    this.disk?.stopWatching();
    await this.server?.close();
  }

  async edit(command) {
    if (command.op !== 'moveFile') await this.project.hold([command.file], this.disk.readAsset).catch(() => {});
    return this.project.execute([command], { document: command.file });
  }

  put(file, text) {
    return this.edit({ op: 'createFile', file, base64: base64(text), replace: true });
  }

  async changeOutside(files, choice) {
    writeFiles(this.dir, files);
    vi.mocked(interrupt).mockResolvedValue(choice);
    await this.disk.refresh();
  }

  onDisk(path) {
    return existsSync(join(this.dir, path)) ? readFileSync(join(this.dir, path), 'utf8') : undefined;
  }

  inMemory(path) {
    const [bytes, place] = [this.project.heldBytes(path), this.disk.placeOf(path)];
    if (bytes) return Buffer.from(bytes).toString();
    return this.project.textOf(path) ?? (place && this.onDisk(place.diskPath));
  }

  /** Oldest first. */
  async history() {
    const { versions } = await call('GET /api/history', undefined, { projectId: this.projectId });
    const read = async ({ id }) => Buffer.from(await readVersion(this.projectId, id)).toString();
    return Promise.all(versions.reverse().map(async (version) => ({ ...version, text: await read(version) })));
  }

  async kept(path) {
    return (await this.history()).filter((each) => each.path === path).map(({ reason, text }) => `${reason} ${text}`);
  }
}

describe.each(['/hero.lua', '/hero.png'])('%s, changed on both sides', (path) => {
  it('keeps the outside version after Keep mine, an edit and a save', async () => {
    const bench = await Bench.start({ [path]: 'first' });
    await bench.put(path, 'mine');
    await bench.changeOutside({ [path]: 'theirs' }, MINE);
    await bench.put(path, 'mine again');
    await bench.disk.save();
    expect(bench.onDisk(path)).toBe('mine again');
    expect(await bench.kept(path)).toEqual(['outsideNotChosen theirs', 'written mine again']);
  });

  it('keeps my unsaved version after Take the outside version, and Undo and Redo still swap them after saves', async () => {
    const bench = await Bench.start({ [path]: 'first' });
    await bench.put(path, 'mine');
    await bench.changeOutside({ [path]: 'theirs' }, THEIRS);
    expect(await bench.kept(path)).toEqual(['unsavedNotChosen mine']);
    for (const [direction, text] of Object.entries({ undo: 'mine', redo: 'theirs' })) {
      bench.project[direction](path);
      await bench.disk.save();
      expect({ direction, text: bench.onDisk(path) }).toEqual({ direction, text });
    }
  });

  it.each(path.endsWith('.lua') ? ['deleteFile', 'moveFile'] : ['deleteFile'])(
    'does not bring back stale text after %s and Keep mine',
    async (op) => {
      const bench = await Bench.start({ [path]: 'first' });
      const to = path.replace('hero', 'moved');
      await bench.edit({ op, file: path, ...(op === 'moveFile' && { to }) });
      await bench.changeOutside({ [path]: 'theirs' }, MINE);
      await bench.disk.save();
      expect([bench.onDisk(path), bench.onDisk(to)]).toEqual([undefined, op === 'moveFile' ? 'first' : undefined]);
      expect(await bench.kept(path)).toContain('outsideNotChosen theirs');
      bench.project.redo(path);
      expect(bench.inMemory(path)).toBe('theirs');
    },
  );
});

it('says that the history cannot be written, and still saves', async () => {
  const bench = await Bench.start();
  writeFiles(bench.home, { 'config/history': 'a file in the way' });
  await bench.put('/hero.lua', 'mine');
  expect(await bench.disk.save()).toBe(true);
  expect(said()).toEqual([expect.stringMatching(/local history .* cannot be written, so no copy was kept/)]);
});

describe('a project folder that is renamed', () => {
  async function renamed() {
    const bench = await Bench.start({ '/hero.lua': 'first' });
    await bench.put('/hero.lua', 'saved');
    await bench.disk.save();
    await bench.put('/hero.lua', 'unsaved');
    const state = {};
    void bench.disk.watch((connection) => Object.assign(state, { connection }));
    const reaches = (connection) => expect.poll(() => state.connection, { timeout: 15_000 }).toBe(connection);
    await reaches('connected');
    const [from, to] = [bench.dir, join(bench.home, 'renamed')];
    renameSync(from, to);
    await reaches('folderGone');
    return { bench, from, to, reaches };
  }

  it('is said to be gone, is not made again, and can be pointed at with its history', async () => {
    const { bench, from, to, reaches } = await renamed();
    const options = { projectId: bench.projectId };
    expect(await bench.disk.save()).toBe(false);
    expect(said()).toEqual([expect.stringContaining('has been moved, renamed or deleted')]);
    expect({ madeAgain: existsSync(from), files: bench.project.files.size }).toEqual({ madeAgain: false, files: 3 });
    expect(await call('GET /api/relocate', undefined, options)).toEqual({ dir: to });
    await expect(call('POST /api/relocate', { dir: bench.home }, options)).rejects.toThrow('not a project');
    await call('POST /api/relocate', { dir: to }, options);
    await reaches('connected');
    await bench.disk.save();
    expect(readFileSync(join(to, 'hero.lua'), 'utf8')).toBe('unsaved');
    expect(await bench.kept('/hero.lua')).toEqual(['overwritten first', 'written saved', 'written unsaved']);
    expect(interrupt).not.toHaveBeenCalled();
  });

  it('is followed again once it has its name back', async () => {
    const { bench, from, to, reaches } = await renamed();
    renameSync(to, from);
    await reaches('connected');
    await bench.disk.refresh();
    writeFiles(from, { '/new.lua': 'later' });
    await expect.poll(() => bench.inMemory('/new.lua'), { timeout: 15_000 }).toBe('later');
  });
});

describe('every version that was ever saved is on disk or in the history', () => {
  const PATHS = [MAIN, '/a.lua', '/code/b.lua', '/a.png', '/art/b.png'];
  const contentFor = (path, n) => (path === MAIN ? `{ "objects": [{ "id": "v${n}" }] }` : `-- version ${n}`);

  /** Runs the steps, and returns how many versions had to survive. */
  async function check(steps) {
    const bench = await Bench.start({ '/a.lua': '-- first', '/a.png': 'first picture' });
    /** What the server wrote, what it overwrote or deleted, and what was not chosen. Each text is used once, and may move. */
    const owed = new Set();
    const moved = new Set();
    const owe = (text) => text !== undefined && owed.add(text);
    system.onReplace = (target, source) => {
      if (!target.startsWith(bench.dir) || /[\\/]\./.test(target.slice(bench.dir.length))) return;
      const path = target.slice(bench.dir.length).replaceAll('\\', '/');
      owe(bench.onDisk(path));
      owe(source && readFileSync(source, 'utf8'));
    };
    for (const [n, { kind, path, choice, killAfter }] of steps.entries()) {
      vi.mocked(interrupt).mockImplementation(async (title) => {
        const asked = PATHS.find((each) => title.startsWith(`${basename(each)} `));
        if (!asked) return 'Choose for each';
        owe(choice === THEIRS ? bench.inMemory(asked) : bench.onDisk(asked));
        return choice;
      });
      const twin = PATHS.find((other) => other !== path && other.endsWith(path.slice(-4))) ?? path;
      if (kind === 'edit') await bench.put(path, contentFor(path, n));
      if (kind === 'delete') await bench.edit({ op: 'deleteFile', file: path });
      if (kind === 'move') await bench.edit({ op: 'moveFile', file: path, to: twin });
      if (kind === 'save' || kind === 'kill')
        for (const { from } of bench.project.unsaved()) if (from) moved.add(bench.onDisk(from));
      if (kind === 'undo' || kind === 'redo') bench.project[kind](path);
      // Another program may destroy what it likes, and a file that Diorama only moved has no copy.
      if (kind.endsWith('Outside') && !(await bench.history()).some(({ text }) => text === bench.onDisk(path)))
        if (moved.has(bench.onDisk(path))) owed.delete(bench.onDisk(path));
      if (kind === 'writeOutside') writeFiles(bench.dir, { [path]: contentFor(path, n) });
      if (kind === 'deleteOutside') rmSync(join(bench.dir, path), { force: true });
      if (kind === 'notice') await bench.disk.refresh();
      if (kind === 'save') {
        const saving = bench.project.unsaved().map(({ path }) => [path, bench.inMemory(path)]);
        if (await bench.disk.save()) expect(saving.map(([path]) => [path, bench.onDisk(path)])).toEqual(saving);
      }
      if (kind === 'kill') {
        // A killed server asks nothing, so conflicts are settled first.
        await bench.disk.refresh();
        const whole = PATHS.map((each) => [bench.onDisk(each), bench.inMemory(each)]);
        system.stepsLeft = killAfter;
        await bench.disk.save();
        await bench.stop();
        system.stepsLeft = Infinity;
        for (const [i, each] of PATHS.entries()) expect(whole[i]).toContain(bench.onDisk(each));
        await bench.launch();
      }
    }
    const found = new Set([
      ...PATHS.map((path) => bench.onDisk(path)),
      ...(await bench.history()).map(({ text }) => text),
    ]);
    await bench.stop();
    expect([...owed].filter((version) => !found.has(version))).toEqual([]);
    return { owed: owed.size, bench };
  }

  it('after random edits, saves, outside changes, choices and kills', async () => {
    const often = ['edit', 'edit', 'edit', 'save', 'save', 'writeOutside', 'writeOutside'];
    const step = fc.record({
      kind: fc.constantFrom(...often, 'delete', 'move', 'undo', 'redo', 'deleteOutside', 'notice', 'kill'),
      path: fc.constantFrom(...PATHS),
      choice: fc.constantFrom(MINE, THEIRS, undefined),
      killAfter: fc.integer({ min: 0, max: 60 }),
    });
    let owed = 0;
    const property = fc.asyncProperty(fc.array(step, { maxLength: 60, size: 'max' }), async (steps) => {
      owed += (await check(steps)).owed;
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
    expect(owed).toBeGreaterThan(100);
  }, 180_000);

  it('after a kill at each point of one save, which leaves nothing in the way of the next', async () => {
    let killAfter = 0;
    for (let isCutShort = true; isCutShort; killAfter++) {
      const kinds = ['edit', 'kill', 'writeOutside', 'notice', 'edit', 'save'];
      const { bench } = await check(kinds.map((kind) => ({ kind, path: '/a.lua', killAfter })));
      expect(bench.onDisk('/a.lua')).toBe('-- version 4');
      expect(readdirSync(bench.dir).filter((name) => name.endsWith('.lock'))).toEqual([]);
      isCutShort = said().length > 0;
      vi.mocked(toast).mockClear();
    }
    expect(killAfter).toBeGreaterThan(20);
  }, 180_000);
});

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
  const contents = (bench) =>
    Object.fromEntries(
      readdirSync(bench.dir, { recursive: true })
        .map((name) => `/${name.replaceAll('\\', '/')}`)
        .filter((path) => !path.includes('/.') && statSync(join(bench.dir, path)).isFile())
        .map((path) => [path, bench.onDisk(path)]),
    );
  const brokenReferences = (files) =>
    Object.entries(files).flatMap(([path, text]) =>
      Array.from(text.matchAll(/"(\/[^"]+)"/g), ([, named]) => named)
        .filter((named) => !(named in files))
        .map((named) => `${path} > ${named}`),
    );
  const text = async (bench, path) => Buffer.from(await bench.disk.readAsset(path)).toString();

  it('are renamed, not read or kept in the history, and go back after an undo', async () => {
    const bench = await Bench.start(FILES);
    const before = contents(bench);
    const inodes = (...paths) => paths.map((path) => statSync(join(bench.dir, path)).ino);
    const old = inodes('/art/a.png', '/art/notes.lua', '/1.png', '/2.png');
    move(bench);
    expect(bench.disk.placeOf('/gfx/a.png')).toMatchObject({ diskPath: '/art/a.png' });
    // Reads that overlap the save get the same bytes as those before and after it.
    const reads = [text(bench, '/1.png'), bench.disk.save(), Promise.resolve().then(() => text(bench, '/2.png'))];
    expect(await Promise.all(reads)).toEqual(['picture two', true, 'picture one']);
    expect(inodes('/gfx/a.png', '/gfx/notes.lua', '/2.png', '/1.png')).toEqual(old);
    expect(readdirSync(bench.dir).sort()).toEqual(['1.png', '2.png', 'diorama.json', 'gfx', 'main.scene.json']);
    expect((await bench.history()).filter(({ path }) => !path.endsWith('.json'))).toEqual([]);
    bench.project.undo('/');
    await bench.disk.save();
    expect(inodes('/art/a.png', '/art/notes.lua', '/1.png', '/2.png')).toEqual(old);
    expect(Object.keys(contents(bench)).sort()).toEqual(Object.keys(before).sort());
    expect({ dirty: bench.project.dirtyPaths(), said: said() }).toEqual({ dirty: [], said: [] });
  });

  it.each([true, false])(
    'break no reference at any point of a kill, and the next open finishes the save (hard links: %s)',
    async (hasLinks) => {
      system.hasLinks = hasLinks;
      const whole = await Bench.start(FILES);
      const before = contents(whole);
      move(whole);
      await whole.disk.save();
      const after = contents(whole);
      const outcomes = { before: 0, halfWay: 0 };
      for (let killAfter = 0, isCutShort = true; isCutShort; killAfter += hasLinks ? 1 : 3) {
        const bench = await Bench.start(FILES);
        move(bench);
        system.stepsLeft = killAfter;
        await bench.disk.save();
        await bench.stop();
        isCutShort = system.stepsLeft < 0;
        system.stepsLeft = Infinity;
        const killed = contents(bench);
        expect({ killAfter, broken: brokenReferences(killed) }).toEqual({ killAfter, broken: [] });
        await bench.launch();
        const isLike = (other) => isDeepStrictEqual(killed, other);
        if (isLike(before)) outcomes.before++;
        else if (!isLike(after)) outcomes.halfWay++;
        expect(isLike(before) ? [before, after] : [after]).toContainEqual(contents(bench));
        expect(existsSync(join(bench.dir, '.diorama-save'))).toBe(false);
        await bench.stop();
      }
      expect(Math.min(outcomes.before, outcomes.halfWay)).toBeGreaterThan(2);
    },
  );

  it('keep their old names too, if a file that used them was changed between the kill and the next open', async () => {
    const bench = await Bench.start(FILES);
    move(bench, [MOVES[0]]);
    system.onReplace = (target) => target.endsWith('main.scene.json') && Object.assign(system, { stepsLeft: 0 });
    await bench.disk.save();
    await bench.stop();
    Object.assign(system, { stepsLeft: Infinity, onReplace() {} });
    writeFiles(bench.dir, { [MAIN]: FILES[MAIN] });
    await bench.launch();
    expect(brokenReferences(contents(bench))).toEqual([]);
    expect(bench.onDisk('/art/a.png')).toBe('picture a');
  });

  it('are all put back when one step fails, while files that do not depend on them are saved', async () => {
    const bench = await Bench.start({ ...FILES, '/other.lua': '' });
    const before = contents(bench);
    move(bench);
    await bench.put('/other.lua', '-- edited');
    await bench.put('/new.lua', 'return "/gfx/a.png"');
    system.onReplace = (target) => {
      if (target.endsWith('main.scene.json')) throw Object.assign(new Error('Busy.'), { code: 'EBUSY' });
    };
    expect(await bench.disk.save()).toBe(false);
    expect(said()).toEqual([expect.stringMatching(/^.main.scene.json could not be saved. Another program/)]);
    expect(contents(bench)).toEqual({ ...before, '/other.lua': '-- edited' });
    system.onReplace = () => {};
    await bench.disk.refresh();
    expect(await bench.disk.save()).toBe(true);
    expect([bench.onDisk('/gfx/a.png'), bench.onDisk('/1.png')]).toEqual(['picture a', 'picture two']);
    expect(interrupt).not.toHaveBeenCalled();
  });

  it('take along what another program does to them before the save, or before an undo', async () => {
    const bench = await Bench.start(FILES);
    move(bench, [MOVES[0]]);
    rmSync(join(bench.dir, '/art/deep/b.png'));
    await bench.changeOutside({ '/art/a.png': 'painted' });
    expect(await bench.disk.save()).toBe(true);
    expect([bench.onDisk('/gfx/a.png'), bench.project.files.has('/gfx/deep/b.png')]).toEqual(['painted', false]);
    await bench.changeOutside({ '/gfx/a.png': 'painted again' });
    bench.project.undo('/');
    expect(await bench.disk.save()).toBe(true);
    expect([bench.onDisk('/art/a.png'), existsSync(join(bench.dir, 'gfx'))]).toEqual(['painted again', false]);
    expect(interrupt).not.toHaveBeenCalled();
  });

  it('let a folder take the name of a file, and a file that of a folder', async () => {
    const bench = await Bench.start({ '/a.png': 'file', '/b.png/c.png': 'inner' });
    move(bench, [
      ['/a.png', '/aside.png'],
      ['/b.png/', '/a.png/'],
      ['/aside.png', '/b.png'],
    ]);
    expect({ isSaved: await bench.disk.save(), said: said() }).toEqual({ isSaved: true, said: [] });
    expect([bench.onDisk('/b.png'), bench.onDisk('/a.png/c.png')]).toEqual(['file', 'inner']);
  });

  it('are backed up without their bytes, and recovered only if the save did not get through', async () => {
    const bench = await Bench.start(FILES);
    vi.stubGlobal('navigator', { locks: { request() {}, query: async () => ({}) } });
    const backups = new Backups(bench.projectId, bench.disk);
    move(bench);
    await backups.write();
    backups.dispose();
    const [backup] = await backups.leftovers();
    expect(JSON.stringify(backup)).not.toMatch(/base64|picture /);
    await bench.stop();
    await bench.launch();
    const { commands, replaced } = recoveryCommands(bench.project, stillUnsaved(bench.disk, backup));
    await bench.project.hold(replaced, bench.disk.readAsset);
    expect(bench.project.execute(commands, { document: '/' }).ok).toBe(true);
    await bench.disk.save();
    expect(new ProjectIndex(bench.project).problems()).toEqual([]);
    expect([bench.onDisk('/gfx/a.png'), bench.onDisk('/1.png')]).toEqual(['picture a', 'picture two']);
    expect(stillUnsaved(bench.disk, backup)).toMatchObject({ files: [], moves: [] });
  });
});

describe('many changes on disk', () => {
  const scripts = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`/${i}.lua`, text]));

  it('are read in few requests and announced once', async () => {
    const bench = await Bench.start({ ...scripts(300, '-- old'), '/a.png': 'a', '/b.png': 'b' });
    const [announced, requests] = [vi.fn(), vi.fn(fetch)];
    bench.project.changes.subscribe(announced);
    vi.stubGlobal('fetch', requests);
    rmSync(join(bench.dir, 'a.png'));
    await bench.changeOutside({ ...scripts(300, '-- new'), '/b.png': 'other' });
    expect(announced.mock.calls.map(([{ files }]) => files.size)).toEqual([302]);
    expect(requests.mock.calls.length).toBeLessThanOrEqual(3);
    bench.project.undo('/7.lua');
    expect([bench.inMemory('/7.lua'), bench.inMemory('/8.lua')]).toEqual(['-- old', '-- new']);
  });

  it('ask one question for all that conflict, and none where both sides agree', async () => {
    const bench = await Bench.start(scripts(6, '-- old'));
    for (const path of Object.keys(scripts(6))) await bench.put(path, '-- mine');
    await bench.changeOutside({ ...scripts(6, '-- theirs'), '/0.lua': '-- mine' }, MINE);
    expect(vi.mocked(interrupt).mock.calls.map(([title]) => title)).toEqual([
      '5 files were changed outside the editor',
    ]);
    expect(bench.project.dirtyPaths().sort()).toEqual(['/1.lua', '/2.lua', '/3.lua', '/4.lua', '/5.lua']);
    expect(await bench.kept('/5.lua')).toEqual(['outsideNotChosen -- theirs']);
  });
});
