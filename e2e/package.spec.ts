import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { writeRuntimeZip } from '../main/testing/electron-runtimes';
import { writeFiles } from '../main/testing/files';
import { Cli, ROOT } from './support/cli';
import { EditorPage } from './support/editor';
import { expect, test } from './support/fixtures';

const SAMPLE = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/install.md'), 'utf8'))![1];

test('the tarball installs into an empty folder, where the command, the engine and its types work', async ({
  page,
  scratch,
}) => {
  test.setTimeout(240_000);
  const exec = (command, args, cwd = scratch) =>
    execFileSync(command, args, { cwd, encoding: 'utf8', shell: command === 'npm' && process.platform === 'win32' });
  const tarball = exec('npm', ['pack', '--silent', '--pack-destination', scratch], ROOT).trim().split('\n').at(-1);
  writeFiles(scratch, {
    '/package.json': { type: 'module' },
    '/tsconfig.json': { compilerOptions: { module: 'nodenext', target: 'es2023', strict: true, types: [] } },
    '/sample.ts': `${SAMPLE}\n// @ts-expect-error\nexport const wrong = () => project.execute([{ op: 'sett' }], { document: '' });`,
  });
  exec('npm', ['install', '--omit=peer', '--prefer-offline', '--no-audit', '--no-fund', `./${tarball}`]);
  const installed = join(scratch, 'node_modules/diorama');

  exec(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc')]);
  expect(stripVTControlCharacters(exec(process.execPath, ['sample.js']))).toBe('[ 5, 0, 0 ]\n');
  expect(JSON.parse(readFileSync(join(installed, 'out/library/schemas/scene.json'), 'utf8')).title).toBe('scene.json');
  expect(exec('npm', ['exec', '--no', '--', 'diorama', '--version'])).toMatch(/^\d+\.\d+/);

  const cli = new Cli(scratch, installed);
  try {
    expect((await cli.run('new', 'game', '--template', 'spacewar')).status).toBe(0);
    expect((await cli.run('run', 'game', '--frames', '30', '--json')).json).toMatchObject({ frame: 30, problems: [] });
    writeFiles(scratch, { '/game/typo.ts': "import { go } from 'diorama';\ngo.getPositon();" });
    expect((await cli.run('check', 'game', '--types', '--json')).json.problems).toMatchObject([
      { severity: 'warning', file: '/typo.ts', line: 2 },
    ]);
    expect((await cli.run('export', 'game', '--out', 'web')).status).toBe(0);
    expect(existsSync(join(scratch, 'web/game.js'))).toBe(true);
    await writeRuntimeZip(join(scratch, 'runtime'), { target: 'windows', arch: 'x64' });
    const app = await cli.run('export', 'game', '--target', 'windows', '--runtime', 'runtime', '--out', 'app');
    expect(app.status, app.stderr).toBe(0);
    expect(existsSync(join(scratch, 'app/resources/app/game/game.js'))).toBe(true);
    await page.goto((await cli.serve('open', 'game', '--no-window')).url);
    await expect(new EditorPage(page).viewport).toHaveAttribute('data-view', /./);
  } finally {
    await cli.stopAll();
  }
});
