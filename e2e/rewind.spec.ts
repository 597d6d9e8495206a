import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { PATH_COLORS } from '../engine/player/inspection/protocol';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { pixelsOf } from './support/pixels';

/** Once Space is pressed, it rises for 30 steps. X is an error. */
const files = {
  ...sceneFiles([
    { id: 'eye', components: [{ id: 'camera', type: 'camera' }] },
    {
      id: 'hero',
      components: [
        { id: 'look', type: 'sprite', size: [100, 100], tint: [1, 0, 0, 1] },
        { id: 'mind', file: '/hero.lua' },
      ],
    },
  ]),
  '/diorama.json': { name: 'Leap', inputBindings: '/game.bindings.json' },
  '/game.bindings.json': {
    bindings: [
      { trigger: 'Space', action: 'jump' },
      { trigger: 'KeyX', action: 'trip' },
    ],
  },
  '/hero.lua': `go.property("lift", 5)
function update(self)
  if input.is_pressed("jump") then self.left = 30 end
  if input.is_pressed("trip") then error("tripped") end
  if not self.left or self.left == 0 then return end
  self.left = self.left - 1
  go.set_position(go.get_position() + vmath.vector3(self.lift * self.left / 14.5, self.lift, 0))
  if self.left == 0 then print("landed") end
end`,
};

const rgbOf = (hex: string) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

test('play, rewind, change a value, replay, save as a test, and see it pass and then fail', async ({
  page,
  openEditor,
  cli,
}) => {
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  const [game, timeline] = [page.getByTitle('Game', { exact: true }), page.getByRole('slider', { name: 'Timeline' })];
  const [status, height] = [page.locator('.play-status'), editor.field('Position y')];
  const marks = (kind: string) => timeline.locator(`path[data-mark=${kind}]`);
  const seen = async (color: number[]) => (await pixelsOf(game)).find(color, 20);

  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.locator('[data-live="/hero"]').click();
  await game.click();
  await page.keyboard.press('Space');
  await expect(marks('log')).toBeAttached();
  await page.keyboard.press('KeyX');
  // The error opens its line, in front of the game.
  await expect(page.locator('.stop-line')).toBeVisible();
  await page.locator('[data-tab=game]').click();
  await expect(status).toContainText('Paused');
  await expect(marks('error')).toBeAttached();
  await expect(height).toHaveValue('150');
  const [errorStep, landed] = [await editor.playSteps(), await seen([255, 0, 0])];

  // Dragged back to the start, then from mark to mark: the click, and the jump.
  const box = (await timeline.boundingBox())!;
  await editor.drag({ x: box.x + box.width - 20, y: box.y + 10 }, { x: box.x - 5, y: box.y + 10 });
  await expect(height).toHaveValue('0');
  expect((await seen([255, 0, 0])).y).toBeGreaterThan(landed.y + 20);
  for (const key of ['End', 'PageUp']) await page.keyboard.press(key);
  await page.keyboard.press('Shift+F7');
  await expect(height).toHaveValue('145');
  await page.keyboard.press('F7');
  await expect(height).toHaveValue('150');

  // Resuming before the error forgets it.
  await page.keyboard.press('F6');
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(errorStep);
  await expect(marks('error')).toHaveCount(0);
  await page.keyboard.press('Shift+F7');
  await expect(status).toContainText('Paused');
  await timeline.press('PageUp');
  await expect(page.getByText('Edit a value or a script')).toBeVisible();

  await editor.type('Lift', '10');
  await page.keyboard.press('Enter');
  await expect(height).toHaveValue('300');
  for (const color of Object.values(PATH_COLORS))
    await expect.poll(async () => (await seen(rgbOf(color))).count).toBeGreaterThan(10);

  const step = await editor.playSteps();
  await page.getByRole('button', { name: 'Expect', exact: true }).click();
  await page
    .getByRole('option', { name: /^Position/ })
    .first()
    .click();
  await expect(page.getByRole('list', { name: 'Expectations' })).toContainText('[300, 300, 0]');
  await page.getByRole('button', { name: 'Save as Test' }).click();
  await page.getByRole('dialog').getByRole('textbox').fill('leap');
  await page.keyboard.press('Enter');
  const row = page.locator('[data-replay="/replays/leap.replay.json"]');
  await expect(row).toHaveAttribute('data-state', 'passed');
  expect(
    (await new AxeBuilder({ page }).include('.rewind-bar').include('.replay-row').include('.expectations').analyze())
      .violations,
  ).toEqual([]);
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
  expect(await cli.run('test', project.dir, '--json')).toMatchObject({
    status: 0,
    json: { passed: 1, failed: 0, problems: [] },
  });

  await expect(page.locator('.replay-totals')).toHaveText('1 passed, 0 failed');
  await editor.type('Lift', '5');
  await page.keyboard.press('F8');
  await editor.save();
  const message = `At step ${step}, /hero position is [150, 150, 0], and should be [300, 300, 0].`;
  expect(await cli.run('test', project.dir, '--json')).toMatchObject({
    status: 1,
    json: {
      passed: 0,
      failed: 1,
      problems: [{ file: '/replays/leap.replay.json', line: expect.any(Number), message }],
    },
  });
  await expect(page.getByText('The project has been edited since')).toBeVisible();
  await page.getByRole('button', { name: 'Run all' }).click();
  await expect(row).toContainText(message);
  await row.getByRole('button', { name: `Open at step ${step}` }).click();
  await expect(height).toHaveValue('150');
  await expect(timeline).toHaveAttribute('aria-valuenow', String(step));
});

test("an export saves a replay that repeats the player's error, and a stuck replay fails alone", async ({
  page,
  cli,
  makeProject,
}, info) => {
  const { dir } = makeProject({ files });
  const out = info.outputPath('game.html');
  await cli.run('export', dir, '--out', out);
  await page.goto(pathToFileURL(out).href);
  await page.waitForFunction('diorama.replay().frames > 0');
  await Promise.all([
    page.waitForEvent('console', (line) => line.text().includes('tripped')),
    page.keyboard.press('KeyX'),
  ]);
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Shift+F8')]);
  await download.saveAs(join(dir, download.suggestedFilename()));
  const step = await page.evaluate('diorama.replay().events.find(({ down }) => down === "KeyX").frame');
  await page.close();
  writeFileSync(join(dir, 'endless.replay.json'), JSON.stringify({ frames: 1e9 }));
  writeFileSync(join(dir, 'quiet.replay.json'), JSON.stringify({ frames: 5 }));
  expect((await cli.run('test', dir, '--json', '--timeout', '4')).json).toMatchObject({
    passed: 1,
    failed: 2,
    problems: [
      { file: '/Leap.replay.json', message: expect.stringContaining(`At step ${step}, the game had an error`) },
      { file: '/hero.lua', line: 4 },
      { file: '/endless.replay.json', message: expect.stringContaining('limit of 4 s') },
    ],
  });
});
