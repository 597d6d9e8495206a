import { EditorPage } from './support/editor';
import { test as base, expect, sceneFiles } from './support/fixtures';
import { pixelsOf } from './support/pixels';

const FILE = '/fx.particles.json';
const STEADY = { emission: { rate: 10 }, lifetime: [2, 2] };

const test = base.extend({
  /** Opens a scene with one effect, selected. */
  openEffect: async ({ openEditor, page }, use) => {
    await use(async (emitter) => {
      const objects = [
        { id: 'camera', components: [{ id: 'camera', type: 'camera', orthoSize: 250 }] },
        { id: 'fx', components: [{ id: 'fx', file: FILE }] },
      ];
      const files = { ...sceneFiles(objects, { background: [0, 0, 0] }), [FILE]: { format: 1, emitters: [emitter] } };
      const project = await openEditor({ files });
      const editor = new EditorPage(page);
      await editor.select('fx');
      const emitters = async () => {
        await editor.save();
        return JSON.parse(project.read(FILE)).emitters;
      };
      return { editor, project, emitters, button: (name) => page.getByRole('button', { name, exact: true }) };
    });
  },
});

test('smoke made a burst reports prewarm, keeps previewing, takes the quick fix and plays', async ({
  openEffect,
  page,
}) => {
  const { editor, emitters, button } = await openEffect(STEADY);
  await button('Browse presets').click();
  const smoke = page.getByRole('radio', { name: 'Smoke' });
  await expect
    .poll(async () => (await pixelsOf(smoke.locator('canvas'))).find([120, 120, 128], 40).count)
    .toBeGreaterThan(50);
  await smoke.click();
  await button('Replace emitter').click();
  await button('Emission').click();
  await page
    .getByRole('menuitem', { name: 'Burst' })
    .or(page.getByRole('menuitemcheckbox', { name: 'Burst' }))
    .click();
  await expect(editor.properties.getByRole('alert')).toContainText('prewarm cannot be on for a burst');
  await editor.type('Burst count', '30');
  await page.getByRole('textbox', { name: 'Effect time' }).fill('1');
  // The steady smoke has about 52 particles alive.
  await expect(page.getByTestId('particle-count')).toHaveText(/^(4[6-9]|5\d) particles/);
  await button('Turn prewarm off').click();
  await expect(page.getByTestId('particle-count')).toHaveText('30 particles');
  await editor.type('Repeat every', '3,5');
  expect(await emitters()).toMatchObject([{ emission: { burst: 30 }, shape: 'puff', repeatSeconds: 3.5 }]);
  await page.keyboard.press('F5');
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(0);
  await expect
    .poll(async () => (await pixelsOf(page.getByTitle('Game'))).find([130, 130, 138], 50).count)
    .toBeGreaterThan(300);
});

test('the scrubber jumps to any moment and back, and rerolls the seed', async ({ openEffect, page }) => {
  const { editor, project, button } = await openEffect(STEADY);
  const [time, count] = [page.getByRole('textbox', { name: 'Effect time' }), page.getByTestId('particle-count')];
  await time.click();
  await page.keyboard.type('36000.05');
  await expect(count).toHaveText('20 particles');
  await page.getByRole('slider').press('Home');
  await expect(count).toHaveText('1 particle');
  const track = await page.locator('.scrubber-track').boundingBox();
  await page.mouse.click(track.x + track.width * (1.05 / 4), track.y + 2);
  await expect(count).toHaveText('11 particles');
  await button('Resume the effect').click();
  await expect(count).toHaveText('20 particles');
  await button('Reroll the seed').click();
  expect((await editor.saved(project)).fx.components[0].seed).toBeGreaterThan(0);
});

test('a handle turns an emitter in one undo step', async ({ openEffect, page }) => {
  const { editor, emitters } = await openEffect(STEADY);
  const { x, y } = await editor.at(0, 0);
  await editor.drag({ x, y: y - 110 }, { x: x - 150, y });
  expect(await emitters()).toEqual([{ ...STEADY, direction: [-1, 0] }]);
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await emitters()).toEqual([STEADY]);
});

test('stops are added, dragged, typed and removed', async ({ openEffect, page }) => {
  const { editor, emitters, button } = await openEffect(STEADY);
  await button('Add a color stop').click();
  await editor.type('Color', '#f00');
  await button('Color stop 2').press('Shift+ArrowLeft');
  expect((await emitters())[0].colorOverLifetime[1]).toEqual({ at: 0.4, value: [1, 0, 0, 0.5] });
  await page.keyboard.press('Delete');
  await expect(button('Color stop 3')).toHaveCount(0);
  await editor.expectSelected('fx');

  const from = await editor.pointIn(button('Size stop 2'));
  await editor.drag(from, { x: from.x + 10, y: from.y + 40 });
  await expect(editor.field('Size w')).toHaveValue('0');
  await page.keyboard.press('ControlOrMeta+Z');
  await editor.type('Size w', '-1');
  await expect(editor.properties.getByRole('alert')).toContainText('sizeOverLifetime');
  await editor.type('Size w', '1,5');
  expect((await emitters())[0].sizeOverLifetime.flat()).toEqual([24, 24, 1.5, 8]);
});
