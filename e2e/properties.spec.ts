import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { solidPng } from './support/pixels';

const files = {
  ...sceneFiles([
    { id: 'a', position: [1, 0, 0], components: [{ id: 's', type: 'sprite' }] },
    { id: 'b', position: [2, 0, 0], components: [{ id: 's', type: 'sprite', flipX: true }] },
    {
      id: 'eye',
      components: [
        { id: 'c', type: 'camera' },
        { id: 'f', type: 'followTarget' },
      ],
    },
    { id: 'fire', components: [{ id: 'fx', file: '/fire.particles.json' }] },
  ]),
  '/fire.particles.json': { format: 1, emitters: [{ lifetime: [1, 2] }] },
  '/red.png': solidPng(8, 8, [255, 0, 0]),
};

test('numbers take sums and commas, scrub, refuse nonsense, and reset', async ({ page, openEditor }) => {
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  await editor.select('a');
  await editor.type('Position x', '16*3');
  await editor.type('Position y', '1,5');
  await editor.type('Position z', '1/0');
  await page.keyboard.press('Enter');
  await expect(page.getByText('"1/0" is not a number')).toBeVisible();
  await editor.type('Scale x', '7');
  await page.keyboard.press('Escape');
  const from = await editor.pointIn(editor.field('Rotation z'));
  await editor.drag(from, { x: from.x + 40, y: from.y });
  expect((await editor.saved(project)).a).toEqual({
    position: [48, 1.5, 0],
    rotation: 40,
    components: [{ id: 's', type: 'sprite' }],
  });

  await page.keyboard.press('ControlOrMeta+Z');
  await editor.properties.getByRole('button', { name: 'Reset position' }).click();
  expect(Object.keys((await editor.saved(project)).a)).toEqual(['components']);
});

test('editing several objects keeps what differs between them, as one undo step', async ({ page, openEditor }) => {
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  await editor.select('a');
  await editor.select('b', ['ControlOrMeta']);
  await expect(editor.field('Position x')).toHaveAttribute('placeholder', 'Mixed');
  await expect(editor.properties.getByRole('checkbox', { name: 'Flip X' })).toHaveAttribute('aria-checked', 'mixed');
  await editor.field('Position x').click();
  for (let i = 0; i < 8; i++) await page.keyboard.press('Tab');
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
  await editor.type('Position y', '100');
  const { a, b } = await editor.saved(project);
  expect([a.position, b.position]).toEqual([
    [1, 100, 0],
    [2, 100, 0],
  ]);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editor.field('Position y')).toHaveValue('0');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('a value typed without Enter lands on its own object, and keys in a field never reach the scene', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  await editor.select('a');
  await editor.type('Position y', 'er');
  await page.keyboard.press('Delete');
  await editor.type('Position y', '25');
  await editor.select('b');
  await expect(page.getByRole('button', { name: 'Move Tool' })).toHaveAttribute('aria-pressed', 'true');
  const { a, b } = await editor.saved(project);
  expect([a.position, b.position]).toEqual([
    [1, 25, 0],
    [2, 0, 0],
  ]);
});

test('pickers, drops and the colour field set references and colours', async ({ page, openEditor }) => {
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  const button = (name) => editor.properties.getByRole('button', { name, exact: true });
  await editor.select('a#s');
  await button('Image').click();
  await page.getByRole('dialog').getByRole('option', { name: 'red.png' }).click();
  await editor.type('Tint', '#33669980');
  await button('Blend mode').click();
  await page.getByRole('menuitem', { name: 'Multiply' }).click();
  await expect(button('Blend mode')).toHaveText('Multiply');
  await editor.select('eye#f');
  await editor.drag(editor.row('b'), button('Target'));
  const { a, eye } = await editor.saved(project);
  expect(a.components).toEqual([
    { id: 's', type: 'sprite', image: '/red.png', tint: [0.2, 0.4, 0.6, 0.502], blendMode: 'multiply' },
  ]);
  expect(eye.components[1].target).toBe('b');
});

test('components are added one after another, an empty picker says what to do, and a GUI node is named at once', async ({
  page,
  openEditor,
}) => {
  await openEditor({ files });
  const editor = new EditorPage(page);
  const add = async (label: string) => {
    await editor.properties.getByRole('button', { name: 'Add Component', exact: true }).click();
    await page.getByRole('option', { name: label, exact: true }).click();
  };
  await editor.select('a');
  await add('Collision object');
  await expect(editor.properties.locator('[data-field=mask]')).toContainText('All');
  await add('Factory');
  await editor.expectSelected('a#factory');
  await editor.properties.getByRole('button', { name: 'Prototype', exact: true }).click();
  await expect(page.getByText('No prefabs yet')).toBeVisible();
  await page.keyboard.press('Escape');

  await add('GUI');
  await editor.row('a#gui').dblclick();
  await page.getByRole('button', { name: 'Add to the scene' }).click();
  await page.getByRole('menuitem', { name: 'Add Text Node' }).click();
  await expect(page.getByRole('tree', { name: 'Outline' }).getByRole('textbox')).toBeFocused();
  await page.keyboard.type('score\n');
  await editor.expectSelected('score');
});

test('a particle error shows as it is typed, saves, and stops Play with a link to its field', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  await editor.select('fire#fx');
  await editor.type('Lifetime min', '5');
  await expect(editor.properties.locator('[data-field="emitters[0].lifetime"]').getByRole('alert')).toContainText(
    'reversed',
  );
  await editor.save();
  expect(JSON.parse(project.read('/fire.particles.json')).emitters[0].lifetime).toEqual([5, 2]);

  await editor.select('a');
  await page.keyboard.press('F5');
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('lifetime is reversed');
  await page.getByRole('button', { name: 'Show me' }).click();
  await expect(editor.field('Lifetime min')).toBeFocused();
  await expect(page.getByTitle('Game', { exact: true })).toHaveCount(0);
});
