import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { NtExecutable, NtExecutableResource, Resource } from 'resedit';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { buildGame } from '../../cli/inputs';
import { loadProject } from '../../projects/load';
import { ELECTRON_VERSION, runtimeFiles, writeRuntimeZip, writeUnpackedRuntime } from '../../testing/electron-runtimes';
import { exportable } from '../../testing/exporting';
import { writeFiles } from '../../testing/files';
import { writeExport } from '../write-export';
import { programNameOf } from './systems';

const WINDOWS = { target: 'windows', arch: 'x64' } as const;
const MACOS = { target: 'macos', arch: 'arm64' } as const;
const LINUX = { target: 'linux', arch: 'x64' } as const;
const TITLE = 'Zoë\'s <Big> "Game": 2/3 & more';
const ORANGE = [255, 128, 0, 255];
const onUnix = it.skipIf(process.platform === 'win32');

function project(settings = {}, files = {}) {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const icon = new PNG({ width: 4, height: 4 });
  icon.data.fill(Buffer.from(ORANGE));
  const made = exportable(
    { name: TITLE, gameId: 'com.studio.game', gameVersion: '1.2.3', icon: '/icon.png', ...settings },
    { '/icon.png': PNG.sync.write(icon), ...files },
  );
  const at = (...path) => join(made.home, ...path);
  const runtime = at('runtime');
  return {
    ...{ ...made, at, runtime },
    list: (path = '') => readdirSync(at(path)).sort(),
    exportApp: (machine, out = 'app') => made.exportTo(out, { ...machine, runtime }),
  };
}

function pictureIn(bytes) {
  const { width, data } = PNG.sync.read(Buffer.from(bytes));
  return { width, color: [...data.subarray(0, 4)] };
}

describe('the real packager', () => {
  it("makes a Windows program with the game's name, icon and version", async () => {
    const { runtime, exportApp, at, list, read } = project();
    await writeRuntimeZip(runtime, WINDOWS);
    const lines = await exportApp(WINDOWS);
    const program = 'Zoës Big Game 2 3 more.exe';
    expect(lines.slice(1)).toEqual([
      `The program is ${program}.`,
      expect.stringContaining("does not have the checksum of Electron's own release"),
      expect.stringContaining('has not been run in Electron'),
    ]);
    expect(list()).toEqual(['app', 'project', 'runtime']);
    expect(list('app')).toEqual([
      ...['.diorama-export', 'LICENSE.electron.txt', 'LICENSES.chromium.html', program, 'icudtl.dat', 'locales'],
      ...['resources', 'resources.pak', 'third-party-licences.txt'],
    ]);
    expect(list('app/resources')).toEqual(['app']);
    expect(list('app/resources/app')).toEqual(['game', 'main.cjs', 'package.json', 'preload.cjs']);
    expect(read('app/third-party-licences.txt')).toMatch(/Diorama.*three .*Electron 45.*LICENSES\.chromium\.html/s);
    expect(JSON.parse(read('app/resources/app/package.json'))).toMatchObject({
      ...{ name: 'com.studio.game', version: '1.2.3' },
      game: { title: TITLE, system: 'windows' },
    });

    const { entries } = NtExecutableResource.from(NtExecutable.from(readFileSync(at('app', program))));
    const strings = Resource.VersionInfo.fromEntries(entries)[0].getStringValues({ lang: 1033, codepage: 1200 });
    expect(strings).toMatchObject({
      ProductName: TITLE,
      FileDescription: TITLE,
      ProductVersion: '1.2.3',
      OriginalFilename: program,
    });
    expect(JSON.stringify(strings)).not.toMatch(/GitHub|Electron/);
    const icons = Resource.IconGroupEntry.fromEntries(entries)[0].getIconItemsFromEntries(entries);
    expect(icons.map(({ bin }) => pictureIn(bin))).toEqual(
      [16, 24, 32, 48, 64, 128, 256].map((width) => ({ width, color: ORANGE })),
    );
  });

  onUnix.each(['zipped', 'unpacked'])(
    'makes a macOS app with its helpers and links from a runtime that is %s',
    async (kind) => {
      const { runtime, exportApp, at, list, read } = project({ name: 'Tom & Helper' });
      await (kind === 'zipped' ? writeRuntimeZip(runtime, MACOS) : writeUnpackedRuntime(runtime, runtimeFiles(MACOS)));
      expect((await exportApp({ target: 'macos' })).join('\n')).toMatch(/Developer ID/);
      const [name, contents] = ['Tom Helper Game', 'app/Tom Helper Game.app/Contents'];
      const plist = Object.fromEntries(
        [...read(`${contents}/Info.plist`).matchAll(/<key>(.*?)<\/key>\s*<string>(.*?)</g)].map(([, ...pair]) => pair),
      );
      expect(plist).toMatchObject({
        ...{ CFBundleName: name, CFBundleExecutable: name, CFBundleIdentifier: 'com.studio.game' },
        ...{ CFBundleShortVersionString: '1.2.3', LSApplicationCategoryType: 'public.app-category.games' },
      });
      // Electron finds its helpers by CFBundleName.
      for (const program of [
        `MacOS/${name}`,
        `Frameworks/${name} Helper (GPU).app/Contents/MacOS/${name} Helper (GPU)`,
      ])
        expect(statSync(at(contents, program)).mode & 0o100).toBe(0o100);
      expect(readlinkSync(at(contents, 'Frameworks/Electron Framework.framework/Resources'))).toBe(
        'Versions/Current/Resources',
      );
      expect(list(`${contents}/Resources`)).toEqual([
        'LICENSE.electron.txt',
        'LICENSES.chromium.html',
        'app',
        'electron.icns',
      ]);
      expect(list(`${contents}/Resources/app/game`)).toEqual(['game.js', 'index.html', 'third-party-licences.txt']);

      const icns = readFileSync(at(contents, 'Resources', plist.CFBundleIconFile));
      expect([icns.toString('latin1', 0, 4), icns.readUInt32BE(4)]).toEqual(['icns', icns.length]);
      const pictures = {};
      for (let from = 8; from < icns.length; from += icns.readUInt32BE(from + 4))
        pictures[icns.toString('latin1', from, from + 4)] = pictureIn(
          icns.subarray(from + 8, from + icns.readUInt32BE(from + 4)),
        );
      expect(pictures).toMatchObject({
        ic07: { width: 128, color: ORANGE },
        ic14: { width: 512 },
        ic10: { width: 1024 },
      });
    },
  );

  onUnix('makes a Linux program that anyone can start, with a window icon and no page template', async () => {
    const files = { '/page.html': '<script>site()</script>{{game}}' };
    const { runtime, exportApp, at, read } = project({ name: 'Space War', pageTemplate: '/page.html' }, files);
    await writeRuntimeZip(runtime, { ...LINUX, arch: 'arm64' });
    await exportApp({ ...LINUX, arch: 'arm64' });
    expect(['', 'space-war', 'chrome-sandbox'].map((path) => statSync(at('app', path)).mode & 0o555)).toEqual([
      0o555, 0o555, 0o555,
    ]);
    expect(pictureIn(readFileSync(at('app/resources/app/icon.png')))).toEqual({ width: 256, color: ORANGE });
    expect(read('app/resources/app/game/index.html')).not.toContain('site()');
  });
});

it.each([
  ['../..\\a:b*?', 'a b', 'a-b'],
  ['  ...  ', 'Game', 'game'],
  ['NUL', 'NUL Game', 'nul-game'],
  ['Resources', 'Resources Game', 'resources-game'],
  ['chrome-sandbox', 'chrome sandbox Game', 'chrome-sandbox-game'],
  ['星の海 🚀', '星の海', '星の海'],
  ['$(a) `b`\n"c"', 'a b c', 'a-b-c'],
  ['𠮷'.repeat(99), '𠮷'.repeat(40), '𠮷'.repeat(40)],
])('the game %j has a program that every system can hold', (title, name, linuxName) => {
  expect([programNameOf(title, 'windows'), programNameOf(title, 'linux')]).toEqual([name, linuxName]);
});

describe('a runtime that the user names', () => {
  const without = (machine, path) =>
    Object.fromEntries(Object.entries(runtimeFiles(machine)).filter(([each]) => each !== path));
  const unpacked = (files) => (dir) => writeUnpackedRuntime(dir, files);
  const zip = `electron-v${ELECTRON_VERSION}-win32-x64.zip`;
  const link = 'Electron.app/Contents/Frameworks/Electron Framework.framework/Versions/Current';
  const flattened = Object.fromEntries(
    Object.entries(without(MACOS, link)).map(([path, entry]) =>
      path.endsWith('framework/Resources') ? [path, ['Versions/A/Resources', entry[1]]] : [path, entry],
    ),
  );

  onUnix.each([
    ['is absent', WINDOWS, () => {}, /runtime, does not exist/],
    [
      'is empty',
      WINDOWS,
      (dir) => mkdirSync(dir),
      `has no Electron for Windows on x64. Download https://github.com/electron/electron/releases/download/v${ELECTRON_VERSION}/${zip}`,
    ],
    [
      "has another system's zip",
      WINDOWS,
      (dir) => writeRuntimeZip(dir, LINUX),
      /It has only electron-.*-linux-x64\.zip/,
    ],
    [
      'is no zip',
      WINDOWS,
      (dir) => writeFiles(dir, { [zip]: 'Not found' }),
      /^\S*win32-x64\.zip is damaged, or is not a zip\. Download it again from https:.*win32-x64\.zip/,
    ],
    [
      'is a zip of something else',
      WINDOWS,
      (dir) => writeRuntimeZip(dir, WINDOWS, runtimeFiles(LINUX)),
      'is Electron for Linux',
    ],
    [
      'is of another system',
      LINUX,
      unpacked(runtimeFiles(MACOS)),
      'is Electron for macOS, and this export is for Linux',
    ],
    ...[WINDOWS, MACOS, LINUX].map((machine) => [
      `is of another processor, for ${machine.target}`,
      { ...machine, arch: 'x64' },
      unpacked(runtimeFiles({ ...machine, arch: 'arm64' })),
      'is Electron for arm64, and this export is for x64',
    ]),
    ['is too old', LINUX, unpacked({ ...runtimeFiles(LINUX), version: ['30.0.1'] }), 'is Electron 30.0.1'],
    ['lacks a licence', LINUX, unpacked(without(LINUX, 'LICENSES.chromium.html')), 'it has no LICENSES.chromium.html'],
    ['has lost its links', MACOS, unpacked(flattened), 'its links were lost'],
    [
      'has lost its modes',
      LINUX,
      unpacked({ ...runtimeFiles(LINUX), electron: [runtimeFiles(LINUX).electron[0]] }),
      'lost their permissions',
    ],
    [
      'holds an app',
      LINUX,
      unpacked({ ...runtimeFiles(LINUX), 'resources/app.asar': [''] }),
      'made into an app already',
    ],
  ])('is refused if it %s', async (_, machine, prepare, message) => {
    const { runtime, exportApp, list } = project();
    await prepare(runtime);
    await expect(exportApp(machine)).rejects.toThrow(message);
    expect(list().filter((name) => name !== 'runtime')).toEqual(['project']);
  });
});

it('takes the runtime that the export dialog remembers for the target, unless another is named', async () => {
  const { at, runtime, exportTo, list } = project();
  writeUnpackedRuntime(runtime, runtimeFiles(WINDOWS));
  writeFiles(at('config'), { '/preferences.json': JSON.stringify({ runtimeFolders: { windows: runtime } }) });
  vi.stubEnv('DIORAMA_CONFIG_DIR', at('config'));
  await exportTo('app', WINDOWS);
  expect(list('app')).toContain('resources.pak');
  await expect(exportTo('app', { ...WINDOWS, runtime: at('other') })).rejects.toThrow('other, does not exist');
});

describe("the export's folder", () => {
  async function exported() {
    const made = project({ name: 'First' });
    writeUnpackedRuntime(made.runtime, runtimeFiles(WINDOWS));
    await made.exportApp(WINDOWS);
    writeFiles(made.at('app'), { '/steam_appid.txt': '480', '/extras/manual.txt': 'Jump.' });
    made.configure({ name: 'Second' });
    const summary = () => ({
      home: made.list(),
      programs: made.list('app').filter((name) => name.endsWith('.exe')),
      added: made.read('app/steam_appid.txt') + made.read('app/extras/manual.txt'),
    });
    const holding = (program) => ({ home: ['app', 'project', 'runtime'], programs: [program], added: '480Jump.' });
    return { ...made, summary, holding };
  }

  it('is replaced whole, by two exports at once too, but for what the user added', async () => {
    const { exportApp, summary, holding } = await exported();
    await Promise.all([exportApp(WINDOWS), exportApp(WINDOWS)]);
    expect(summary()).toEqual(holding('Second.exe'));
  });

  it('stays as it was if the export is stopped in the packager or in the game, or would replace a file of the user', async () => {
    const { dir, at, runtime, exportApp, summary, holding, configure } = await exported();
    const loaded = await loadProject(dir);
    const { bundle } = await buildGame(loaded);
    for (const stoppedTask of ['Making the app', undefined]) {
      const stop = new AbortController();
      const abort = () => stop.abort(new Error('It was interrupted.'));
      const onProgress = (_, task) => task === stoppedTask && (task ? setTimeout(abort, 50) : abort());
      const options = { ...WINDOWS, runtime, onProgress, signal: stop.signal };
      await expect(writeExport({ bundle }, loaded.folder.assets, at('app'), options)).rejects.toThrow(
        'It was interrupted.',
      );
      expect(summary()).toEqual(holding('First.exe'));
    }
    configure({ name: 'Setup' });
    writeFiles(at('app'), { '/setup.exe': 'mine' });
    await expect(exportApp(WINDOWS)).rejects.toThrow('setup.exe is your own');
    expect(summary().programs).toEqual(['First.exe', 'setup.exe']);
  });

  it('comes back after a crash between the renames or after them, even if the next export fails', async () => {
    const { at, exportApp, summary, holding } = await exported();
    const old = at('.app.diorama-staging/old');
    writeFiles(at('.app.diorama-staging'), { '/scratch/new/Second.exe': 'half' });
    renameSync(at('app'), old);
    await expect(exportApp({ ...WINDOWS, arch: 'arm64' })).rejects.toThrow('is Electron for x64');
    expect(summary()).toEqual(holding('First.exe'));

    await exportApp(WINDOWS, 'next');
    mkdirSync(at('.app.diorama-staging'));
    renameSync(at('app'), old);
    renameSync(at('next'), at('app'));
    await expect(exportApp({ ...WINDOWS, arch: 'arm64' })).rejects.toThrow('is Electron for x64');
    expect(summary()).toEqual(holding('Second.exe'));
  });

  onUnix('may be a link, or lie inside the project', async () => {
    const { at, dir, exportApp, summary, list } = await exported();
    symlinkSync(at('app'), at('link'));
    await exportApp(WINDOWS, 'link');
    expect([readlinkSync(at('link')), summary().programs]).toEqual([at('app'), ['Second.exe']]);
    await exportApp(WINDOWS, 'project/build');
    expect(list('project')).toEqual(['build', 'diorama.json', 'icon.png', 'main.scene.json']);
    expect(readFileSync(join(dir, 'build/.diorama-export'), 'utf8')).toMatch(/^windows\n/);
  });

  it("is never someone else's, another target's, or named as a file", async () => {
    const { at, exportApp, exportTo } = await exported();
    await expect(exportApp(WINDOWS, 'project')).rejects.toThrow('is not a Diorama export');
    await expect(exportApp(WINDOWS, 'project/icon.png')).rejects.toThrow('is not a Diorama export');
    await expect(exportApp(WINDOWS, 'runtime/app')).rejects.toThrow("inside the runtime's folder");
    await expect(exportApp(LINUX)).rejects.toThrow(
      'is an export for Windows (--target windows), and this one is for Linux',
    );
    for (const target of ['web', 'android']) await expect(exportTo('app', { target })).rejects.toThrow('left alone');
    for (const name of ['game.exe', 'game.zip'])
      await expect(exportApp(WINDOWS, name)).rejects.toThrow(`Name a folder, such as ${at('game-windows')}.`);
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(at('app'));
    onTestFinished(() => cwd.mockRestore());
    await expect(exportApp(WINDOWS)).rejects.toThrow('cannot be exported from inside it');
  });
});

it('on Windows refuses a macOS app, and says what a Linux one still needs', async () => {
  const { runtime, exportApp, at } = project({ name: 'A' });
  await writeRuntimeZip(runtime, LINUX);
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
  await expect(exportApp(MACOS)).rejects.toThrow('Export it on macOS or Linux');
  expect(existsSync(at('app'))).toBe(false);
  expect((await exportApp(LINUX)).join('\n')).toContain('chmod +x a chrome-sandbox');
});
