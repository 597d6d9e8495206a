import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { object, sprite } from './support/picture';

const BOX = object('box', [0, 0, 0], sprite({ size: [60, 60] }));
const outsideScene = (...more) => ({ '/main.scene.json': { format: 1, objects: [BOX, ...more] } });

/** Drags from the origin to x 100, and does something on the way. */
async function dragAcross(editor, onTheWay) {
  const [from, middle, to] = [await editor.at(0, 0), await editor.at(20, 0), await editor.at(100, 0)];
  await editor.drag(from, middle, async () => {
    await onTheWay();
    await editor.page.mouse.move(to.x, to.y, { steps: 4 });
  });
}

test('a drag goes on through a queued save and changes on disk', async ({ page, openEditor }) => {
  // The first save is held up, so that the second starts in the middle of the drag. A route that is added to an
  // open page can miss the very next request.
  const held = [];
  await page.route('**/api/files', (route) =>
    route.request().method() === 'PUT' && held.length === 0 ? held.push(route) : route.continue(),
  );
  const project = await openEditor({ files: { ...sceneFiles([BOX]), '/note.lua': '' } });
  const editor = new EditorPage(page);
  await editor.select('box');
  await editor.type('Position z', '1');
  await page.keyboard.press('ControlOrMeta+S');
  await page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => held.length).toBe(1);
  await dragAcross(editor, async () => {
    await held[0].continue();
    await expect.poll(() => JSON.parse(project.read('/main.scene.json')).objects[0].position[0]).toBe(20);
    project.write({ '/note.lua': '-- changed', '/new.lua': '' });
    await expect(page.getByRole('option', { name: 'new.lua' })).toBeVisible();
  });
  expect((await editor.saved(project)).box.position).toEqual([100, 0, 1]);
  await page.keyboard.press('ControlOrMeta+Z');
  expect((await editor.saved(project)).box.position).toEqual([0, 0, 1]);

  await dragAcross(editor, async () => {
    const isRead = page.waitForResponse('**/api/files/read');
    project.write(outsideScene({ id: 'new' }));
    await isRead;
    await editor.at(0, 0);
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });
  await page.getByRole('button', { name: 'Keep mine' }).click();
  await expect(editor.field('Position x')).toHaveValue('100');
});

test('a dialog that opens by itself leaves a field its keys, and is answered only on purpose', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: sceneFiles([BOX]) });
  const editor = new EditorPage(page);
  const { keyboard } = page;
  const dialog = page.getByRole('dialog', { name: 'changed outside the editor' });
  await editor.select('box');
  await editor.type('Position x', '12');
  project.write(outsideScene({ id: 'new' }));
  await expect(dialog).toBeVisible();
  await keyboard.type('3\n');
  await keyboard.press('Tab');
  await keyboard.type('45');
  await expect(editor.field('Position x')).toHaveValue('123');
  await expect(editor.field('Position y')).toHaveValue('45');

  // Escape leaves the field. The keys that follow at once were not meant for the dialog either.
  await keyboard.press('Escape');
  await expect(dialog).toBeFocused();
  await expect(dialog).toHaveAttribute('data-takes-keys', 'true');
  for (const key of ['Enter', 'Space', 'Backspace']) await keyboard.press(key);
  await expect(dialog).toBeVisible();
  await keyboard.press('Tab');
  await expect(dialog.getByRole('button', { name: 'Take the outside version' })).toBeFocused();
  await keyboard.press('Enter');
  expect(Object.keys(await editor.saved(project))).toEqual(['box', 'new']);
});

test('a dialog that opens by itself ignores keys until the keyboard pauses', async ({ page, openEditor }) => {
  await page.clock.install();
  const project = await openEditor({ files: sceneFiles([BOX]) });
  const editor = new EditorPage(page);
  const dialog = page.getByRole('dialog');
  await editor.select('box');
  await page.keyboard.press('h');
  await page.clock.pauseAt(Date.now() + 60_000);
  project.write(outsideScene({ id: 'new' }));
  await expect(dialog).toBeFocused();
  for (const key of ['Tab', 'Enter', 'Escape', 'Tab', 'Space']) {
    await page.clock.runFor(300);
    await page.keyboard.press(key);
  }
  await expect(dialog).toBeFocused();
  await page.clock.runFor(1000);
  await expect(dialog).toHaveAttribute('data-takes-keys', 'true');
  await page.keyboard.press('Escape');
  await expect(dialog).toHaveCount(0);
  await editor.expectSelected('box');
});

test('a drag in a previewed clip keys what is animated, and moves the rest in the scene', async ({
  page,
  openEditor,
}) => {
  const tracks = [{ field: 'position[0]', keys: [{}, { time: 1, value: 200 }] }];
  const box = { ...BOX, components: [...BOX.components, { id: 'animator', type: 'animator', clips: [{ tracks }] }] };
  const project = await openEditor({ files: sceneFiles([box]) });
  const editor = new EditorPage(page);
  await editor.select('box');
  await editor.command('Timeline');
  const ruler = await page.getByTestId('ruler').boundingBox();
  await page.mouse.click(ruler.x + ruler.width * 0.75, ruler.y + ruler.height / 2);
  await editor.drag(await editor.at(150, 0), await editor.at(150, -40));
  expect((await editor.saved(project)).box).toEqual({ position: [0, -40, 0], components: box.components });
  await editor.drag(await editor.at(150, -40), await editor.at(100, -40));
  expect((await editor.saved(project)).box).toMatchObject({
    position: [0, -40, 0],
    components: [{}, { clips: [{ tracks: [{ keys: [{}, { time: 0.75, value: 100 }, { time: 1 }] }] }] }],
  });
});

test('a new GUI layout keeps anchors, and a drag in it changes that layout alone', async ({ page, openEditor }) => {
  const node = { id: 'box', type: 'guiBox', size: [300, 200], xAnchor: 'right', yAnchor: 'top' };
  const objects = [
    { id: 'gui', components: [{ id: 'settings', type: 'guiSettings' }] },
    object('pause', [1720, 930, 0], node),
  ];
  const project = await openEditor({
    files: { ...sceneFiles([], { designSize: [1920, 1080] }), '/hud.gui.json': { format: 1, objects } },
  });
  const editor = new EditorPage(page);
  await page.getByRole('option', { name: 'hud.gui.json' }).dblclick();
  await editor.select('gui');
  await page.getByRole('button', { name: 'Add layout' }).click();
  await page.getByRole('button', { name: 'GUI screen' }).click();
  await page.getByRole('menuitem', { name: 'Portrait', exact: true }).click();
  await expect(page.getByRole('button', { name: 'GUI screen' })).toContainText('1080 × 1920');
  await editor.clickAt(880, 1770);
  await editor.expectSelected('pause');
  // The arrows are on the node: the upward one keeps the drag to its axis.
  const center = await editor.at(880, 1770);
  await editor.drag({ x: center.x, y: center.y - 40 }, { x: center.x + 30, y: center.y + 20 });
  await page.keyboard.press('Shift+ArrowLeft');
  await editor.save();
  const { position, components } = JSON.parse(project.read('/hud.gui.json')).objects[1];
  expect(position).toEqual([1720, 930, 0]);
  expect(components).toMatchObject([node, { type: 'guiVariant', changes: { position: [870, expect.any(Number), 0] } }]);
  expect(components[1].changes.position[1]).toBeLessThan(1500);
});
