import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describeVersion } from '@diorama/engine/host/versions';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ProjectFolder } from '../files/project-folder';
import { setUpMergeDriver } from '../git/merge-driver';
import { diskSource } from '../import/disk-source';
import { writeImport } from '../import/write-import';
import { describeProject } from '../projects/folders';
import { loadProject } from '../projects/load';
import { openProjectFolder } from '../projects/open-folder';
import { createProject, ownCopyOf } from '../projects/templates';
import { sceneFiles, writeFiles } from '../testing/files';
import { scratchDir } from '../testing/scratch';
import { edit } from './edit';
import { history } from './history';
import { buildGame } from './inputs';
import { merge } from './merge';

const MAIN = '/main.scene.json';

afterEach(() => vi.unstubAllEnvs());

function setUp(files = {}) {
  const home = scratchDir({ 'outside/notes.txt': 'outside' });
  const dir = join(home, 'game');
  writeFiles(dir, { ...sceneFiles([{ id: 'a' }]), ...files });
  vi.stubEnv('DIORAMA_CONFIG_DIR', join(home, 'config'));
  const versions = async (file) => (await history(dir, { file })).result.versions;
  return {
    home,
    dir,
    versions,
    read: (path) => readFileSync(join(dir, path), 'utf8'),
    reasons: async (file) => (await versions(file)).map(describeVersion),
    restoreOldest: async (file) => history(dir, { restore: (await versions(file)).at(-1).id }),
    run(...commands) {
      writeFiles(home, { 'commands.json': commands });
      return edit(dir, { scene: MAIN, commands: join(home, 'commands.json') });
    },
  };
}

describe('diorama history restores what was lost to', () => {
  it('edit, and keeps what the restore replaces', async () => {
    const { run, read, reasons, restoreOldest, dir } = setUp({ '/art/a.png': 'pixels' });
    const before = read(MAIN);
    await run({ op: 'removeObject', object: 'a' }, { op: 'deleteFile', file: '/art/a.png' });
    expect(await reasons('art/a.png')).toEqual(['Before it was deleted']);
    writeFiles(dir, { [MAIN]: 'from outside' });
    for (const path of [MAIN, '/art/a.png']) await restoreOldest(path);
    expect([read(MAIN), read('/art/a.png')]).toEqual([before, 'pixels']);
    expect(await reasons(MAIN)).toEqual([
      'Restored',
      'Before a restore',
      'Saved by diorama edit',
      'Before diorama edit',
    ]);
    expect(readdirSync(dir)).toEqual(['art', 'diorama.json', 'main.scene.json']);
  });

  it('import, even when diorama.json has gone', async () => {
    const { dir, read, reasons, restoreOldest } = setUp();
    const before = read('/diorama.json');
    await writeImport(dir, new Map([['/diorama.json', Buffer.from('{}')]]));
    expect(await reasons('/diorama.json')).toEqual(['Imported', 'Before an import']);
    rmSync(join(dir, 'diorama.json'));
    await restoreOldest('/diorama.json');
    expect(read('/diorama.json')).toBe(before);
  });

  it('merge of a string table, by row', async () => {
    const { dir, read, reasons } = setUp({
      '.base': 'key,en\na,A\nb,B\n',
      '.ours': 'key,en\na,Ours\nb,B\n',
      '.theirs': 'key;en\r\na;A\r\nb;Theirs\r\n',
    });
    await merge(
      ['.base', '.ours', '.theirs'].map((name) => join(dir, name)),
      join(dir, 'a.strings.csv'),
    );
    expect(read('.ours')).toBe('\ufeffkey,en\na,Ours\nb,Theirs\n');
    expect(await reasons('/a.strings.csv')).toEqual(['Merged', 'Before a merge']);
  });

  it("merge, under the file's real name, and the merge keeps comments", async () => {
    const side = (a, b) =>
      `{ "objects": [\n// First.\n{ "id": "a", "rotation": ${a} }, { "id": "b", "rotation": ${b} }] }`;
    const { dir, read, reasons, restoreOldest } = setUp({
      '.base': side(1, 1),
      '.ours': side(2, 1),
      '.theirs': side(1, 3),
    });
    await merge(
      ['.base', '.ours', '.theirs'].map((name) => join(dir, name)),
      join(dir, MAIN),
    );
    expect(read('.ours')).toMatch(/\/\/ First\.\s+\{\s+"id": "a",\s+"rotation": 2[\s\S]*"rotation": 3/);
    expect(await reasons(MAIN)).toEqual(['Merged', 'Before a merge']);
    await restoreOldest(MAIN);
    expect(read(MAIN)).toBe(side(2, 1));
  });

  it('the merge set-up', async () => {
    const { dir, read, restoreOldest } = setUp({ '.gitattributes': '*.png binary' });
    execFileSync('git', ['init', '-q'], { cwd: dir });
    await setUpMergeDriver(await openProjectFolder(dir));
    expect(read('.gitattributes')).toContain('*.png binary\n*.scene.json merge=diorama');
    await restoreOldest('/.gitattributes');
    expect(read('.gitattributes')).toBe('*.png binary');
  });
});

it('diorama history refuses an unknown id and the id of another file, and suggests a file', async () => {
  const { run, dir, versions } = setUp();
  await run({ op: 'removeObject', object: 'a' });
  const [{ id }] = await versions();
  await expect(history(dir, { restore: '../nothing' })).rejects.toThrow('has no version "../nothing"');
  await expect(history(dir, { restore: id, file: '/diorama.json' })).rejects.toThrow(`is of ${MAIN}`);
  expect((await history(dir, { file: 'main.scene.jsn' })).lines).toEqual([expect.stringContaining(`"${MAIN}"?`)]);
});

it('edit warns when the history cannot be written', async () => {
  const { run, home } = setUp();
  writeFiles(home, { config: 'a file in the way' });
  expect((await run({ op: 'removeObject', object: 'a' })).result.problems).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('no copy was kept') },
  ]);
});

it('of several writers that saw one version, each with its own config folder, exactly one saves', async () => {
  const { dir, home, read } = setUp();
  const folders = await Promise.all([0, 1, 2, 3].map((i) => ProjectFolder.open(dir, join(home, `config-${i}`))));
  for (let round = 0; round < 5; round++) {
    const stamp = await folders[0].stampOf(MAIN);
    const saves = folders.map((folder, i) => folder.save([{ path: MAIN, content: `${round} ${i}`, stamp }], 'editor'));
    const statuses = await Promise.all(
      saves.map((save) =>
        save.then(
          () => 200,
          ({ status }) => status,
        ),
      ),
    );
    expect(statuses.toSorted()).toEqual([200, 409, 409, 409]);
    expect(read(MAIN)).toBe(`${round} ${statuses.indexOf(200)}`);
  }
});

describe('a link is judged by where it leads', () => {
  it('for reading, writing, deleting, listing and building', async () => {
    const script = { id: 's', file: '/main.lua' };
    const { dir, read } = setUp({
      ...sceneFiles([{ id: 'a', components: [script] }]),
      '/main.lua': 'sys.load_resource("/credits.txt")\nsys.load_resource("/alias.txt")',
      '/real.txt': 'real',
      '.env': 'hidden',
      '.git/config': 'hidden',
    });
    const links = { 'notes.txt': '.git/config', 'credits.txt': '.env', vcs: '.git', 'alias.txt': 'real.txt' };
    for (const [name, target] of Object.entries(links)) symlinkSync(join(dir, target), join(dir, name));
    const loaded = await loadProject(dir);
    const { folder } = loaded;
    for (const path of ['/notes.txt', '/credits.txt', '/vcs/config', '/vcs/hooks/new']) {
      const attempts = [undefined, 'x'].map((content) => folder.save([{ path, content, stamp: 'none' }], 'editor'));
      for (const { reason } of await Promise.allSettled([folder.read(path), ...attempts]))
        expect(reason, path).toMatchObject({ status: 403, message: expect.stringContaining('no part of the project') });
    }
    expect([read('.env'), readdirSync(join(dir, '.git'))]).toEqual(['hidden', ['config']]);
    expect([...loaded.project.files.keys()]).toEqual(['/alias.txt', '/diorama.json', '/main.lua', MAIN, '/real.txt']);
    const carried = JSON.stringify(await buildGame(loaded), (key, value) =>
      key.endsWith('.txt') ? `has ${key}` : value,
    );
    expect([carried.includes('has /alias.txt'), carried.includes('has /credits.txt')]).toEqual([true, false]);
  });

  it('when an import writes', async () => {
    const { dir, home, read } = setUp({ '/a.txt': 'old' });
    symlinkSync(join(home, 'outside'), join(dir, '.diorama'), 'junction');
    await expect(writeImport(dir, new Map([['/a.txt', Buffer.from('new')]]))).rejects.toThrow('/.diorama is a link');
    expect([read('/a.txt'), readdirSync(join(home, 'outside'))]).toEqual(['old', ['notes.txt']]);
  });

  it('when an import reads', async () => {
    const { dir, home } = setUp({ '.env': 'hidden' });
    symlinkSync(join(dir, '.env'), join(dir, 'credits.txt'));
    symlinkSync(join(home, 'outside/notes.txt'), join(dir, 'shared.txt'));
    await expect(diskSource(() => true).read(join(dir, 'credits.txt'))).rejects.toThrow('which is hidden');
    expect(String(await diskSource(() => true).read(join(dir, 'shared.txt')))).toBe('outside');
  });

  it('when merging is set up', async () => {
    const { dir, home, read } = setUp();
    execFileSync('git', ['init', '-q'], { cwd: dir });
    symlinkSync(join(home, 'outside/notes.txt'), join(dir, '.gitattributes'));
    await expect(setUpMergeDriver(await openProjectFolder(dir))).rejects.toThrow('/.gitattributes is a link');
    expect([read('.gitattributes'), read('.git/config').includes('diorama')]).toEqual(['outside', false]);
  });

  it("when a project's name is read", async () => {
    const { dir, home } = setUp();
    symlinkSync(join(dir, 'diorama.json'), join(home, 'outside/diorama.json'));
    expect((await describeProject(join(home, 'outside'))).name).toBe('outside');
  });
});

describe('a new project', () => {
  it('with too long a name is refused for that', async () => {
    await expect(createProject(join(scratchDir(), 'x'.repeat(300)))).rejects.toThrow('The name is too long');
  });

  it('that is asked for twice at once is made once', async () => {
    const { home, dir } = setUp();
    const results = await Promise.allSettled([1, 2].map(() => createProject(join(home, 'new'))));
    expect(results).toMatchObject([{ status: 'fulfilled' }, { reason: { status: 400 } }]);
    const copies = await Promise.all([1, 2].map(() => ownCopyOf(dir, join(home, 'copies'))));
    expect(copies).toEqual(Array(2).fill(join(home, 'copies/game')));
  });
});
