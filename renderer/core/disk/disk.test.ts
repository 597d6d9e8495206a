import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { writeFiles } from '../../../main/testing/files';
import { call } from '../../host/server';
import { interrupt } from '../../ui/dialog';
import { toast } from '../../ui/toast';

import { DiskFixture, MAIN, MINE, said, THEIRS } from './testing/disk-fixture';
import { system } from './testing/killable-fs';

vi.mock('../../ui/dialog', () => ({ interrupt: vi.fn() }));
vi.mock('../../ui/toast', () => ({ toast: vi.fn() }));
vi.mock('node:fs/promises', async (original) => (await import('./testing/killable-fs')).killable(await original()));

describe.each(['/hero.lua', '/hero.png'])('%s, changed on both sides', (path) => {
  it('keeps the outside version after Keep mine, an edit and a save', async () => {
    const fixture = await DiskFixture.start({ [path]: 'first' });
    await fixture.put(path, 'mine');
    await fixture.changeOutside({ [path]: 'theirs' }, MINE);
    await fixture.put(path, 'mine again');
    await fixture.disk.save();
    expect(fixture.onDisk(path)).toBe('mine again');
    expect(await fixture.kept(path)).toEqual(['outsideNotChosen theirs', 'written mine again']);
  });

  it('keeps my unsaved version after Take the outside version, and Undo and Redo still swap them after saves', async () => {
    const fixture = await DiskFixture.start({ [path]: 'first' });
    await fixture.put(path, 'mine');
    await fixture.changeOutside({ [path]: 'theirs' }, THEIRS);
    expect(await fixture.kept(path)).toEqual(['unsavedNotChosen mine']);
    for (const [direction, text] of Object.entries({ undo: 'mine', redo: 'theirs' })) {
      fixture.project[direction](path);
      await fixture.disk.save();
      expect({ direction, text: fixture.onDisk(path) }).toEqual({ direction, text });
    }
  });

  it.each(path.endsWith('.lua') ? ['deleteFile', 'moveFile'] : ['deleteFile'])(
    'does not bring back stale text after %s and Keep mine',
    async (op) => {
      const fixture = await DiskFixture.start({ [path]: 'first' });
      const to = path.replace('hero', 'moved');
      await fixture.edit({ op, file: path, ...(op === 'moveFile' && { to }) });
      await fixture.changeOutside({ [path]: 'theirs' }, MINE);
      await fixture.disk.save();
      expect([fixture.onDisk(path), fixture.onDisk(to)]).toEqual([undefined, op === 'moveFile' ? 'first' : undefined]);
      expect(await fixture.kept(path)).toContain('outsideNotChosen theirs');
      fixture.project.redo(path);
      expect(fixture.inMemory(path)).toBe('theirs');
    },
  );
});

it('says that the history cannot be written, and still saves', async () => {
  const fixture = await DiskFixture.start();
  writeFiles(fixture.home, { 'config/history': 'a file in the way' });
  await fixture.put('/hero.lua', 'mine');
  expect(await fixture.disk.save()).toBe(true);
  expect(said()).toEqual([expect.stringMatching(/local history .* cannot be written, so no copy was kept/)]);
});

describe('a project folder that is renamed', () => {
  async function renamed() {
    const fixture = await DiskFixture.start({ '/hero.lua': 'first' });
    await fixture.put('/hero.lua', 'saved');
    await fixture.disk.save();
    await fixture.put('/hero.lua', 'unsaved');
    const state = {};
    void fixture.disk.watch((connection) => Object.assign(state, { connection }));
    const reaches = (connection) => expect.poll(() => state.connection, { timeout: 15_000 }).toBe(connection);
    await reaches('connected');
    const [from, to] = [fixture.dir, join(fixture.home, 'renamed')];
    renameSync(from, to);
    await reaches('folderGone');
    return { fixture, from, to, reaches };
  }

  it('is said to be gone, is not made again, and can be pointed at with its history', async () => {
    const { fixture, from, to, reaches } = await renamed();
    const options = { projectId: fixture.projectId };
    expect(await fixture.disk.save()).toBe(false);
    expect(said()).toEqual([expect.stringContaining('has been moved, renamed or deleted')]);
    expect({ madeAgain: existsSync(from), files: fixture.project.files.size }).toEqual({ madeAgain: false, files: 3 });
    expect(await call('GET /api/relocate', undefined, options)).toEqual({ dir: to });
    await expect(call('POST /api/relocate', { dir: fixture.home }, options)).rejects.toThrow('not a project');
    await call('POST /api/relocate', { dir: to }, options);
    await reaches('connected');
    await fixture.disk.save();
    expect(readFileSync(join(to, 'hero.lua'), 'utf8')).toBe('unsaved');
    expect(await fixture.kept('/hero.lua')).toEqual(['overwritten first', 'written saved', 'written unsaved']);
    expect(interrupt).not.toHaveBeenCalled();
  });

  it('is followed again once it has its name back', async () => {
    const { fixture, from, to, reaches } = await renamed();
    renameSync(to, from);
    await reaches('connected');
    await fixture.disk.refresh();
    writeFiles(from, { '/new.lua': 'later' });
    await expect.poll(() => fixture.inMemory('/new.lua'), { timeout: 15_000 }).toBe('later');
  });
});

describe('every version that was ever saved is on disk or in the history', () => {
  const PATHS = [MAIN, '/a.lua', '/code/b.lua', '/a.png', '/art/b.png'];
  const contentFor = (path, n) => (path === MAIN ? `{ "objects": [{ "id": "v${n}" }] }` : `-- version ${n}`);

  /** Runs the steps, and returns how many versions had to survive. */
  async function check(steps) {
    const fixture = await DiskFixture.start({ '/a.lua': '-- first', '/a.png': 'first picture' });
    /** What the server wrote, what it overwrote or deleted, and what was not chosen. Each text is used once, and may move. */
    const owed = new Set();
    const moved = new Set();
    const owe = (text) => text !== undefined && owed.add(text);
    system.onReplace = (target, source) => {
      if (!target.startsWith(fixture.dir) || /[\\/]\./.test(target.slice(fixture.dir.length))) return;
      const path = target.slice(fixture.dir.length).replaceAll('\\', '/');
      owe(fixture.onDisk(path));
      owe(source && readFileSync(source, 'utf8'));
    };
    for (const [n, { kind, path, choice, killAfter }] of steps.entries()) {
      vi.mocked(interrupt).mockImplementation(async (title) => {
        const asked = PATHS.find((each) => title.startsWith(`${basename(each)} `));
        if (!asked) return 'Choose for each';
        owe(choice === THEIRS ? fixture.inMemory(asked) : fixture.onDisk(asked));
        return choice;
      });
      const twin = PATHS.find((other) => other !== path && other.endsWith(path.slice(-4))) ?? path;
      if (kind === 'edit') await fixture.put(path, contentFor(path, n));
      if (kind === 'delete') await fixture.edit({ op: 'deleteFile', file: path });
      if (kind === 'move') await fixture.edit({ op: 'moveFile', file: path, to: twin });
      if (kind === 'save' || kind === 'kill')
        for (const { from } of fixture.project.unsaved()) if (from) moved.add(fixture.onDisk(from));
      if (kind === 'undo' || kind === 'redo') fixture.project[kind](path);
      // Another program may destroy what it likes, and a file that Diorama only moved has no copy.
      if (kind.endsWith('Outside') && !(await fixture.history()).some(({ text }) => text === fixture.onDisk(path)))
        if (moved.has(fixture.onDisk(path))) owed.delete(fixture.onDisk(path));
      if (kind === 'writeOutside') writeFiles(fixture.dir, { [path]: contentFor(path, n) });
      if (kind === 'deleteOutside') rmSync(join(fixture.dir, path), { force: true });
      if (kind === 'notice') await fixture.disk.refresh();
      if (kind === 'save') {
        const saving = fixture.project.unsaved().map(({ path }) => [path, fixture.inMemory(path)]);
        if (await fixture.disk.save()) expect(saving.map(([path]) => [path, fixture.onDisk(path)])).toEqual(saving);
      }
      if (kind === 'kill') {
        // A killed server asks nothing, so conflicts are settled first.
        await fixture.disk.refresh();
        const whole = PATHS.map((each) => [fixture.onDisk(each), fixture.inMemory(each)]);
        system.stepsLeft = killAfter;
        await fixture.disk.save();
        await fixture.stop();
        system.stepsLeft = Infinity;
        for (const [i, each] of PATHS.entries()) expect(whole[i]).toContain(fixture.onDisk(each));
        await fixture.launch();
      }
    }
    const found = new Set([
      ...PATHS.map((path) => fixture.onDisk(path)),
      ...(await fixture.history()).map(({ text }) => text),
    ]);
    await fixture.stop();
    expect([...owed].filter((version) => !found.has(version))).toEqual([]);
    return { owed: owed.size, fixture };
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
      const { fixture } = await check(kinds.map((kind) => ({ kind, path: '/a.lua', killAfter })));
      expect(fixture.onDisk('/a.lua')).toBe('-- version 4');
      expect(readdirSync(fixture.dir).filter((name) => name.endsWith('.lock'))).toEqual([]);
      isCutShort = said().length > 0;
      vi.mocked(toast).mockClear();
    }
    expect(killAfter).toBeGreaterThan(20);
  }, 180_000);
});

describe('many changes on disk', () => {
  const scripts = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`/${i}.lua`, text]));

  it('are read in few requests and announced once', async () => {
    const fixture = await DiskFixture.start({ ...scripts(300, '-- old'), '/a.png': 'a', '/b.png': 'b' });
    const [announced, requests] = [vi.fn(), vi.fn(fetch)];
    fixture.project.changes.subscribe(announced);
    vi.stubGlobal('fetch', requests);
    rmSync(join(fixture.dir, 'a.png'));
    await fixture.changeOutside({ ...scripts(300, '-- new'), '/b.png': 'other' });
    expect(announced.mock.calls.map(([{ files }]) => files.size)).toEqual([302]);
    expect(requests.mock.calls.length).toBeLessThanOrEqual(3);
    fixture.project.undo('/7.lua');
    expect([fixture.inMemory('/7.lua'), fixture.inMemory('/8.lua')]).toEqual(['-- old', '-- new']);
  });

  it('ask one question for all that conflict, and none where both sides agree', async () => {
    const fixture = await DiskFixture.start(scripts(6, '-- old'));
    for (const path of Object.keys(scripts(6))) await fixture.put(path, '-- mine');
    await fixture.changeOutside({ ...scripts(6, '-- theirs'), '/0.lua': '-- mine' }, MINE);
    expect(vi.mocked(interrupt).mock.calls.map(([title]) => title)).toEqual([
      '5 files were changed outside the editor',
    ]);
    expect(fixture.project.dirtyPaths().sort()).toEqual(['/1.lua', '/2.lua', '/3.lua', '/4.lua', '/5.lua']);
    expect(await fixture.kept('/5.lua')).toEqual(['outsideNotChosen -- theirs']);
  });
});
