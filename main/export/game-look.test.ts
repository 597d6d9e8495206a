import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { solidPng } from '../../e2e/support/pixels';
import { check } from '../cli/check';
import { exportGame } from '../cli/export';
import { loadProject } from '../projects/load';
import { exportable } from '../testing/exporting';
import { openExport } from '../testing/exports';
import { sceneFiles, writeFiles } from '../testing/files';
import { iconFrom } from './icons';

const RED = solidPng(8, 4, [255, 0, 0]);

test('an icon keeps its shape, has hard edges when it grows, and can be made opaque', () => {
  const column = (png) =>
    [0, 7, 8, 23, 24].map((y) => [...PNG.sync.read(png).data.subarray(4 * 32 * y, 4 * 32 * y + 4)].join());
  const [red, clear, blue] = ['255,0,0,255', '0,0,0,0', '0,0,255,255'];
  expect(column(iconFrom(RED, '/a.png')(32))).toEqual([clear, clear, red, red, clear]);
  const opaque = iconFrom(RED, '/a.png')(32, { background: [0, 0, 255] });
  expect([column(opaque), PNG.sync.read(opaque).alpha]).toEqual([[blue, blue, red, red, blue], false]);
});

describe('a page template', () => {
  test('gets the game, and a title that stays text', async () => {
    const template =
      '\ufeff<!DOCTYPE html>\r\n<html lang="de"><title>{{title}} {{version}}</title><main>{{game}}</main></html>';
    const name = `<b>"$&' {{game}}`;
    const { exportTo, read } = exportable(
      { name, gameVersion: '2.0.1', pageTemplate: '/page.html' },
      { '/page.html': template },
    );
    await exportTo('web');
    await exportTo('web');
    const page = read('web/index.html');
    expect(page.match(/<title>.*<\/title>|<!doctype/gi)).toEqual([
      '<!doctype',
      '<title>&#60;b&#62;&#34;$&#38;&#39; {{game}} 2.0.1</title>',
    ]);
    expect(page).toMatch(/<main><div id="diorama-stage">.*<script src="game.js"><\/script><\/main>/s);
  });

  test.each([
    ['pageTemplate', '/page.html', '<p>', /\/page.html, must have \{\{game\}\} once. Put it/],
    ['icon', '/icon.png', RED.subarray(0, 50), /\/icon.png, is damaged/],
  ])('or any %s that is bad is refused by name', async (setting, path, content, message) => {
    const { exportTo, home } = exportable({ [setting]: path }, { [path]: content });
    await expect(exportTo('web')).rejects.toThrow(message);
    expect(existsSync(join(home, 'web'))).toBe(false);
  });
});

test('what only goes into making an export is not among the game’s files, and nor are its presets', async () => {
  const settings = {
    icon: '/a.png',
    splash: '/b.png',
    desktopBridge: '/c.cjs',
    exportPresets: [{ out: '/home/ada/web' }],
  };
  const { exportTo, home } = exportable(settings, { '/a.png': RED, '/b.png': RED, '/c.cjs': '' });
  await exportTo('web');
  const { manifest, texts, settings: shipped } = (await openExport(join(home, 'web'))).bundle;
  expect([manifest, texts, shipped.exportPresets]).toEqual([{}, {}, []]);
});

test('the licences are those of the features, the packages and the files that the game has', async () => {
  const works = (text) => Array.from(text.matchAll(/^=+\n(\S+)/gm), ([, name]) => name);
  const plain = exportable();
  await plain.exportTo('web');
  expect(works(plain.read('web/third-party-licences.txt'))).toEqual(expect.arrayContaining(['Diorama', 'three']));
  expect(works(plain.read('web/third-party-licences.txt'))).not.toContain('Lua');

  const scripts = ['/a.lua', '/b.ts'].map((file, i) => ({ id: `s${i}`, file }));
  const full = exportable(
    {},
    {
      ...sceneFiles([{ id: 'a', components: scripts }], { licenceFiles: ['/art/CREDITS.txt'] }),
      '/a.lua': '',
      '/b.ts': "import { one } from 'dice'; console.log(one);",
      '/node_modules/dice/package.json': { name: 'dice', version: '1.2.0', main: 'index.js' },
      '/node_modules/dice/index.js': 'exports.one = 1;',
      '/node_modules/dice/LICENSE.md': 'Dice terms',
      '/art/CREDITS.txt': 'Art by </script> Ada',
    },
  );
  await full.exportTo('web');
  const text = full.read('web/third-party-licences.txt');
  expect(works(text)).toEqual(expect.arrayContaining(['Lua', 'wasmoon', 'dice', 'art/CREDITS.txt']));
  expect(text).toMatch(/Lua.org, PUC-Rio.*dice 1.2.0\n\nDice terms.*Art by <\/script> Ada/s);
  await full.exportTo('game.html');
  expect(full.read('game.html')).toMatch(/Art by \\x3C\/script> Ada\n<\/script>\n$/);
});

test('an export that git has given other line ends is still known, and may be replaced', async () => {
  const { exportTo, read, home, dir } = exportable();
  await exportTo('project/web', { target: 'pwa' });
  writeFileSync(join(dir, 'web/index.html'), read('project/web/index.html').replaceAll('\n', '\r\n'));
  expect([...(await loadProject(dir)).project.files.keys()]).toEqual(['/diorama.json', '/main.scene.json']);
  await exportTo('project/web', { target: 'pwa' });
  expect(readFileSync(join(home, 'project/web/index.html'), 'utf8')).not.toContain('\r');
});

test('a name or a place that does not suit the target is refused, with the cure', async () => {
  const { exportTo, home } = exportable();
  await expect(exportTo('game.exe')).rejects.toThrow('--target windows');
  await expect(exportTo('game.html', { target: 'pwa' })).rejects.toThrow('Name a folder or a .zip');
  await expect(exportTo('new.zip', { target: 'android' })).rejects.toThrow(/cannot be a \.zip file.*new-android/);
  await exportTo('app', { target: 'pwa' });
  await expect(exportTo('app')).rejects.toThrow('--target pwa');
  await expect(exportTo('app', { target: 'ios' })).rejects.toThrow('left alone');
  expect(readdirSync(home)).toEqual(['app', 'project']);
});

test.each([
  ['game.zip', 'web', 'pwa', 'Web (--target web), and this one is for Web app'],
  ['game.zip', 'pwa', 'web', 'Web app (--target pwa), and this one is for Web'],
  ['site', 'web', 'pwa', 'Web (--target web), and this one is for Web app'],
  ['site', 'web', 'linux', 'Web (--target web), and this one is for Linux'],
  ['phone', 'ios', 'web', 'Android or iOS, and this one is for Web'],
])('%s, made for %s, is not replaced by an export for %s', async (out, first, second, words) => {
  const { exportTo } = exportable();
  await exportTo(out, { target: first });
  await expect(exportTo(out, { target: second })).rejects.toThrow(`${out} is an export for ${words}, so it was left`);
});

test('an icon that is not square is a warning of both check and export', async () => {
  const { dir, home } = exportable({ icon: '/icon.png' }, { '/icon.png': RED });
  for (const { result } of [await check(dir), await exportGame(dir, { out: join(home, 'web') })])
    expect(result.problems).toMatchObject([{ severity: 'warning', message: expect.stringContaining('is 8 by 4') }]);
});

test('check warns of an on-screen stick that nothing hears', async () => {
  const stick = { id: 'stick', components: ['guiBox', 'guiStick'].map((type) => ({ id: type, type })) };
  const warningsWith = async (trigger) => {
    const { dir } = exportable();
    const ui = { id: 'ui', components: [{ id: 'gui', file: '/a.gui.json' }] };
    writeFiles(dir, {
      ...sceneFiles([ui], { inputBindings: '/a.bindings.json' }),
      '/a.gui.json': JSON.stringify({ format: 1, objects: [stick] }),
      '/a.bindings.json': JSON.stringify({ format: 1, bindings: [{ trigger, action: 'left' }] }),
    });
    return (await check(dir)).result.problems.map(({ message }) => message);
  };
  expect(await warningsWith('GamepadLpadLeft')).toEqual([expect.stringContaining('stick does nothing')]);
  expect(await warningsWith('GamepadLstickLeft')).toEqual([]);
});

test('a preset gives the target and a path from the project’s folder', async () => {
  const { dir, home } = exportable({ exportPresets: [{ name: 'site', target: 'pwa', out: '..\\builds\\site' }] });
  await exportGame(dir, { preset: 'site' });
  expect(existsSync(join(home, 'builds/site/game-worker.js'))).toBe(true);
  await expect(exportGame(dir, { preset: 'sight' })).rejects.toThrow(/no export preset "sight"\. .*site/);
});
