import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../../../main/testing/files';
import { typeErrorsIn } from '../../../../main/testing/types';
import { createRegistry } from '../../../catalog/catalog';
import { SCRIPT_APIS } from '../../../catalog/script-apis';
import { GAUGE_FILES, spineFiles } from '../../../testing/extensions';
import { atlasFiles } from '../../../testing/flipbooks';
import { createProject, startGame } from '../../../testing/projects';
import { moduleType } from '../schema';
import { createProjectTypings } from './project-typings';
import { createTypings, PROJECT_TYPINGS_PATH, TS_CONFIG, TYPINGS_PATH } from './typings';

const ROOT = join(import.meta.dirname, '../../../..');
const typings = createTypings(createRegistry(), SCRIPT_APIS);
const manual = ['typescript', 'async'].map((page) => readFileSync(join(ROOT, `docs/${page}.md`), 'utf8')).join('');
const samples = [
  moduleType.file.template,
  moduleType.file.guiTemplate,
  GAUGE_FILES['/gauge.ts'],
  ...Array.from(manual.matchAll(/```ts\n(.*?)```/gs), ([, code]) => code),
];
const attached = [{ id: 'a', components: [{ id: 'code', file: '/a.ts' }] }];

const { project } = createProject(
  [{ id: 'a', components: [{ id: 'moves', type: 'animator', clips: [{ name: 'rise' }] }] }],
  {
    ...atlasFiles([{ name: 'run' }]),
    '/door.lua': 'go.property("opens_at", 2) go.property("size", 1)',
    '/a.material.json': { format: 1, constants: [{ name: 'glow', value: 1 }] },
  },
).index;

/** Each line that is marked must be an error, and no other. */
const marked = (source) => source.replace(/^(.*) \/\/ wrong$/gm, '// @ts-expect-error\n$1');
const PRECISE = marked(`
import { animator, defineScript, go, input, msg, physics, scene, sound, sprite, store, sys, timer, type Vec3, waitForMessage } from 'diorama';
declare const computed: string;
defineScript({
  properties: { speed: 1 },
  state: { hits: 0, trail: [] as Vec3[] },
  init(self) {
    self.trail.push(go.getPosition());
    self.hits += self.speed;
    self.hit = 1; // wrong
    self.speed = 'fast'; // wrong
  },
  onMessage(self, name, message) {
    if (name === 'trigger_response') {
      message.other_id.toUpperCase();
      message.other_id.toFixed(); // wrong
      message.normal; // wrong
    }
    if (name === 'damage') self.hits += message.amount;
  },
  onInput(self, action) {
    if (action === 'key_space') return true;
    if (action === 'key_spaec') return true; // wrong
  },
});
defineScript({ init(self) { self.anything = 1; }, onMessage(self, name) { self.last = name; } });
defineScript({ properties: { a: 1 }, init(self: { a: number; b?: string }) {}, onMessage(self, name, message, sender) { msg.post(sender, name, message); } });
defineScript({ properties: { a: 1 }, init(self) { self.a.length; } }); // wrong
msg.post('.', 'acquire_input_focus');
msg.post('.', 'mine', { any: 1 });
msg.post('.', computed, {});
msg.post('#proxy', 'set_time_step', { factor: 0 });
msg.post('#proxy', 'set_time_step', { factor: 'half' }); // wrong
msg.post('#proxy', 'set_time_step'); // wrong
go.get('.', 'position').x + go.get('#sprite', 'tint.w') + go.get('#door', 'opens_at') + go.get('#sprite', 'glow') + go.get('#door', 'size');
go.get('.', 'position').w; // wrong
go.get('.', 'tint'); // wrong
go.get('#sprite', 'tnit'); // wrong
go.get(computed, computed).anything;
go.set('#sprite', 'tint', [1, 0, 0, 1]);
go.set('#sprite', 'flip_x', true);
go.set('#sprite', 'flipX', 1); // wrong
go.set('.', 'scale', 2);
go.set('#camera', 'target', 'hero');
go.set('.', 'position.x', '1'); // wrong
go.animate('#sprite', 'tint.w', go.PLAYBACK_ONCE_FORWARD, 0, go.EASING_LINEAR, 1, 0, (url) => url.path);
go.animate('.', 'position', go.PLAYBACK_ONCE_FORWARD, { x: 1, y: 2 }, go.EASING_LINEAR, 1);
go.animate('.', 'euler.z', go.PLAYBACK_ONCE_FORWARD, { x: 1, y: 2 }, go.EASING_LINEAR, 1); // wrong
go.animate('.', 'euler.z', { to: 90, duration: 1, easing: 'outQuad' }).then(() => waitForMessage('sound_done')).then(({ play_id }) => play_id + 1);
go.animate('.', 'euler.z', { to: [1, 2], duration: 1 }); // wrong
sound.play('#sound', { gain: 1, fadeIn: 1, start_time: 0 }, (name, { play_id }) => play_id + 1);
sound.play('#sound', { gian: 1 }); // wrong
physics.raycast([0, 0], [1, 1])?.normal.x;
physics.raycast([0, 0], [1, 1]).id; // wrong
timer.delay(1, false, (handle) => handle.length); // wrong
if (store.get('lives', 3) === 0) sys.load<{ best: number }>('slot').best++;
sprite.playFlipbook('#sprite', 'run');
sprite.playFlipbook('#sprite', \`run_\${computed}\`);
sprite.playFlipbook('#sprite', 'rnu'); // wrong
animator.play('#moves', 'rise');
animator.play('#moves', 'run'); // wrong
input.isDown(computed);
input.isDown('jmup'); // wrong
scene.change('main.scene.json');
scene.change('/mian.scene.json'); // wrong
`);

test("the code editor's TypeScript, which is older, agrees", () => {
  expect(typeErrorsIn({ '/precise.ts': PRECISE }, project)).toEqual([]);
}, 30_000);

test("a game's own messages are checked once it declares them", () => {
  const source = marked(`
    import { defineScript, msg } from 'diorama';
    declare module 'diorama' { interface GameMessages { damage: { amount: number }; die: {} } }
    msg.post('.', 'damage', { amount: 1 });
    msg.post('.', 'die');
    msg.post('.', 'disable');
    msg.post('@system:', 'exit');
    msg.post('.', 'damage', { amount: '1' }); // wrong
    msg.post('.', 'damgae', { amount: 1 }); // wrong
    defineScript({ onMessage(self, name, message) {
      if (name === 'damage') message.amount.toFixed();
      if (name === 'damage') message.amount.length; // wrong
      if (name === 'damgae') return; // wrong
    } });`);
  expect(
    typeErrorsIn({ '/messages.ts': source, '/sample.ts': samples.find((code) => code.includes('GameMessages')) }),
  ).toEqual([]);
}, 30_000);

test('only what a game itself shapes is loose', () => {
  const loose = typings.split('\n').filter((line) => /\b(Loose|any)\b/.test(line.replace(/\/\*\*.*/, '')));
  expect(loose.map((line) => line.trim().slice(0, 40))).toMatchInlineSnapshot(`
    [
      "export type Loose = any;",
      "? [Types[number]] extends [string] ? Typ",
      ": Loose;",
      "export function defineScript<Properties ",
      "canvas(bounds: Rectangle, paint: (contex",
      "functions?: Record<string, (self: Self<D",
      "properties?: Record<string, { get(self: ",
      "): ComponentType<Data> & Record<string, ",
      "[field: string]: Loose;",
      ""values": [Record<string, Loose>];",
      "values: Record<string, Loose>;",
      "getWidget<Value = Loose>(node: GuiNodeHa",
      "get<Value = Loose>(url: Address, name?: ",
      "get<Value = Loose>(name: string): Value;",
      "getAll<Values = Loose>(): Values;",
      "getTileProperties(url: Address, layer: s",
      "load<Saved = Loose>(filename: string): S",
      "deserialize<Saved = Loose>(text: string)",
    ]
  `);
});

test("the template and the manual's samples pass the type checker, and a wrong field does not", () => {
  const dir = mkdtempSync(join(tmpdir(), 'diorama-types-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const wrong =
    "import { type App, Camera } from 'diorama';\nexport const setup = (app: App) => app.world.insert(0, Camera, { orthoSise: 1 });";
  writeFiles(dir, {
    '/tsconfig.json': TS_CONFIG,
    [TYPINGS_PATH]: typings,
    [PROJECT_TYPINGS_PATH]: createProjectTypings(project),
    '/precise.ts': PRECISE,
    '/wrong.ts': wrong,
    '/input.ts':
      "import { defineScript } from 'diorama';\nexport default defineScript({ onInput: (_self, _name, action) => action.screenX > 0 });",
    // Declared messages hold for a whole project, so the sample that has some is checked apart.
    ...Object.fromEntries(
      samples.filter((code) => !code.includes('GameMessages')).map((code, i) => [`/sample${i}.ts`, code]),
    ),
  });
  const { stdout } = spawnSync(
    process.execPath,
    [join(ROOT, 'node_modules/typescript/bin/tsc'), '--pretty', 'false', '--skipLibCheck', 'false'],
    {
      cwd: dir,
      encoding: 'utf8',
    },
  );
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^input.ts\(2,.*screenX.*screen_x/),
    expect.stringMatching(/^wrong.ts\(2,.*orthoSise/),
  ]);
});

test('signatures read as they would be written, and the fields of messages are declared', () => {
  expect(typings).toContain(' create(url: Address, position?: Vec3Like, ');
  expect(typings).toContain('Calls callback(handle, ');
  expect(typings).toContain('trigger_response: { other_id: string; ');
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
