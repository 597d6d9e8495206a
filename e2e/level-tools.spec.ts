import { PNG } from 'pngjs';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { BLUE, GREEN, paintedPng, RED } from './support/picture';

const near = (value: number) => expect.closeTo(value, -0.6);
const box = (id, position, more = {}) => ({
  id,
  position,
  components: [{ id: 'look', type: 'sprite', size: [100, 60], ...more }],
});
/** They keep the view wide and still. */
const POSTS = [box('west', [-420, -260, 0]), box('east', [420, 260, 0])];

async function open(page, openEditor, objects, files = {}) {
  const project = await openEditor({ files: { ...sceneFiles([...POSTS, ...objects]), ...files } });
  const editor = new EditorPage(page);
  const drag = async (from, to, beforeRelease?) =>
    editor.drag(await editor.at(...from), await editor.at(...to), beforeRelease);
  return { project, editor, drag, saved: () => editor.saved(project) };
}

test('resize a sprite, move its pivot, and fit a collider to its outline', async ({ page, openEditor }) => {
  // Solid below the diagonal from its top left to its bottom right.
  const png = new PNG({ width: 100, height: 100 });
  for (let i = 0; i < 100 * 100; i++) png.data.set([220, 120, 60, i % 100 <= i / 100 ? 255 : 0], i * 4);
  const ramp = box('ramp', [-200, 100, 0], { size: [0, 0], image: '/ramp.png', flipX: true });
  const { editor, drag, saved } = await open(page, openEditor, [box('wall', [0, 0, 0]), ramp], {
    '/ramp.png': PNG.sync.write(png),
  });
  await editor.clickAt(20, 10);
  await page.keyboard.press('T');
  await drag([50, 30], [150, 130]);
  expect((await saved()).wall).toMatchObject({
    position: [near(50), near(50), 0],
    components: [{ size: [near(200), near(160)] }],
  });
  await drag([50, 50], [52, -28]);
  expect((await saved()).wall).toMatchObject({ position: [near(50), near(-30), 0], components: [{ pivot: [0.5, 0] }] });

  const { x, y } = await editor.at(-170, 70);
  await page.mouse.click(x, y, { button: 'right' });
  await page.getByRole('menuitem', { name: 'Fit Collider to Outline' }).click();
  const [{ points }] = (await saved()).ramp.components[1].shapes;
  expect(points).toHaveLength(3);
  expect(points).toEqual(
    expect.arrayContaining(
      [
        [-50, -50],
        [50, -50],
        [50, 50],
      ].map((point) => point.map(near)),
    ),
  );
  await editor.command('Fit Collider as a Box');
  expect((await saved()).ramp.components[1].shapes).toMatchObject([{ size: [near(100), near(100)] }]);
  await page.keyboard.press('ControlOrMeta+Z');
  expect((await saved()).ramp.components[1].shapes[0].points).toEqual(points);
});

test('guides catch a move, isolation hides the rest, and a play starts at the pointer', async ({
  page,
  openEditor,
}) => {
  const { editor, drag, saved } = await open(page, openEditor, [box('hero', [0, 0, 0]), box('cover', [-200, 150, 1])]);
  await editor.clickAt(30, -20);
  await page.keyboard.press('Shift+R');
  await page.keyboard.press('S');
  const frame = (await editor.viewport.boundingBox())!;
  const ruler = { x: frame.x + 8, y: frame.y + 200 };
  await editor.drag(ruler, await editor.at(208, 0));
  await page.keyboard.press('S');
  await drag([-30, -20], [125, -120]);
  expect((await saved()).hero.position[0]).toBe(158);
  await page.keyboard.press('V');
  await drag([-200, -100], [207, 100]);
  await page.keyboard.press('W');
  await editor.drag(await editor.at(208, 150), ruler);
  await page.keyboard.press('ControlOrMeta+Z');
  await drag([128, -120], [128, -60]);
  await drag([128, -60], [131, -120]);
  expect((await saved()).hero.position[0]).toBe(158);
  await editor.drag(await editor.at(208, 150), ruler);
  await drag([128, -120], [128, 0]);
  await drag([128, 0], [140, 0], async () => {
    const { x, y } = await editor.at(131, 0);
    await page.mouse.move(x, y);
  });
  expect((await saved()).hero.position[0]).toBeGreaterThan(158);

  await page.keyboard.press('Shift+I');
  const leftOut = (id) => editor.row(id).getByRole('img', { name: 'Out of sight' });
  await expect(leftOut('cover')).toBeVisible();
  await expect(leftOut('hero')).toHaveCount(0);
  await editor.clickAt(-200, 150);
  await editor.expectSelected();
  await page.getByRole('button', { name: 'Show All' }).click();
  await editor.clickAt(-200, 150);
  await editor.expectSelected('cover');

  await editor.select('hero');
  const { x, y } = await editor.at(-100, -150);
  await page.mouse.move(x, y);
  await page.keyboard.press('Alt+F5');
  await page.getByRole('option', { name: 'hero' }).click();
  await expect.poll(async () => Number(await editor.field('Position x').first().inputValue())).toEqual(near(-100));
  await page.keyboard.press('F8');
  await expect(editor.viewport).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect((await saved()).hero.position[0]).toBeGreaterThan(158);

  await page.reload();
  await editor.select('hero');
  const again = await editor.at(-100, -150);
  await page.mouse.move(again.x, again.y);
  await page.keyboard.press('Alt+F5');
  await expect.poll(async () => Number(await editor.field('Position x').first().inputValue())).toEqual(near(-100));
});

test('the prefab brush scatters into a group, erases, and undoes by strokes', async ({ page, openEditor }) => {
  const tree = { format: 1, objects: [box('tree', [0, 0, 0], { size: [16, 40], tint: [0.2, 0.7, 0.3] })] };
  const { editor, drag, saved } = await open(page, openEditor, [{ id: 'wood', position: [-100, 0, 0] }], {
    '/tree.prefab.json': tree,
  });
  await editor.select('wood');
  await page.keyboard.press('C');
  await page.getByRole('button', { name: 'Add a prefab' }).click();
  await page.getByRole('dialog').getByRole('option', { name: 'tree' }).click();
  for (const [name, value] of Object.entries({ Spacing: '40', Radius: '60', 'Most scale': '2', Turn: '15' })) {
    await page.getByRole('region', { name: 'Prefab brush' }).getByRole('textbox', { name }).fill(value);
    await page.keyboard.press('Enter');
  }
  await page.getByText('Mirror some').click();
  await expect(page.getByRole('checkbox', { name: 'Mirror some' })).toBeChecked();
  // The click that closes a list plants nothing, or the last undo below would leave a tree.
  await page.getByRole('button', { name: 'Add a prefab' }).click();
  await expect(page.getByPlaceholder('Add a prefab')).toBeFocused();
  await editor.clickAt(-300, -200);
  await expect(page.getByPlaceholder('Add a prefab')).toBeHidden();
  await drag([-350, -50], [50, -50]);
  const trees = async () => Object.values(await saved()).filter(({ prefab }) => prefab);
  const planted = await trees();
  expect(planted.length).toBeGreaterThan(12);
  expect(
    planted.filter(
      ({ parent, position: [x, y] }) => parent !== 'wood' || Math.abs(x + 50) > 262 || Math.abs(y + 50) > 62,
    ),
  ).toEqual([]);
  expect(new Set(planted.map(({ scale }) => String(scale))).size).toBeGreaterThan(5);
  await page.keyboard.down('Alt');
  await drag([-150, -200], [-150, 100]);
  await page.keyboard.up('Alt');
  expect((await trees()).length).toBeLessThan(planted.length);
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await trees()).toEqual(planted);
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await trees()).toEqual([]);
});

test('a region of tiles is moved, copied, pasted and deleted, and random tiles keep to their weights', async ({
  page,
  openEditor,
}) => {
  const map = {
    id: 'map',
    type: 'tileMap',
    tileSets: [{ tileSet: '/a.tileset.json' }],
    layers: [{ rows: ['0,0: 1 2 3'] }],
  };
  const { editor, drag, saved } = await open(page, openEditor, [{ id: 'ground', components: [map] }], {
    '/sheet.png': paintedPng(120, 40, (x) => [RED, GREEN, BLUE][Math.floor(x / 40)]),
    '/a.tileset.json': { format: 1, image: '/sheet.png', tileSize: [40, 40], tiles: [{ tile: 2, weight: 0 }] },
  });
  const cell = (x, y) => [x * 40 + 20, y * 40 + 20];
  const rows = async () => (await saved()).ground.components[0].layers?.[0].rows;
  await editor.select('ground');
  await page.keyboard.press('Y');
  await drag(cell(0, 0), cell(2, 1));
  await drag(cell(1, 0), cell(2, 2));
  expect(await rows()).toEqual(['1,2: 1 2 3']);
  await expect(page.getByText('Drag to select tiles')).toBeVisible();
  await page.keyboard.press('ArrowLeft');
  expect(await rows()).toEqual(['0,2: 1 2 3']);
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await rows()).toEqual(['1,2: 1 2 3']);
  await page.keyboard.press('ControlOrMeta+C');
  await page.keyboard.press('Delete');
  expect((await rows()) ?? []).toEqual([]);
  await page.keyboard.press('ControlOrMeta+V');
  await editor.clickAt(...cell(-3, -1));
  expect(await rows()).toEqual(['-4,-1: 1 2 3']);

  await page.keyboard.press('Shift+B');
  await page.keyboard.press('U');
  await drag(cell(-8, -4), cell(4, 1));
  const tiles = (await rows()).flatMap((row) =>
    row
      .split(': ')[1]
      .split(' ')
      .map((token) => token[0]),
  );
  expect([...new Set(tiles)].sort()).toEqual(['1', '3']);
});

test('beside a global scene, a prefab is dropped under the Y-sort, and plays from the pointer', async ({
  page,
  openEditor,
}) => {
  const things = { id: 'things', components: [{ id: 'sort', type: 'ySort' }] };
  const { editor, saved } = await open(page, openEditor, [things], {
    '/diorama.json': { format: 2, globalScenes: ['/hud.scene.json'] },
    '/hud.scene.json': { format: 1, objects: [] },
    '/hero.prefab.json': { format: 2, objects: [{ ...box('hero', [0, 0, 0]), isRoot: true }] },
  });
  const prefab = page.getByRole('option', { name: 'hero.prefab.json' });
  await editor.drag(prefab, editor.row('things'));
  await editor.drag(prefab, await editor.at(200, 100));
  expect(await saved()).toMatchObject({ hero: { parent: 'things' }, hero2: { parent: 'things' } });

  await editor.select('hero2');
  const { x, y } = await editor.at(-100, -150);
  await page.mouse.move(x, y);
  await page.keyboard.press('Alt+F5');
  await expect(page.getByRole('combobox', { name: 'Which object is the player?' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect.poll(async () => Number(await editor.field('Position x').first().inputValue())).toEqual(near(-100));
});
