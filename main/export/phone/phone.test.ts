import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { solidPng } from '../../../e2e/support/pixels';
import { exportGame } from '../../cli/export';
import { INSTALL_DIR } from '../../installation';
import { loadProject } from '../../projects/load';
import { exportable } from '../../testing/exporting';
import { filesIn } from '../../testing/exports';
import { writeFiles } from '../../testing/files';

/** Capacitor's tool, and the parsers that it reads native files with. */
const fromCapacitor = createRequire(join(INSTALL_DIR, 'node_modules/@capacitor/cli/package.json'));
const NAME = `@Ada's <"Quest"> & $1 \\ é`;
const SETTINGS = { name: NAME, gameId: 'com.new.quest', gameVersion: '1.2.3', icon: '/icon.png' };
const ICON = { '/icon.png': solidPng(16, 16, [255, 0, 0]) };
const [GRADLE, RES] = ['app/android/app/build.gradle', 'app/android/app/src/main/res'];
const MANIFEST = 'app/android/app/src/main/AndroidManifest.xml';

test('both systems get the game’s name, id, version, orientation and icon, and Capacitor’s own tool takes the project', async () => {
  const { exportTo, home, read } = exportable(SETTINGS, ICON);
  for (const target of ['android', 'ios']) await exportTo('app', { target });
  const app = join(home, 'app');
  symlinkSync(join(INSTALL_DIR, 'node_modules'), join(app, 'node_modules'), 'junction');
  // Its own command insists on a newer Node than it needs for this.
  const sync = `process.argv = ['node', 'cap', 'sync']; require('@capacitor/cli/dist/index.js').run()`;
  expect(execFileSync(process.execPath, ['-e', sync], { cwd: app, encoding: 'utf8' })).not.toMatch(/\[(error|warn)/);
  for (const dir of ['android/app/src/main/assets/public', 'ios/App/App/public'])
    expect(read(`app/${dir}/game.js`) === read('app/www/game.js'), dir).toBe(true);
  expect(read('app/android/app/src/main/assets/capacitor.plugins.json')).toMatch(/AppPlugin.*PreferencesPlugin/s);
  expect(JSON.parse(read('app/capacitor.config.json'))).toMatchObject({ appId: 'com.new.quest', appName: NAME });

  const xml = (path) => fromCapacitor('xml2js').parseStringPromise(read(path));
  expect((await xml(`${RES}/values/strings.xml`)).resources.string[0]._).toBe(
    String.raw`\@Ada\'s <\"Quest\"> & $1 \\ é`,
  );
  expect((await xml(MANIFEST)).manifest.application[0].activity[0].$['android:screenOrientation']).toBe(
    'userLandscape',
  );
  expect(read(GRADLE)).toMatch(/applicationId "com.new.quest".*versionCode 1002003\s+versionName "1.2.3"/s);
  const resources = [...filesIn(join(home, RES)).keys()];
  const named = [
    MANIFEST,
    ...resources.filter((path) => path.endsWith('.xml')).map((path) => `${RES}/${path}`),
  ].flatMap((path) => [...read(path).matchAll(/@(drawable|mipmap|xml)\/(\w+)/g)]);
  expect(
    named.filter(([, kind, name]) => !resources.some((path) => path.startsWith(kind) && path.includes(`/${name}.`))),
  ).toEqual([]);
  if (process.platform !== 'win32') expect(statSync(join(app, 'android/gradlew')).mode & 0o100).toBe(0o100);

  const plist = (name) => fromCapacitor('plist').parse(read(`app/ios/App/App/${name}`));
  const sideways = ['UIInterfaceOrientationLandscapeLeft', 'UIInterfaceOrientationLandscapeRight'];
  expect(plist('Info.plist')).toMatchObject({
    CFBundleDisplayName: NAME,
    'UISupportedInterfaceOrientations~ipad': sideways,
  });
  expect(plist('PrivacyInfo.xcprivacy').NSPrivacyAccessedAPITypes).toHaveLength(1);
  const xcode = fromCapacitor('xcode').project(join(app, 'ios/App/App.xcodeproj/project.pbxproj')).parseSync();
  expect(
    ['PRODUCT_BUNDLE_IDENTIFIER', 'MARKETING_VERSION'].map((name) => xcode.getBuildProperty(name, 'Release')),
  ).toEqual(['com.new.quest', '1.2.3']);
  expect(xcode.pbxResourcesBuildPhaseObj().files.map(({ comment }) => comment)).toContain(
    'PrivacyInfo.xcprivacy in Resources',
  );
  const icon = PNG.sync.read(
    readFileSync(join(app, 'ios/App/App/Assets.xcassets/AppIcon.appiconset/AppIcon-512@2x.png')),
  );
  expect([icon.width, icon.alpha, ...icon.data.subarray(0, 3)]).toEqual([1024, false, 255, 0, 0]);
});

test('exporting again follows the settings, and keeps what the user has changed, added or deleted', async () => {
  const { exportTo, home, dir, read, configure } = exportable(SETTINGS, ICON);
  const again = () => exportTo('app', { target: 'android' });
  const edit = (path, from, to) => writeFileSync(join(home, path), read(path).replace(from, to));
  await again();
  expect(await again()).toContain('Nothing had changed.');

  edit(GRADLE, 'buildTypes {', 'signingConfigs { mine {} }\r\n    buildTypes {');
  edit(GRADLE, /versionCode \d+/, 'versionCode buildNumber');
  edit(MANIFEST, 'userLandscape', 'sensor');
  const mine = {
    [`${RES}/mipmap-mdpi/ic_launcher.png`]: 'mine',
    'app/www/bridge.js': 'mine',
    'app/www/ads.js': 'mine',
  };
  writeFiles(home, mine);
  rmSync(join(home, 'app/README.md'));
  configure({ gameVersion: '1.3.0' });
  writeFiles(dir, { '/icon.png': solidPng(16, 16, [0, 255, 0]) });
  const lines = (await again()).join('\n');

  expect(read(GRADLE)).toMatch(/versionCode buildNumber\s+versionName "1.3.0".*signingConfigs/s);
  expect(lines).toMatch(/version code has changed.*build.gradle.*yourself: 1003000/);
  expect(lines).toMatch(/mipmap-mdpi\/ic_launcher.png is your own/);
  expect([read(MANIFEST).includes('"sensor"'), existsSync(join(home, 'app/README.md'))]).toEqual([true, false]);
  expect(Object.keys(mine).map(read)).toEqual(['mine', 'mine', 'mine']);
  expect([...PNG.sync.read(readFileSync(join(home, RES, 'mipmap-hdpi/ic_launcher.png'))).data.subarray(0, 3)]).toEqual([
    0, 255, 0,
  ]);

  // Without its record, it still overwrites nothing.
  rmSync(join(home, 'app/.diorama-written.json'));
  await again();
  expect([read(GRADLE).includes('signingConfigs'), ...Object.keys(mine).map(read)]).toEqual([
    true,
    'mine',
    'mine',
    'mine',
  ]);
  rmSync(join(home, 'app/android'), { recursive: true });
  await again();
  expect(read(GRADLE)).toContain('versionCode 1003000');
});

test('a first export that is stopped can be made again, and one inside the project is no part of it', async () => {
  const { exportTo, dir } = exportable();
  await expect(exportGame(dir, { out: join(dir, 'phone'), target: 'android' }, AbortSignal.abort())).rejects.toThrow();
  await exportTo('project/phone', { target: 'android' });
  expect([...(await loadProject(dir)).project.files.keys()]).toEqual(['/diorama.json', '/main.scene.json']);
});
