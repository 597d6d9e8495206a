import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const SCRIPT = `function on_message(self, id, message)
  if id == hash("button_pressed") then print("pressed " .. tostring(message.id)) end
  if id == hash("value_changed") then print(tostring(message.id) .. " = " .. tostring(message.value)) end
end`;

test.use({ hasTouch: true });

test('a settings screen is built in the editor, used by every device, and its replay passes', async ({
  cli,
  context,
  page,
  openEditor,
}) => {
  const gui = {
    id: 'gui',
    components: [
      { id: 'settings', type: 'guiSettings' },
      { id: 'script', file: '/menu.lua' },
    ],
  };
  const project = await openEditor({
    files: {
      ...sceneFiles([{ id: 'ui', components: [{ id: 'menu', file: '/menu.gui.json' }] }], { designSize: [640, 360] }),
      '/menu.gui.json': { format: 1, objects: [gui] },
      '/menu.lua': SCRIPT,
    },
  });
  const editor = new EditorPage(page);
  const add = async (widget, id) => {
    await editor.command('Add Widget');
    await page.getByPlaceholder('Add widget').fill(widget);
    await page.keyboard.press('Enter');
    await page.getByLabel('New id').fill(id);
    await page.keyboard.press('Enter');
    await editor.expectSelected(id);
  };
  const order = async () => {
    await editor.save();
    return JSON.parse(project.read('/menu.gui.json'))
      .objects.map(({ id }) => id)
      .slice(2);
  };

  await editor.select('ui');
  await editor.command('Edit GUI');
  await add('Panel', 'menu');
  await add('Slider', 'volume');
  await add('Drop-down', 'level');
  await add('Text field', 'name');
  await add('Button', 'done');
  await add('Toggle', 'music');
  await editor.properties.getByRole('checkbox', { name: 'Focused' }).click();

  // Rows are 24 high and 4 apart, about the middle of the screen.
  const rowY = (row) => 180 + (2.5 - row) * 28;
  await editor.drag(await editor.at(240, rowY(5)), await editor.at(240, rowY(1)));
  expect(await order()).toEqual(['heading', 'music', 'volume', 'level', 'name', 'done']);
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await order()).toEqual(['heading', 'volume', 'level', 'name', 'done', 'music']);
  await page.keyboard.press('ControlOrMeta+Shift+Z');

  await page.getByRole('tab', { name: 'Console' }).click();
  await page.keyboard.press('F5');
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(2);
  const canvas = page.frameLocator('iframe').locator('canvas');
  const frame = await canvas.boundingBox();
  const scale = Math.min(frame.width / 640, frame.height / 360);
  const spot = (x, row): [number, number] => [
    frame.x + frame.width / 2 + (x - 320) * scale,
    frame.y + frame.height / 2 + (180 - rowY(row)) * scale,
  ];
  const heard = (line) => expect(page.getByRole('log').getByText(line, { exact: true })).toBeVisible();

  await page.mouse.click(...spot(400, 1));
  await heard('hash: [music] = true');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowRight');
  await heard('hash: [volume] = 0.55');

  // Each is down for exactly one step, so that a slow machine does not make it repeat.
  const push = (button) =>
    canvas.evaluate(
      (_, index) =>
        new Promise((released) => {
          const values = [1, 0];
          navigator.getGamepads = () => {
            const value = values.shift() ?? 0;
            if (value === 0) released(true);
            const buttons = Array.from({ length: 17 }, (_, i) => ({ value: i === index ? value : 0 }));
            return [{ id: 'Pad', buttons, axes: [] } as unknown as Gamepad];
          };
        }),
      button,
    );
  for (const button of [13, 0, 13, 0]) await push(button);
  await heard('hash: [level] = 2');

  await page.touchscreen.tap(...spot(380, 4));
  const typing = page.frameLocator('iframe').locator('input');
  await expect(typing).toBeFocused();
  const devtools = await context.newCDPSession(page);
  await devtools.send('Input.imeSetComposition', { text: 'やまだ', selectionStart: 3, selectionEnd: 3 });
  await devtools.send('Input.insertText', { text: '山田' });
  await heard('hash: [name] = 山田');
  await page.keyboard.type(' Ax');
  await page.keyboard.press('Backspace');
  for (const keys of ['ControlOrMeta+A', 'End', 'Shift+Home']) await page.keyboard.press(keys);
  const selectedAt = await editor.playSteps();
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(selectedAt + 30);
  for (const keys of ['ControlOrMeta+C', 'End', 'ControlOrMeta+V']) await page.keyboard.press(keys);
  await heard('hash: [name] = 山田 A山田 A');
  await page.touchscreen.tap(...spot(320, 5));
  await heard('pressed hash: [done]');
  await expect(typing).toHaveCount(0);

  await page.getByRole('button', { name: 'Save as Test' }).click();
  await page.getByRole('dialog').getByRole('textbox').fill('settings');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-replay="/replays/settings.replay.json"]')).toHaveAttribute('data-state', 'passed');
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
  const replay = JSON.parse(project.read('/replays/settings.replay.json'));
  expect(replay.events).toContainEqual(expect.objectContaining({ compose: 'やまだ' }));
  const lines = ['[music] = true', '[volume] = 0.55', '[level] = 2', '[name] = 山田 A山田 A', 'pressed hash: [done]'];
  const expectations = lines.map((log) => ({ frame: replay.frames, log }));
  project.write({ '/replays/settings.replay.json': { ...replay, expect: expectations } });
  expect(JSON.parse(project.read('/replays/settings.replay.json')).expect).toHaveLength(5);
  expect(await cli.run('test', project.dir)).toMatchObject({ status: 0 });
});

test('an edit of a GUI reaches the running game before it is saved', async ({ page, openEditor }) => {
  const script =
    'function update(self) local x = gui.get_position(gui.get_node("plate")).x if x ~= self.x then print("at " .. x) end self.x = x end';
  const objects = [
    { id: 'gui', components: [{ id: 'script', file: '/menu.lua' }] },
    { id: 'plate', components: [{ id: 'box', type: 'guiBox' }] },
  ];
  const scene = sceneFiles([{ id: 'ui', components: [{ id: 'menu', file: '/menu.gui.json' }] }]);
  await openEditor({ files: { ...scene, '/menu.gui.json': { format: 1, objects }, '/menu.lua': script } });
  const editor = new EditorPage(page);
  await editor.select('ui');
  await editor.command('Edit GUI');
  await editor.select('plate');
  await editor.type('Position x', '25\n');
  await page.getByRole('tab', { name: 'Console' }).click();
  await page.keyboard.press('F5');
  await expect(page.getByRole('log')).toContainText('at 25');
  await page.locator('[data-tab="/menu.gui.json"]').click();
  await page.getByRole('banner').getByRole('button', { name: /^Undo/ }).click();
  await page.getByRole('tab', { name: 'Game' }).click();
  await expect(page.getByRole('log')).toContainText('at 0');
});
