import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { solidPng } from './support/pixels';

const body = (values) => ({ id: 'body', type: 'collisionObject', bodyType: 'static', ...values });

test('a hero that is given controls jumps up through a one-way platform, and drops again', async ({
  page,
  openEditor,
}) => {
  const spy = `function update(self)
    local ground = go.get("/hero#characterMover", "ground")
    if ground ~= self.ground and ground ~= hash("") then self.landings = (self.landings or 0) + 1 print("landing " .. self.landings, ground) end
    self.ground = ground
  end`;
  const objects = [
    { id: 'floor', position: [0, -60, 0], components: [body({ shapes: [{ size: [900, 40] }] })] },
    { id: 'ledge', position: [0, 50, 0], components: [body({ shapes: [{ size: [300, 16] }] })] },
    { id: 'hero' },
    { id: 'spy', components: [{ id: 'spy', file: '/spy.lua' }] },
  ];
  const project = await openEditor({ files: { ...sceneFiles(objects), '/spy.lua': spy } });
  const editor = new EditorPage(page);
  await editor.select('ledge');
  await editor.properties.getByRole('checkbox', { name: 'One-way' }).click();
  await editor.select('hero');
  await editor.properties.getByRole('button', { name: 'Add Component', exact: true }).click();
  await page.keyboard.type('Platformer controls');
  await page.keyboard.press('Enter');
  await expect(editor.properties.getByRole('button', { name: 'Jump', exact: true })).toHaveText('Usual keys');
  expect((await editor.saved(project)).hero.components).toMatchObject([
    { type: 'collisionObject', bodyType: 'kinematic' },
    { type: 'characterMover', evenSpeed: true, pushForce: 3000 },
    { type: 'platformerControls' },
  ]);

  await page.keyboard.press('F5');
  await page.locator('[data-tab]', { hasText: 'Console' }).click();
  await expect(page.getByText(/landing 1.*floor/)).toBeVisible();
  await page.locator('iframe').first().click();
  await page.keyboard.down('Space');
  await expect(page.getByText(/landing 2.*ledge/)).toBeVisible();
  await page.keyboard.up('Space');
  await page.keyboard.down('ArrowDown');
  const released = await editor.playSteps();
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(released + 2);
  await page.keyboard.press('Space');
  await expect(page.getByText(/landing 3.*floor/)).toBeVisible();
});

test('groups are named and kept apart in the settings, and a rename reaches a closed prefab', async ({
  page,
  openEditor,
}) => {
  const bat = { format: 1, objects: [{ id: 'bat', components: [body({ group: 'enemy' })] }] };
  const files = { ...sceneFiles([{ id: 'wall', components: [body({})] }]), '/bat.prefab.json': bat };
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  await editor.command('Project Settings');
  for (const name of ['enemy', 'shot']) {
    await editor.properties.getByRole('button', { name: 'Add group' }).click();
    await expect(editor.field('Name of group group')).toBeFocused();
    await page.keyboard.type(`${name}\n`);
  }
  const pair = editor.properties.getByRole('checkbox', { name: 'enemy meets shot' });
  await pair.click();
  await expect(pair).not.toBeChecked();
  await editor.type('Name of group enemy', 'foe\n');
  await editor.save();
  expect(JSON.parse(project.read('/diorama.json')).collisionGroups).toEqual([
    { name: 'foe' },
    { name: 'shot', ignores: ['foe'] },
  ]);
  expect(JSON.parse(project.read('/bat.prefab.json')).objects[0].components[0].group).toBe('foe');

  await editor.select('wall');
  await editor.properties.getByRole('button', { name: 'Choose group' }).click();
  await page.getByRole('option', { name: 'shot' }).click();
  await expect(editor.field('Group')).toHaveValue('shot');
});

test('tiles are marked one-way in the tile set editor', async ({ page, openEditor }) => {
  const tiles = { format: 1, image: '/sheet.png', tileSize: [16, 16] };
  const files = { ...sceneFiles([]), '/sheet.png': solidPng(64, 16, [150, 110, 70]), '/a.tileset.json': tiles };
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  await page.locator('.asset[aria-label="a.tileset.json"]').dblclick();
  const view = page.getByRole('region', { name: 'Tile set' });
  await view.getByRole('button', { name: 'One-way', exact: true }).click();
  const { x, y, width, height } = (await view.getByLabel('Tiles', { exact: true }).boundingBox())!;
  await editor.drag({ x: x + width * 0.3, y: y + height / 2 }, { x: x + width * 0.6, y: y + height / 2 });
  await expect(view.getByRole('checkbox', { name: 'One-way' })).toBeChecked();
  await editor.save();
  expect(JSON.parse(project.read('/a.tileset.json'))).toMatchObject({
    format: 2,
    tiles: [2, 3].map((tile) => ({ tile, solid: true, oneWay: true })),
  });
});
