import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { EYE, GREEN, object, paintedPng, RED, sprite } from './support/picture';
import { pixelsOf } from './support/pixels';

test.use({ viewport: { width: 1280, height: 720 } });

const button = (page, name) => page.getByRole('button', { name, exact: true });
const PICTURE = { '/leaf.png': paintedPng(64, 16, () => RED) };

test('the outline is searched by prefab and picture, and an empty factory is a problem before play', async ({
  page,
  openEditor,
}) => {
  const objects = [
    { id: 'a', prefab: '/goblin.prefab.json' },
    object('b', [0, 0], sprite({ image: '/leaf.png' })),
    object('c', [0, 0], { id: 'f', type: 'factory' }),
  ];
  await openEditor({ files: { ...sceneFiles(objects), ...PICTURE, '/goblin.prefab.json': { objects: [] } } });
  const editor = new EditorPage(page);
  for (const [text, found] of [
    ['goblin', 'a'],
    ['leaf', 'b'],
  ]) {
    await page.getByLabel('Search the scene').fill(text);
    await expect(editor.row(found)).toBeVisible();
    await expect(editor.row('c')).toHaveCount(0);
  }
  await page.locator('[data-tab=problems]').click();
  await expect(page.getByText('The factory has nothing to make')).toBeVisible();
});

test('numbers show whole, Escape takes one back after a save, and the camera inset leaves the handles free', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: sceneFiles([{ ...EYE, position: [-206.4, 0, 6.300001e-8] }]) });
  const editor = new EditorPage(page);
  await editor.select('eye');
  await expect(editor.field('Position z')).toHaveValue('6.3e-8');
  for (const axis of ['x', 'z'])
    expect(await editor.field(`Position ${axis}`).evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);

  await page.keyboard.press('f');
  await expect
    .poll(async () => {
      const { x, y } = await editor.at(-206.4 + 320, 180);
      return page.evaluate((point) => document.elementFromPoint(...point).closest('.camera-inset') === null, [x, y]);
    })
    .toBe(true);

  await editor.field('Position y').click();
  await page.keyboard.type('77');
  await page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => project.read('/main.scene.json')).toContain('77');
  await page.keyboard.press('Escape');
  await expect(editor.field('Position y')).toHaveValue('0');
});

test("no marker is painted over a GUI's button", async ({ page, openEditor }) => {
  const box = object('play', [960, 540], { id: 'b', type: 'guiBox', size: [600, 300], color: [0, 1, 0] });
  await openEditor({
    files: {
      ...sceneFiles([EYE, object('hud', [0, 0], { id: 'g', file: '/a.gui.json' })]),
      '/a.gui.json': { objects: [box] },
    },
  });
  await page.getByRole('button', { name: /Grid$/ }).first().click();
  const { x, y } = await new EditorPage(page).at(0, 0);
  const clip = { x: x - 12, y: y - 12, width: 24, height: 24 };
  await expect
    .poll(async () => (await pixelsOf({ screenshot: () => page.screenshot({ clip }) })).find(GREEN).count)
    .toBe(24 * 24);
});

test("an animation's fields come into view, and its durations go with their frames", async ({ page, openEditor }) => {
  const frames = ['leaf_1', 'leaf_2', 'leaf_3'];
  const animations = ['a', 'b', 'c'].map((name) => ({ name, frames, durations: [10, 20, 30] }));
  const project = await openEditor({
    files: {
      ...sceneFiles([]),
      ...PICTURE,
      '/a.atlas.json': { sheets: [{ image: '/leaf.png', columns: 4 }], animations },
    },
  });
  const editor = new EditorPage(page);
  const row = (name) => page.locator(`[data-field="animations[2].${name}"]`);
  await page.locator('[role=option][data-path="/a.atlas.json"]').dblclick();
  await page.getByTitle('Pick its frames').last().click();
  await expect(row('name')).toBeInViewport();
  await expect(row('fps')).toHaveCount(0);
  await row('frames[1]').getByRole('button', { name: 'Remove frame 2' }).click();
  await editor.save();
  expect(JSON.parse(project.read('/a.atlas.json')).animations[2].durations).toEqual([10, 30]);
  await button(page, 'More for c').click();
  await page.getByRole('menuitem', { name: 'Time It by FPS' }).click();
  await expect(row('fps')).toBeVisible();
});

test('keys beyond a shortened clip stay apart, and a track given another field gets values of that kind', async ({
  page,
  openEditor,
}) => {
  const keys = [0, 0.8, 1].map((time) => ({ time, value: [time * 100, 0, 0] }));
  const box = object('box', [0, 0], sprite(), {
    id: 'animator',
    type: 'animator',
    clips: [{ duration: 0.5, tracks: [{ keys }] }],
  });
  const project = await openEditor({ files: sceneFiles([box]) });
  const editor = new EditorPage(page);
  await editor.select('box#animator');
  await button(page, 'Edit keys in the Timeline').click();
  const [early, late] = await Promise.all(
    [0.8, 1].map((time) => button(page, `Position key at ${time} s`).boundingBox()),
  );
  expect(late.x - early.x).toBeGreaterThan(30);
  await button(page, 'More for Position').click();
  await page.getByRole('menuitem', { name: 'Change Its Field…' }).click();
  await expect(page.getByPlaceholder('Choose a field to animate')).toBeFocused();
  await page.keyboard.type('tint\n');
  // A picker acts only once it has closed.
  await expect(button(page, 'More for Tint')).toBeVisible();
  const [track] = (await editor.saved(project)).box.components[1].clips[0].tracks;
  expect(track).toMatchObject({
    field: 'tint',
    keys: [{ value: [1, 1, 1, 1] }, { time: 0.8, value: [1, 1, 1, 1] }, { time: 1 }],
  });
});

test('Cut works while paused, and the project closes with its game open', async ({ page, openEditor }) => {
  await openEditor({
    files: sceneFiles([EYE, object('far', [900, 0], { id: 'camera', type: 'camera', priority: -1 })]),
  });
  await button(page, 'Play').click();
  await button(page, 'Director').click();
  await expect(page.getByTestId('director-current')).toHaveText('Showing eye');
  await button(page, 'Pause').click();
  await expect(page.locator('.play-status')).toContainText('Paused');
  await button(page, 'Cut to far').click();
  await expect(page.getByTestId('director-current')).toHaveText('Showing far');
  await new EditorPage(page).command('Close Project');
  await expect(page.locator('.workbench')).toHaveCount(0);
});
