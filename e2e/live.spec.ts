import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { pixelsOf } from './support/pixels';

const square = (tint) => ({ id: 'look', type: 'sprite', size: [200, 200], tint });
const files = {
  ...sceneFiles([
    { id: 'eye', components: [{ id: 'camera', type: 'camera' }] },
    {
      id: 'hero',
      position: [-400, 0, 0],
      components: [
        square([1, 0, 0, 1]),
        { id: 'mind', file: '/hero.lua' },
        { id: 'maker', type: 'factory', prototype: '/pet.prefab.json' },
      ],
    },
    {
      id: 'wall',
      position: [0, -300, 0],
      components: [{ id: 'body', type: 'collisionObject', bodyType: 'trigger', shapes: [{ size: [600, 100] }] }],
    },
  ]),
  '/pet.prefab.json': { objects: [{ id: 'pet', components: [square([0, 0, 1, 1])] }] },
  '/hero.lua':
    'go.property("speed", 0)\nfunction init(self) factory.create("#maker", vmath.vector3(400, 0, 0)) end\nfunction update(self) if self.speed > 0 then print("speed " .. self.speed) end end',
};

test('the running game is picked, tuned and profiled, and on Stop the chosen tweaks become one undo step', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  const before = await editor.saved(project);
  const game = page.getByTitle('Game', { exact: true });
  const count = async (color) => (await pixelsOf(game)).find(color, 20).count;
  await page.keyboard.press('F5');
  await expect(page.getByRole('treeitem').filter({ hasText: 'spawned pet' })).toHaveCount(1);

  await page.getByRole('button', { name: 'Pick in the Game' }).click();
  await expect.poll(() => count([0, 0, 255])).toBeGreaterThan(1000);
  const [pet, box] = [(await pixelsOf(game)).find([0, 0, 255]), (await game.boundingBox())!];
  await page.mouse.click(box.x + pet.x, box.y + pet.y);
  await expect(editor.field('Position x')).toHaveValue('400');
  await editor.type('Position y', '10');
  await editor.type('Tint', '#00ff00');
  await expect.poll(() => count([0, 255, 0])).toBeGreaterThan(1000);

  await page.locator('[data-live="/hero"]').click();
  await expect(editor.field('Position x')).toHaveValue('-400');
  await editor.type('Position y', '150');
  await editor.type('Size w', '-5');
  await expect(editor.properties.getByRole('alert')).toContainText('size must be at least 0');
  await editor.type('Size w', '50');
  await editor.type('Speed', '7');
  await page.locator('[data-tab=console]').click();
  await expect(page.getByRole('log')).toContainText('speed 7');

  expect(await count([255, 215, 94])).toBe(0);
  await page.getByRole('button', { name: 'Physics Overlay' }).click();
  await expect.poll(() => count([255, 215, 94])).toBeGreaterThan(100);
  await page.getByRole('button', { name: 'Profiler' }).click();
  await expect(page.getByRole('table', { name: 'Systems' })).toContainText('Physics');
  await expect(page.getByRole('table', { name: 'Counts' })).toContainText('Sprite2');
  await expect(page.getByTestId('save-state')).toHaveText('Saved');

  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByRole('dialog')).toContainText('1 tweak changed what only the running game had');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Choose again' }).click();
  await page.getByRole('checkbox', { name: 'hero › look › Size' }).click();
  await page.getByRole('button', { name: 'Keep 3' }).click();
  const { hero } = await editor.saved(project);
  expect(JSON.parse(project.read('/pet.prefab.json')).objects[0].components[0].tint).toEqual([0, 1, 0, 1]);
  expect([hero.position, hero.components[0].size, hero.components[1].speed]).toEqual([[-400, 150, 0], [200, 200], 7]);
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await editor.saved(project)).toEqual(before);
});

test('slow motion takes fewer steps a second', async ({ page, openEditor }) => {
  await openEditor({ files: sceneFiles([]) });
  const editor = new EditorPage(page);
  await editor.command('0.1× Speed');
  await page.keyboard.press('F5');
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(10);
  const [from, started] = [await editor.playSteps(), Date.now()];
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(from + 12);
  // Twelve steps take two seconds at this speed, and a slow machine only adds to that.
  expect(Date.now() - started).toBeGreaterThan(1000);
});
