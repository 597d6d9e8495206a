// The real `Disk` against the real server. Only the dialog is scripted, and the server's file system can be cut off.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import fc from 'fast-check';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { startServer } from '../../main/server/server';
import { sceneFiles, writeFiles } from '../../main/testing/files';
import { scratchDir } from '../../main/testing/scratch';
import { call, readVersion } from '../host/server';
import { interrupt } from '../ui/dialog';
import { toast } from '../ui/toast';
import { Disk } from './disk';

vi.mock('../ui/dialog', () => ({ interrupt: vi.fn() }));
vi.mock('../ui/toast', () => ({ toast: vi.fn() }));

/** After `stepsLeft` more changes, nothing reaches the disk, not even a clean-up: the same as a killed process. */
const system = vi.hoisted(() => ({ stepsLeft: Infinity, onReplace: (_target, _source) => {} }));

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
    ...Object.fromEntries(['mkdir', 'rmdir', 'writeFile'].map((name) => [name, guarded(name)])),
    rename: guarded('rename', (from, to) => system.onReplace(to, from)),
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
  Object.assign(system, { stepsLeft: Infinity, onReplace() {} });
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
    this.disk = await Disk.load(this.projectId, createRegistry());
    this.project = this.disk.project;
  }

  async stop() {
    this.disk?.stopWatching();
    await this.server?.close();
  }

  async edit(command) {
    await this.project.hold([command.file], this.disk.readAsset).catch(() => {});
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
    const bytes = this.project.heldBytes(path);
    return bytes ? Buffer.from(bytes).toString() : this.project.textOf(path);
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

  it.each(['deleteFile', 'moveFile'])('does not bring back stale text after %s and Keep mine', async (op) => {
    const bench = await Bench.start({ [path]: 'first' });
    const to = path.replace('hero', 'moved');
    await bench.edit({ op, file: path, ...(op === 'moveFile' && { to }) });
    await bench.changeOutside({ [path]: 'theirs' }, MINE);
    await bench.disk.save();
    expect([bench.onDisk(path), bench.onDisk(to)]).toEqual([undefined, op === 'moveFile' ? 'first' : undefined]);
    expect(await bench.kept(path)).toContain('outsideNotChosen theirs');
    bench.project.redo(path);
    expect(bench.inMemory(path)).toBe('theirs');
  });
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
    const bench = await Bench.start({ '/a.lua': '-- first', '/a.png': 'first' });
    /** What the server wrote, what it overwrote or deleted, and what was not chosen, as `path text`. */
    const owed = new Set();
    const owe = (path, text) => text !== undefined && owed.add(`${path} ${text}`);
    system.onReplace = (target, source) => {
      if (!target.startsWith(bench.dir) || basename(target).startsWith('.')) return;
      const path = target.slice(bench.dir.length).replaceAll('\\', '/');
      owe(path, bench.onDisk(path));
      owe(path, source && readFileSync(source, 'utf8'));
    };
    for (const [n, { kind, path, choice, killAfter }] of steps.entries()) {
      vi.mocked(interrupt).mockImplementation(async (title) => {
        const asked = PATHS.find((each) => title.startsWith(`${basename(each)} `));
        owe(asked, choice === THEIRS ? bench.inMemory(asked) : bench.onDisk(asked));
        return choice;
      });
      const twin = PATHS.find((other) => other !== path && other.endsWith(path.slice(-4))) ?? path;
      if (kind === 'edit') await bench.put(path, contentFor(path, n));
      if (kind === 'delete') await bench.edit({ op: 'deleteFile', file: path });
      if (kind === 'move') await bench.edit({ op: 'moveFile', file: path, to: twin });
      if (kind === 'undo' || kind === 'redo') bench.project[kind](path);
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
      ...PATHS.map((path) => `${path} ${bench.onDisk(path)}`),
      ...(await bench.history()).map(({ path, text }) => `${path} ${text}`),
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
