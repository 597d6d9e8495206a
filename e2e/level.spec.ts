import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const prefab = (size, tint) => ({
  format: 2,
  objects: [{ id: 'top', isRoot: true, components: [{ id: 'look', type: 'sprite', size, tint, pivot: [0.5, 0] }] }],
});

test('a level with a hill, a patrol, trees and two enemy variants is built with no code', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({
    files: {
      ...sceneFiles([{ id: 'eye', components: [{ id: 'camera', type: 'camera' }] }]),
      '/tree.prefab.json': prefab([14, 50], [0.2, 0.6, 0.3]),
      '/enemy.prefab.json': prefab([40, 40], [1, 1, 1]),
    },
  });
  const editor = new EditorPage(page);
  const drag = async (from, to) => editor.drag(await editor.at(...from), await editor.at(...to));
  const add = async (label: string) => {
    await editor.command('Add Component');
    await page.getByRole('dialog').getByRole('option', { name: label, exact: true }).click();
  };
  const commit = async (name: string, text: string) => {
    await editor.type(name, text);
    await page.keyboard.press('Enter');
  };

  await add('Path fill');
  await commit('Position y', '-200');
  await editor.properties.getByRole('button', { name: 'Add collision' }).click();
  await drag([160, -240], [520, -240]);
  await drag([-160, -240], [-520, -240]);
  await drag([80, -80], [260, -80]);

  await editor.clickAt(-500, 300);
  await add('Path');
  await commit('Position y', '100');

  for (const [id, x, tint] of [
    ['enemy', -400, '#ff4040'],
    ['enemy2', 400, '#40a0ff'],
  ]) {
    await editor.drag(page.locator('[data-path="/enemy.prefab.json"]'), await editor.at(x, -230));
    await commit('Tint', tint);
    await editor.row(id).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Make Variant…' }).click();
    await page.getByRole('button', { name: 'Make variant' }).click();
  }
  await editor.drag(editor.row('enemy'), editor.row('path'));
  await editor.select('enemy');
  await add('Path follower');

  await editor.clickAt(-500, 300);
  await page.keyboard.press('C');
  await page.getByRole('button', { name: 'Add a prefab' }).click();
  await page.getByRole('dialog').getByRole('option', { name: 'tree' }).click();
  await page.getByRole('textbox', { name: 'Radius' }).fill('50');
  await page.keyboard.press('Enter');
  await drag([-300, -190], [100, -170]);
  await page.keyboard.press('W');

  const objects = await editor.saved(project);
  expect(objects.pathFill.components.map(({ type }) => type).sort()).toEqual(['collisionObject', 'path', 'pathFill']);
  expect(Object.values(objects).filter(({ prefab }) => prefab === '/tree.prefab.json').length).toBeGreaterThan(4);
  const tints = [objects.enemy, objects.enemy2].map(
    ({ prefab }) => JSON.parse(project.read(prefab)).objects[0].overrides,
  );
  expect(tints[0]).not.toEqual(tints[1]);

  await editor.select('enemy');
  await page.keyboard.press('F5');
  await expect(page.locator('[data-live="/enemy"]')).toBeVisible();
  const x = editor.field('Position x').first();
  await expect(x).not.toHaveValue(await x.inputValue());
  await page.keyboard.press('F6');
});
