import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const wall = { id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [{ size: [40, 300] }] };

test('an area is resized and shows what is blocked, and an agent walks round a wall with no code', async ({
  page,
  openEditor,
}) => {
  const objects = [
    {
      id: 'level',
      position: [0, 0, 0],
      components: [{ id: 'area', type: 'navigation', size: [800, 500], previewRadius: 40 }],
    },
    { id: 'wall', position: [100, 0, 0], components: [wall] },
    { id: 'goal', position: [300, 0, 0] },
    { id: 'enemy', position: [-300, 0, 0], components: [{ id: 'ear', file: '/ear.lua' }] },
  ];
  const ear = 'function on_message(self, id) print(id, math.floor(go.get_position().x / 50)) end';
  const project = await openEditor({ files: { ...sceneFiles(objects), '/ear.lua': ear } });
  const editor = new EditorPage(page);
  const isBlocked = async (x, y) =>
    editor.viewport.evaluate(
      (viewport, at) => {
        const canvas = [...viewport.querySelectorAll('canvas')].at(-1);
        const { left, top } = canvas.getBoundingClientRect();
        const place = [at.x - left, at.y - top].map((value) => value * devicePixelRatio);
        const [red, green, , alpha] = canvas.getContext('2d').getImageData(...place, 1, 1).data;
        return alpha > 0 && red > green + 50;
      },
      await editor.at(x, y),
    );

  await editor.select('level');
  await editor.drag(await editor.at(-400, -250), await editor.at(-450, -300));
  await editor.select('wall');
  await expect.poll(async () => [await isBlocked(60, -70), await isBlocked(-140, -70)]).toEqual([true, false]);
  await editor.type('Position x', '-100\n');
  await expect.poll(async () => [await isBlocked(60, -70), await isBlocked(-140, -70)]).toEqual([false, true]);

  await editor.select('enemy');
  await editor.properties.getByRole('button', { name: 'Add Component', exact: true }).click();
  await page.keyboard.type('Navigation agent');
  await page.keyboard.press('Enter');
  await editor.properties.getByRole('button', { name: 'Target', exact: true }).click();
  await page.keyboard.type('goal');
  await page.keyboard.press('Enter');
  await expect(editor.properties.getByRole('button', { name: 'Target', exact: true })).toBeFocused();
  const saved = await editor.saved(project);
  expect(saved.enemy.components[1]).toMatchObject({ type: 'navigationAgent', target: 'goal' });
  expect(saved.level.components[0].size.map((side) => Math.round(side / 20) * 20)).toEqual([900, 600]);

  await page.keyboard.press('F5');
  await page.locator('[data-tab]', { hasText: 'Console' }).click();
  await expect(page.getByText(/navigation_arrived.*5/)).toBeVisible();
});
