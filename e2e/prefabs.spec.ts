import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { pixelsOf } from './support/pixels';

const sprite = (id, tint, more = {}) => ({ id, type: 'sprite', size: [40, 40], tint, ...more });
const [RED, GREEN, BLUE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const ENEMY = {
  format: 2,
  objects: [
    { id: 'enemy', isRoot: true, components: [sprite('body', RED)] },
    { id: 'head', parent: 'enemy', position: [0, 50, 0], components: [sprite('face', BLUE)] },
  ],
};
const filesWith = (objects, more = {}) => ({ ...sceneFiles(objects), '/enemy.prefab.json': ENEMY, ...more });
const shot = (page, name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });

test('an instance adds and removes components, reverts, and applies to a prefab of its choice', async ({
  page,
  openEditor,
}) => {
  const objects = [
    { id: 'squad', prefab: '/squad.prefab.json' },
    { id: 'spare', position: [150, 0, 0], components: [sprite('hat', GREEN, { position: [0, 30, 0] })] },
  ];
  const squad = { objects: [{ id: 'boss', prefab: '/enemy.prefab.json' }] };
  const project = await openEditor({ files: filesWith(objects, { '/squad.prefab.json': squad }) });
  const editor = new EditorPage(page);
  for (const id of ['squad', 'squad/boss']) await editor.row(id).locator('.outline-twisty').click();
  await editor.drag(editor.row('spare#hat'), editor.row('squad/boss/head'));
  await expect(editor.row('squad/boss/head#hat').getByRole('img', { name: 'Added to this instance' })).toBeVisible();
  await editor.select('squad/boss/head#face');
  await page.keyboard.press('Delete');
  await editor.select('squad/boss/head');
  await expect(editor.row('squad/boss/head').getByRole('img', { name: /Removed.*face/ })).toBeVisible();
  await editor.properties.getByRole('button', { name: /^Sprite/ }).click();
  await shot(page, 'marks');
  await editor.select('squad');
  await shot(page, 'overrides');
  await editor.save();
  expect(JSON.parse(project.read('/main.scene.json')).format).toBe(2);

  await editor.properties.getByRole('button', { name: 'Revert boss/head › face' }).click();
  await editor.properties.getByRole('button', { name: 'Apply boss/head › hat to the prefab' }).click();
  await page.getByRole('menuitem', { name: 'Apply to enemy.prefab.json' }).click();
  await editor.save();
  expect(JSON.parse(project.read('/main.scene.json')).format).toBe(1);
  expect(JSON.parse(project.read('/enemy.prefab.json')).objects[1].components).toMatchObject([
    { id: 'face' },
    { id: 'hat' },
  ]);
});

test('a variant is made from Assets, edited, put in the place of an object, and made from an instance', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({
    files: filesWith([{ id: 'box', position: [70, 0, 0], components: [sprite('s', BLUE)] }]),
  });
  const editor = new EditorPage(page);
  await page.getByRole('option', { name: 'enemy.prefab.json' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Make Variant…' }).click();
  await page.getByRole('button', { name: 'Make variant' }).click();
  await expect(editor.row('(base)')).toBeVisible();
  await editor.clickAt(0, 0);
  await editor.expectSelected('enemy');
  await editor.type('Tint', '#00ff00');
  await editor.select('(base)');
  await expect(editor.properties.getByText('Variant of')).toBeVisible();
  await expect(editor.properties.getByRole('button', { name: 'Reset prefab', includeHidden: true })).toHaveCount(0);
  await shot(page, 'variant');

  await page.locator('[data-tab="/main.scene.json"]').click();
  await editor.row('box').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Replace with Prefab…' }).click();
  await page
    .getByRole('dialog')
    .getByRole('option', { name: /enemy-variant/ })
    .click();
  await expect.poll(async () => (await pixelsOf(editor.viewport)).find([0, 255, 0], 40).count).toBeGreaterThan(800);
  await editor.type('Size w', '80');
  await shot(page, 'instance');
  await editor.row('box').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Make Variant…' }).click();
  await page.getByRole('button', { name: 'Make variant' }).click();
  const prefab = '/enemy-variant-variant.prefab.json';
  expect((await editor.saved(project)).box).toEqual({ prefab, position: [70, 0, 0] });
  expect(JSON.parse(project.read(prefab)).objects[0].overrides).toEqual({ 'enemy#body': { size: [80, 40] } });
});

test('a prefab is edited in place, with its scene dimmed around it', async ({ page, openEditor }) => {
  const objects = [
    { id: 'boss', prefab: '/enemy.prefab.json', position: [100, 0, 0] },
    { id: 'other', prefab: '/enemy.prefab.json', position: [-100, 0, 0], rotation: 20 },
    { id: 'floor', position: [0, -40, 0], components: [sprite('s', GREEN, { size: [400, 40] })] },
  ];
  const project = await openEditor({ files: filesWith(objects) });
  const editor = new EditorPage(page);
  const before = await editor.at(100, 50);
  await editor.select('boss');
  await editor.properties.getByRole('button', { name: 'Edit in Place' }).click();
  await expect(page.getByText('Editing enemy.prefab.json in main.scene.json')).toBeVisible();
  await expect.poll(async () => Math.round((await editor.at(0, 50)).x)).toBe(Math.round(before.x));
  await expect.poll(async () => (await pixelsOf(editor.viewport)).find([25, 115, 30], 30).count).toBeGreaterThan(8000);
  await editor.select('head');
  await editor.drag(await editor.at(-12, 38), await editor.at(18, 58));
  await shot(page, 'in-place');
  await page.getByRole('button', { name: 'Back to the scene' }).click();
  await editor.expectSelected('boss');
  expect((await editor.saved(project)).boss.overrides).toBeUndefined();
  expect(JSON.parse(project.read('/enemy.prefab.json')).objects[1].position[0]).toBeGreaterThan(20);
});
