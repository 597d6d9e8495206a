import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createFilter } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { INSTALL_DIR } from '../installation';
import { sceneFiles, writeFiles } from '../testing/files';
import { scratchDir } from '../testing/scratch';
import { driverCommand } from './merge-driver';

/** A copy of just what an installer has of Diorama, in a folder with an awkward name. */
function install() {
  const { files } = JSON.parse(readFileSync(join(INSTALL_DIR, 'electron-builder.json'), 'utf8'));
  const patterns = ['package.json', ...files.filter((pattern) => !pattern.startsWith('!'))];
  const isPacked = createFilter(patterns, [], { resolve: false });
  const app = join(scratchDir(), "Ada's 100% apps");
  const filter = (from) => statSync(from).isDirectory() || isPacked(relative(INSTALL_DIR, from));
  for (const top of new Set(patterns.map((pattern) => pattern.split('/')[0])))
    cpSync(join(INSTALL_DIR, top), join(app, top), { recursive: true, filter });
  return app;
}

/** A project whose two branches have changed one line of a scene, in ways that only Diorama can join. */
function branches() {
  const dir = scratchDir(sceneFiles([]));
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: dir, stdio: 'pipe' });
  const commit = (ship) => {
    writeFiles(dir, { '/main.scene.json': JSON.stringify({ format: 1, objects: [{ id: 'ship', ...ship }] }) });
    git('add', '.');
    git('commit', '-m', 'Edit');
  };
  git('init', '-b', 'ours');
  commit({});
  git('checkout', '-b', 'theirs');
  commit({ rotation: 30 });
  git('checkout', 'ours');
  commit({ position: [5, 0, 0] });
  return { dir, git, scene: () => readFileSync(join(dir, 'main.scene.json'), 'utf8') };
}

const MERGED = [{ id: 'ship', position: [5, 0, 0], rotation: 30 }];

test('git merges through the files that an installer packs, and marks a conflict once those have gone', () => {
  const [app, { dir, git, scene }] = [install(), branches()];
  execFileSync(process.execPath, [join(app, 'out/main/cli.js'), 'merge', '--setup', dir]);
  git('merge', '--no-edit', 'theirs');
  expect(JSON.parse(scene()).objects).toEqual(MERGED);

  git('reset', '--hard', 'HEAD~1');
  renameSync(app, `${app} moved`);
  expect(() => git('merge', '--no-edit', 'theirs')).toThrow('Diorama has moved');
  expect(scene()).toMatch(/^<{7} ours\n.*position.*\n={7}\n.*rotation.*\n>{7} theirs/);
});

test.skipIf(process.platform === 'win32')('an AppImage is named by its own file, whose shell runs the command', () => {
  const [app, { dir, git, scene }] = [install(), branches()];
  const image = join(app, 'Diorama.AppImage');
  // It stands for Electron, of which the shell needs only the names until it starts a window.
  writeFiles(app, {
    'Diorama.AppImage': `#!/bin/sh\nexec "${process.execPath}" "$(dirname "$0")/out/main/shell.js" --no-sandbox "$@"\n`,
    'node_modules/electron/package.json': { type: 'module', main: 'index.js' },
    'node_modules/electron/index.js': 'export let app, dialog, session, Menu, BrowserWindow;',
  });
  chmodSync(image, 0o755);
  vi.stubEnv('APPIMAGE', image);
  process.versions.electron = '45.0.0';
  onTestFinished(() => void delete process.versions.electron);
  git('config', 'merge.diorama.driver', driverCommand());
  writeFiles(dir, { '.gitattributes': '*.scene.json merge=diorama\n' });
  git('merge', '--no-edit', 'theirs');
  expect(JSON.parse(scene()).objects).toEqual(MERGED);
});
