import { EditorPage } from './support/editor';
import { test as base, expect, sceneFiles } from './support/fixtures';
import { object, RED, sprite } from './support/picture';
import { solidPng } from './support/pixels';

const KEYS = [{ value: 0 }, { time: 0.5, value: 100 }];
const HERO = object('hero', [0, 0, 0], sprite({ size: [40, 40] }));
const OBJECTS = [
  HERO,
  object('door', [200, 0, 0], {
    id: 'animator',
    type: 'animator',
    clips: [{ tracks: [{ field: 'position[0]', keys: KEYS }] }],
  }),
  object('fire', [-200, 0, 0], { id: 'fx', file: '/fire.particles.json' }),
  object('level', [0, -200, 0], { id: 'map', file: '/level.tilemap.json' }),
  object('talker', [0, 200, 0], { id: 'script', file: '/talk.lua' }),
];
const FILES = {
  ...sceneFiles(OBJECTS),
  ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`/art/${name}.png`, solidPng(32, 16, RED)])),
  '/sheet.png': solidPng(64, 16, RED),
  '/hero.atlas.json': { format: 1, images: ['/sheet.png'], animations: [{ name: 'walk', frames: ['sheet'] }] },
  '/ground.tileset.json': { format: 1, image: '/sheet.png', tiles: [{ tile: 1, solid: true }] },
  '/level.tilemap.json': { format: 1, tileSets: [{ tileSet: '/ground.tileset.json' }] },
  '/fire.particles.json': { format: 1, emitters: [{}] },
  '/talk.lua': 'function init(self)\n\tprint("one")\n\tprint("two")\nend\n',
};

/** Opens the project with `hero` moved and selected: what a key must not reach, Undo included. */
const test = base.extend({
  permissions: ['clipboard-read', 'clipboard-write'],
  world: async ({ page, openEditor }, use) => {
    const project = await openEditor({ files: FILES });
    const editor = new EditorPage(page);
    await editor.select('hero');
    await editor.type('Position x', '7');
    await editor.select('hero');
    await use({
      project,
      editor,
      async press(...keys) {
        for (const key of keys) await page.keyboard.press(key.replace('Mod', 'ControlOrMeta'));
      },
      asset: (name) => page.getByRole('option', { name, exact: true }),
      clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
      async saved(path) {
        await editor.save();
        return JSON.parse(project.read(path));
      },
      expectFocus: (id) => expect(page.locator('.panel-frame[data-focused=true]')).toHaveAttribute('data-panel', id),
      async expectSceneIntact(selected = 'hero') {
        await editor.expectSelected(selected);
        const objects = await editor.saved(project);
        expect(Object.keys(objects)).toEqual(OBJECTS.map(({ id }) => id));
        expect(objects.hero).toEqual({ position: [7, 0, 0], components: HERO.components });
      },
    });
  },
});

const EDITING_KEYS = ['Mod+C', 'Mod+D', 'Delete', 'Backspace', 'Mod+X', 'F2', 'h', 'Mod+A'];

test('the outline, the viewport and Properties edit the scene, and not the file that Assets highlights', async ({
  page,
  world,
}) => {
  const { editor, press, asset, clipboard, expectFocus } = world;
  const entries = {
    outline: () => page.getByRole('tab', { name: 'Outline' }).click(),
    '/main.scene.json': () => page.locator('[data-tab="/main.scene.json"]').click(),
    properties: () => editor.properties.getByText('Transform').click(),
  };
  await asset('sheet.png').click();
  for (const [panel, enter] of Object.entries(entries)) {
    await editor.select('hero');
    await enter();
    await expectFocus(panel);
    await press('Mod+C', 'Mod+D', 'Mod+D');
    await editor.expectSelected('hero3');
    expect(await clipboard()).toContain('"hero"');
    await press('Delete');
    await editor.select('hero2');
    await enter();
    await press('Backspace', 'Mod+A');
    await editor.expectSelected(...OBJECTS.map(({ id }) => id));
  }
  await expect(page.locator('.asset[aria-selected=true]')).toHaveAttribute('data-path', '/sheet.png');
});

test('Assets edits what it highlights, from keys, the Edit menu and the palette', async ({ page, world }) => {
  const { editor, press, asset, clipboard, expectFocus, expectSceneIntact } = world;
  const expectTiles = (selector, ...names) =>
    expect.poll(() => page.locator(selector).evaluateAll((all) => all.map((tile) => tile.ariaLabel))).toEqual(names);
  await asset('art').dblclick();
  await expectFocus('assets');
  await press('Backspace', 'Mod+Z', 'h', 'Mod+A', 'Mod+C');
  await expectTiles('.asset[aria-selected=true]', 'a.png', 'b.png', 'c.png');
  expect(await clipboard()).toBe('/art/a.png\n/art/b.png\n/art/c.png');

  await asset('a.png').click();
  await press('ArrowRight', 'Mod+D');
  await expectTiles('.asset[aria-selected=true]', 'b2.png');
  await press('Backspace');
  await expectTiles('.asset', 'a.png', 'b.png', 'c.png');
  await asset('a.png').click();
  await press('ArrowRight', 'Delete');
  await expectTiles('.asset', 'a.png', 'c.png');
  await press('Mod+Z');
  await expectTiles('.asset', 'a.png', 'b.png', 'c.png');

  await asset('c.png').click();
  await editor.command('Duplicate');
  await expectTiles('.asset[aria-selected=true]', 'c2.png');
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await page.getByRole('menuitem', { name: /^Cut/ }).click();
  await expectTiles('.asset[data-cut=true]', 'c2.png');
  await page.getByRole('button', { name: 'Project', exact: true }).click();
  await press('Mod+V');
  await expectTiles('.asset[aria-selected=true]', 'c2.png');
  await asset('art').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Duplicate' }).click();
  await asset('art2').dblclick();
  await expectTiles('.asset', 'a.png', 'b.png', 'c.png');
  await expectSceneIntact();
});

test('three pictures dragged to the outline are three objects, or three components, and the keys go with them', async ({
  page,
  world,
}) => {
  const { editor, press, asset, expectFocus } = world;
  await asset('art').dblclick();
  await press('Mod+A');
  await editor.drag(asset('a.png'), await editor.pointIn(page.getByRole('tree'), 0.9));
  await editor.expectSelected('a', 'b', 'c');
  await expectFocus('outline');
  await press('Delete');
  await expect(editor.row('a')).toHaveCount(0);
  await editor.drag(asset('a.png'), editor.row('door'));
  await editor.expectSelected('door#sprite', 'door#sprite2', 'door#sprite3');
});

test('the Timeline edits its chosen key', async ({ page, world }) => {
  const { editor, press, clipboard, expectSceneIntact } = world;
  const expectTimes = (...times) =>
    expect
      .poll(() =>
        page.locator('.timeline-mark').evaluateAll((all) => all.map((mark) => mark.ariaLabel.match(/at (.*) s/)[1])),
      )
      .toEqual(times.map(String));
  await editor.select('door');
  await page.getByRole('button', { name: 'Edit keys in the Timeline' }).click();
  await press(...EDITING_KEYS);
  const lane = await page.locator('[data-track="0"]').boundingBox();
  await page.mouse.dblclick(lane.x + lane.width * 0.8, lane.y + lane.height / 2);
  await expectTimes(0, 0.5, 0.8);
  await press('Delete');
  await expectTimes(0, 0.5);
  await page.getByRole('button', { name: /key at 0.5 s/ }).click();
  await press('Mod+A', 'Mod+C', 'Mod+D');
  await expectTimes(0, 0.5, 0.51);
  expect(JSON.parse(await clipboard()).key.value).toBe(100);
  await press('Backspace', 'Backspace');
  await page.mouse.click(lane.x + lane.width * 0.9, lane.y + lane.height / 2);
  await press('Mod+V');
  await expectTimes(0, 0.5, 0.9);
  await expectSceneIntact('door');
});

test('an atlas edits its chosen animation, or its picked pictures', async ({ page, world }) => {
  const { press, asset, clipboard, saved, expectFocus, expectSceneIntact } = world;
  await asset('art').dblclick();
  await press('Mod+A', 'Mod+C');
  await page.getByRole('button', { name: 'Project', exact: true }).click();
  await asset('hero.atlas.json').dblclick();
  await expectFocus('/hero.atlas.json');
  await press('Mod+V');
  await page.getByRole('button', { name: 'b', exact: true }).click();
  await press('Backspace', 'Mod+A');
  await expect(page.getByText('3 picked')).toBeVisible();
  await page.getByTitle('Pick its frames').click();
  await press('Mod+C', 'Mod+D', 'Mod+D', 'Delete');
  expect(JSON.parse(await clipboard()).animation.name).toBe('walk');
  expect(await saved('/hero.atlas.json')).toMatchObject({
    images: ['/sheet.png', '/art/a.png', '/art/c.png'],
    animations: [{ name: 'walk' }, { name: 'walk2' }],
  });
  await expectSceneIntact();
});

test('a tile set edits its chosen tile, and a palette edits nothing', async ({ page, world }) => {
  const { editor, press, asset, saved, expectSceneIntact } = world;
  await editor.select('level');
  await page.getByLabel('Tiles of ground.tileset.json').click();
  await press(...EDITING_KEYS);
  await asset('ground.tileset.json').dblclick();
  await page.getByLabel('Tiles', { exact: true }).click({ position: { x: 9, y: 9 } });
  await press('Mod+A', 'Mod+D', 'Mod+C', 'Delete', 'ArrowRight', 'Mod+V', 'ArrowRight', 'Mod+V', 'Backspace');
  expect((await saved('/ground.tileset.json')).tiles).toEqual([{ tile: 2, solid: true }]);
  await expectSceneIntact('level');
});

test('a ramp edits its chosen stop', async ({ page, world }) => {
  const { editor, press, clipboard, expectSceneIntact } = world;
  const stops = page.getByRole('button', { name: /^Color stop \d/ });
  await editor.select('fire#fx');
  await page.getByRole('button', { name: 'Add a color stop' }).click();
  const count = await stops.count();
  await press('Mod+A', 'Mod+C', 'Mod+D');
  await expect(stops).toHaveCount(count + 1);
  expect(JSON.parse(await clipboard()).stop).toHaveLength(4);
  await press('Delete', 'Backspace');
  await expect(stops).toHaveCount(count - 1);
  await press('Delete', 'Delete', 'Delete');
  await expect(stops).toHaveCount(1);
  await expectSceneIntact('fire#fx');
});

test('lists edit nothing, and the console copies its lines', async ({ page, world }) => {
  const { editor, press, clipboard, expectFocus, expectSceneIntact } = world;
  await press('F5');
  // The game takes the focus as it starts, and the keys below are meant to begin in the console.
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(0);
  await page.getByRole('tab', { name: 'Console' }).click();
  await expect(page.getByRole('log')).toContainText('two');
  await press('F8');
  for (const [title, id] of [
    ['Problems', 'problems'],
    ['Replays', 'replays'],
    ['Local History', 'localHistory'],
    ['Console', 'console'],
  ]) {
    await editor.command(title);
    await expectFocus(id);
    await press(...EDITING_KEYS, 'Mod+Z');
  }
  await press('Mod+C');
  expect(await clipboard()).toMatch(/one\ntwo$/);
  await page.getByRole('tab', { name: 'Problems' }).click();
  await press('Delete', 'Backspace');
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  for (const name of ['Undo', 'Cut', 'Copy', 'Paste', 'Rename', 'Duplicate', 'Delete', 'Select All'])
    await expect(page.getByRole('menuitem', { name: new RegExp(`^${name}`) })).toBeDisabled();
  await press('Escape');
  await expectSceneIntact();
});

test('the Edit menu acts on the text of a field that has the caret', async ({ page, world }) => {
  const { editor, press, expectSceneIntact } = world;
  await editor.field('Position x').click();
  await press('End', '1', '2', 'Shift+ArrowLeft', 'Shift+ArrowLeft');
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(editor.field('Position x')).toHaveValue('7');
  await expectSceneIntact();
});

test('the game gets the editing keys, and hands over Save, the palette and the play controls', async ({
  page,
  world,
}) => {
  const { editor, press, expectFocus, expectSceneIntact } = world;
  await press('F5');
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(0);
  await page.locator('iframe[title=Game]').click();
  await expectFocus('game');
  await press(...EDITING_KEYS, 'Mod+Z', 'Mod+S');
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
  await press('F6');
  await expect(page.getByRole('status').filter({ hasText: 'Paused' })).toBeVisible();
  await press('F7');
  await editor.command('Save as Test');
  await page.getByRole('dialog').getByRole('textbox').fill('keys');
  await press('Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  const recorded = JSON.stringify((await world.saved('/replays/keys.replay.json')).events);
  expect(recorded).toContain('"Delete"');
  expect(recorded).not.toMatch(/"(F6|F7|KeyS|KeyK)"/);
  await page.locator('[data-tab=game]').click();
  // The key removes the focused frame, so its release must wait until the focus has somewhere to be.
  await page.keyboard.down('F8');
  await expectFocus('/main.scene.json');
  await page.keyboard.up('F8');
  await expectSceneIntact();
});
