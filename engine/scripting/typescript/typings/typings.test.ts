import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../../../main/testing/files';
import { createRegistry } from '../../../catalog/catalog';
import { SCRIPT_APIS } from '../../../catalog/script-apis';
import { GAUGE_FILES, spineFiles } from '../../../testing/extensions';
import { startGame } from '../../../testing/projects';
import { moduleType } from '../schema';
import { createTypings, TS_CONFIG, TYPINGS_PATH } from './typings';

const ROOT = join(import.meta.dirname, '../../../..');
const typings = createTypings(createRegistry(), SCRIPT_APIS);
const manual = readFileSync(join(ROOT, 'docs/typescript.md'), 'utf8');
const samples = [
  moduleType.file.template,
  GAUGE_FILES['/gauge.ts'],
  ...Array.from(manual.matchAll(/```ts\n(.*?)```/gs), ([, code]) => code),
];
const attached = [{ id: 'a', components: [{ id: 'code', file: '/a.ts' }] }];

test("the template and the manual's samples pass the type checker, and a wrong field does not", () => {
  const dir = mkdtempSync(join(tmpdir(), 'diorama-types-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const wrong =
    "import { type App, Camera } from 'diorama';\nexport const setup = (app: App) => app.world.insert(0, Camera, { orthoSise: 1 });";
  writeFiles(dir, {
    '/tsconfig.json': TS_CONFIG,
    [TYPINGS_PATH]: typings,
    '/wrong.ts': wrong,
    '/input.ts':
      "import { defineScript } from 'diorama';\nexport default defineScript({ onInput: (_self, _name, action) => action.screenX > 0 });",
    ...Object.fromEntries(samples.map((code, i) => [`/sample${i}.ts`, code])),
  });
  const { stdout } = spawnSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), '--pretty', 'false'], {
    cwd: dir,
    encoding: 'utf8',
  });
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^input.ts\(2,.*screenX.*screen_x/),
    expect.stringMatching(/^wrong.ts\(2,.*orthoSise/),
  ]);
});

test('signatures read as they would be written, and the fields of messages are declared', () => {
  expect(typings).toContain(' create(url: Address, position?: Vec3Like, ');
  expect(typings).toContain('Calls callback(handle, ');
  expect(typings).toMatch(/`string` in trigger_response.*\n +other_id: /);
});

test.each(samples)('the template or a sample of the manual runs (%#)', async (code) => {
  const { step, problems, game } = await startGame(attached, { '/a.ts': code });
  step(40);
  expect([problems, game.state.frame]).toEqual([[], 40]);
});

test('every value that the types promise is there when a game imports it', async () => {
  const names = Array.from(typings.matchAll(/^ {2}export (?:const|function) (\w+)/gm), ([, name]) => name);
  const { log, problems } = await startGame(attached, {
    ...spineFiles(new Uint8Array(1)),
    '/diorama.json': { format: 1, rive: true, spineRuntime: '/spine-core.min.js', guiTheme: '/a.theme.json' },
    '/a.theme.json': { format: 1 },
    '/a.ts': `import { ${names} } from 'diorama'; console.log([${names}].filter(Boolean).length);`,
  });
  expect([problems, log]).toEqual([[], [String(names.length)]]);
});
