import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { runtimeFiles, writeUnpackedRuntime } from '../../testing/electron-runtimes';
import { exportable } from '../../testing/exporting';
import { writeFiles } from '../../testing/files';

const MACHINE = { target: 'linux', arch: 'x64' } as const;

function bridged(files, desktopBridge = '/desktop/bridge.cjs') {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const made = exportable({ desktopBridge }, files);
  const runtime = writeUnpackedRuntime(join(made.home, 'runtime'), runtimeFiles(MACHINE));
  const link = (path, to) => {
    mkdirSync(dirname(join(made.dir, path)), { recursive: true });
    symlinkSync(join(made.dir, to), join(made.dir, path), 'junction');
  };
  const carried = join(made.home, 'app/resources/app/bridge');
  return { ...made, link, carried, exportApp: () => made.exportTo('app', { ...MACHINE, runtime }) };
}

/** It exports its name and version, and what its dependencies export. */
function packageAt(dir, name, version, needs = [], more = {}) {
  const dependencies = Object.fromEntries(needs.map((each) => [each, '*']));
  return {
    [`${dir}/${name}/package.json`]: { name, version, dependencies, ...more },
    [`${dir}/${name}/index.js`]: `module.exports = ['${name} ${version}', ${needs.map((each) => `require('${each}')`)}];`,
    [`${dir}/${name}/LICENSE`]: `The licence of ${name} ${version}`,
  };
}

it('carries the files and packages that the bridge needs, each at the version that it had, and nothing else', async () => {
  const store = '/node_modules/.pnpm';
  const { dir, link, exportApp, carried, read } = bridged({
    '/package.json': { name: 'mine', type: 'commonjs', scripts: { deploy: 'secret' } },
    '/desktop/bridge.cjs': `// require('in-a-comment')
      const later = () => [require('electron/main'), import('node:sqlite'), require('fs/promises')];
      module.exports = [require('./parts'), require('../ids.json'), require(\`@scope/a/index.js\`), require('shared')];`,
    '/desktop/parts/index.js': "module.exports = require('b');",
    '/desktop/unused.js': '',
    '/ids.json': { app: 480 },
    ...packageAt('/node_modules', 'shared', '1'),
    ...packageAt('/node_modules', 'unused', '1'),
    ...packageAt('/node_modules', '@scope/a', '1', ['shared'], {
      optionalDependencies: { absent: '*', 'for-mac': '*' },
    }),
    ...packageAt('/node_modules/@scope/a/node_modules', 'shared', '2'),
    ...packageAt('/node_modules', 'for-mac', '1', [], { os: ['darwin'] }),
    ...packageAt(`${store}/b@1/node_modules`, 'b', '1', ['shared'], { os: ['!win32'] }),
    ...packageAt(`${store}/shared@3/node_modules`, 'shared', '3'),
    '/node_modules/shared/.env': 'secret',
    '/node_modules/shared/build/addon.node': 'native',
  });
  link('/node_modules/b', `${store}/b@1/node_modules/b`);
  link(`${store}/b@1/node_modules/shared`, `${store}/shared@3/node_modules/shared`);
  link('/node_modules/shared/home', '..');
  const notes = (await exportApp()).filter((line) => line.includes('bridge'));
  expect(notes).toEqual([expect.stringContaining('for-mac is not made for Linux on x64')]);

  rmSync(dir, { recursive: true });
  expect(createRequire(carried)(join(carried, 'desktop/bridge.cjs'))).toEqual([
    ['b 1', ['shared 3']],
    { app: 480 },
    ['@scope/a 1', ['shared 2']],
    ['shared 1'],
  ]);
  const list = (path) => readdirSync(join(carried, path)).sort();
  expect(list('desktop')).toEqual(['bridge.cjs', 'parts']);
  expect(list('node_modules')).toEqual(['@scope', 'b', 'for-mac', 'shared']);
  expect(list('node_modules/shared')).toEqual(['LICENSE', 'build', 'index.js', 'package.json']);
  expect(read('app/resources/app/bridge/package.json')).toBe('{"type":"commonjs"}');
  expect(read('app/third-party-licences.txt').match(/The licence of shared \d/g)).toHaveLength(3);
});

it.each([
  [
    "\nrequire('steamworks.js')",
    '/desktop/bridge.cjs:2 needs steamworks.js, which is not installed. Run "npm install steamworks.js"',
  ],
  ["require('broken')", 'package broken needs gone, which is not installed'],
  ["require('./gone')", '/desktop/bridge.cjs:1 imports /desktop/gone, which the app cannot carry'],
  ["require('../.env')", 'imports /.env, which the app cannot carry'],
  ["require('../../outside/index.js')", 'which is outside the project'],
  ["require('linked')", 'behind a link that leads out of the project'],
  ["require('sly')", '"../desktop", which is not a package'],
  ['const = 1', /bridge\.cjs, of the desktop bridge, is not valid JavaScript.*\(1:6\)/],
])('refuses the bridge %j', async (code, message) => {
  const { home, link, exportApp } = bridged({
    '/desktop/bridge.cjs': code,
    '/.env': 'secret',
    ...packageAt('/node_modules', 'broken', '1', ['gone']),
    ...packageAt('/node_modules', 'sly', '1', ['../desktop']),
  });
  writeFiles(home, packageAt('', 'outside', '1'));
  link('/node_modules/linked', '../outside');
  await expect(exportApp()).rejects.toThrow(message);
  expect(existsSync(join(home, 'app'))).toBe(false);
});
