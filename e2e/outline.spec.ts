import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const OBJECTS = [
  { id: 'ship', position: [100, 0, 0], rotation: 90, components: [{ id: 'hull', type: 'sprite', flipX: true }] },
  { id: 'gun', parent: 'ship' },
  { id: 'rock', position: [100, 50, 0] },
  { id: 'moon' },
];

test('dragging reorders, reparents, copies with Alt, refuses a cycle, and all of it undoes', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: sceneFiles(OBJECTS) });
  const editor = new EditorPage(page);
  const before = await editor.saved(project);

  await editor.drag(editor.row('moon'), await editor.pointIn(editor.row('ship'), 0.1));
  await editor.drag(editor.row('rock'), editor.row('ship'));
  await editor.drag(editor.row('ship'), editor.row('gun'), () =>
    expect(page.getByText('cannot go inside itself')).toBeVisible(),
  );
  await editor.drag(editor.row('gun'), editor.row('moon'), () => page.keyboard.press('Escape'));
  await editor.drag(editor.row('ship#hull'), editor.row('moon'), () => page.keyboard.down('Alt'));
  await page.keyboard.up('Alt');

  const after = await editor.saved(project);
  expect(Object.keys(after)).toEqual(['moon', 'ship', 'gun', 'rock']);
  expect(after.rock).toEqual({ parent: 'ship', position: [50, 0, 0], rotation: -90 });
  expect([after.moon.components, after.ship.components]).toEqual([OBJECTS[0].components, OBJECTS[0].components]);

  for (let i = 0; i < 3; i++) await page.keyboard.press('ControlOrMeta+Z');
  expect(JSON.stringify(await editor.saved(project))).toBe(JSON.stringify(before));
});

test('the keyboard alone selects, renames, adds, moves, duplicates, hides and deletes', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: sceneFiles(OBJECTS) });
  const editor = new EditorPage(page);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const choose = async (text) => {
    await expect(page.getByRole('combobox')).toBeFocused();
    await page.keyboard.type(text);
    await press('Enter');
  };
  await expect(editor.row('ship')).toBeVisible();
  await press('ControlOrMeta+F');
  await expect(page.getByLabel('Search the scene')).toBeFocused();
  await press('ArrowDown', 'End', 'F2');
  await page.keyboard.type('luna');
  await press('Enter', 'a');
  await choose('particle');
  await editor.expectSelected('luna#particleFx');
  await press('m');
  await choose('rock');
  await editor.expectSelected('rock#particleFx');
  await press('ArrowLeft', 'ControlOrMeta+D', 'h', 'Alt+ArrowRight', 'Home', 'ArrowLeft', 'Shift+ArrowDown');
  await editor.expectSelected('ship', 'rock');
  await press('Home', 'Delete');

  const saved = await editor.saved(project);
  expect(Object.keys(saved)).toEqual(['rock', 'rock2', 'luna']);
  expect(saved.rock2).toEqual({
    parent: 'rock',
    hiddenInEditor: true,
    components: [{ id: 'particleFx', file: '/luna.particles.json' }],
  });
  expect(JSON.parse(project.read('/luna.particles.json')).emitters).toHaveLength(1);
});

test('the context menu adds a component file', async ({ page, openEditor }) => {
  const project = await openEditor({
    files: { ...sceneFiles(OBJECTS), '/glow.sprite.json': { format: 1, blendMode: 'add' } },
  });
  const editor = new EditorPage(page);
  await editor.row('moon').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Add Component File' }).click();
  await page.getByRole('dialog').getByRole('option', { name: 'glow.sprite.json' }).click();
  await expect(editor.properties.getByRole('button', { name: 'Blend mode', exact: true })).toHaveText('Add');
  expect((await editor.saved(project)).moon.components).toEqual([{ id: 'glow', file: '/glow.sprite.json' }]);
});

test('a scene of 5,000 lists only what is in view, searches, and scrolls under a drag', async ({
  page,
  openEditor,
}) => {
  await openEditor({ files: sceneFiles(Array.from({ length: 5000 }, (_, i) => ({ id: `item${i}` }))) });
  const editor = new EditorPage(page);
  await expect(editor.row('item0')).toBeVisible();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(50);
  await editor.drag(editor.row('item0'), await editor.pointIn(page.getByRole('tree'), 0.995), async () => {
    await expect.poll(() => page.getByRole('tree').evaluate((tree) => tree.scrollTop)).toBeGreaterThan(600);
    await page.keyboard.press('Escape');
  });
  await page.getByLabel('Search the scene').click();
  await page.keyboard.type('m4321');
  await expect(page.getByRole('treeitem')).toHaveText(['item4321']);
});
