import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const scripted = (source: string, components: object[] = []) => ({
  ...sceneFiles([{ id: 'hero', components: [{ id: 'script', file: '/hero.lua' }, ...components] }]),
  '/hero.lua': source,
});

const SWARM = {
  ...scripted(
    `function init(self)
      msg.post(".", "acquire_input_focus")
      timer.delay(0.05, true, function() factory.create("#nest", motion.offset(50, math.random(360))) end)
    end
    function on_input(self, id, action) if action.pressed then print(id, math.sin(1e3) ^ 3, {}) end end`,
    [{ id: 'nest', type: 'factory', prototype: '/bee.prefab.json' }],
  ),
  '/bee.prefab.json': { format: 1, objects: [{ id: 'bee', components: [{ id: 's', file: '/bee.lua' }] }] },
  '/bee.lua': `function init(self) self.phase = math.random()
      go.animate(".", "euler.z", go.PLAYBACK_ONCE_FORWARD, 720, go.EASING_OUTELASTIC, 2, 0, function() go.delete() end) end
    function update(self, dt)
      self.phase = math.abs(math.sin(self.phase * 9)) ^ 1.1
      go.set_position(go.get_position() + vmath.rotate(go.get_rotation(), vmath.vector3(math.exp(self.phase), 0, 0)))
    end`,
};

test('a Lua game reaches the same state in Node and in an export', async ({ cli, makeProject, page, scratch }) => {
  const replay = { format: 1, seed: 3, events: [{ frame: 5, down: 'Space' }] };
  const { dir } = makeProject({ files: { ...SWARM, '/a.replay.json': replay } });
  const report = (await cli.run('run', dir, '--frames', '300', '--replay', join(dir, 'a.replay.json'), '--json')).json;
  expect(report).toMatchObject({ frame: 300, problems: [], log: [expect.stringContaining('key_space')] });
  expect(report.objects.length).toBeGreaterThan(30);
  const { capacity } = (await cli.run('export', dir, '--out', 'game.html', '--json')).json;
  expect(capacity).toEqual({ '/main.scene.json': { objects: 10_000, script: 10_000, factory: 1 } });
  await page.goto(pathToFileURL(join(scratch, 'game.html')).href);
  const run = `diorama.run(${JSON.stringify({ frames: 300, replay })}).then(JSON.stringify)`;
  expect(JSON.parse(await page.evaluate(run))).toEqual(report);
});

test('an endless loop fails a headless run, with its place', async ({ cli, makeProject }) => {
  const { dir } = makeProject({ files: scripted('function update()\n  while true do end\nend') });
  const { status, json } = await cli.run('run', dir, '--frames', '9', '--json');
  expect(status).toBe(1);
  expect(json.problems).toMatchObject([
    { file: '/hero.lua', line: 2, message: expect.stringContaining('endless loop') },
  ]);
});

const COUNTER = `go.property("step", 1)
go.property("tint", vmath.vector4(1, 0.5, 0, 1))
function init(self)
  local plays = (sys.load("count").plays or 0) + self.step
  sys.save("count", { plays = plays })
  print("plays " .. plays)
  msg.post(".", "acquire_input_focus")
end
function on_input(self, id, action)
  if action.pressed or action.text then print("heard " .. (action.text or id)) end
end`;

test('an export hears keys, text and the wheel, and keeps what it saves', async ({
  cli,
  makeProject,
  page,
  scratch,
}) => {
  await cli.run('export', makeProject({ files: scripted(COUNTER) }).dir, '--out', 'game.html');
  const lines: string[] = [];
  page.on('console', (message) => lines.push(message.text()));
  await page.goto(pathToFileURL(join(scratch, 'game.html')).href);
  await expect.poll(() => lines).toContain('plays 1');
  await page.mouse.click(50, 50);
  await page.keyboard.press('q');
  await page.mouse.wheel(0, 100);
  const heard = ['hash: [touch]', 'hash: [key_q]', 'q', 'hash: [mouse_wheel_down]'].map((what) => `heard ${what}`);
  await expect.poll(() => lines).toEqual(expect.arrayContaining(heard));
  await page.reload();
  await expect.poll(() => lines).toContain('plays 2');
});

test('a tuned property reaches play mode, and saved data the next play', async ({ page, openEditor }) => {
  const project = await openEditor({ files: scripted(COUNTER) });
  const editor = new EditorPage(page);
  await editor.select('hero');
  await editor.type('Step', '10');
  expect((await editor.saved(project)).hero.components).toEqual([{ id: 'script', file: '/hero.lua', step: 10 }]);
  for (const line of ['plays 10', 'plays 20']) {
    await page.keyboard.press('F5');
    await expect.poll(() => editor.playSteps()).toBeGreaterThan(0);
    await page.getByRole('tab', { name: 'Console' }).click();
    await expect(page.getByText(line, { exact: true })).toBeVisible();
    await page.keyboard.press('Shift+F5');
  }
});

test('a binding takes a pressed key, or an input from the list', async ({ page, openEditor }) => {
  const bindings = [
    { trigger: 'Space', action: 'jump' },
    { trigger: 'KeyX', action: 'fire' },
  ];
  const project = await openEditor({ files: { ...sceneFiles([]), '/game.bindings.json': { format: 1, bindings } } });
  const editor = new EditorPage(page);
  await page.getByText('game', { exact: false }).last().dblclick();
  await page.getByRole('button', { name: 'Set by pressing a key' }).first().click();
  await page.keyboard.press('w');
  await page.getByRole('button', { name: 'Trigger', exact: true }).last().click();
  await page.keyboard.type('gamepad start');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Trigger', exact: true }).last()).toHaveText('Gamepad start');
  await page.getByRole('button', { name: 'Use it' }).click();
  await editor.save();
  expect(JSON.parse(project.read('/diorama.json')).inputBindings).toBe('/game.bindings.json');
  expect(JSON.parse(project.read('/game.bindings.json')).bindings.map(({ trigger }) => trigger)).toEqual([
    'KeyW',
    'GamepadStart',
  ]);
});
