// Takes the README's and the guides' pictures again: DIORAMA_SCREENSHOTS=1 npx playwright test manual-pictures tutorial
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sampleNamed } from '../engine/testing/manual';
import { ROOT } from './support/cli';
import { EditorPage } from './support/editor';
import { expect, type ProjectSource, sceneFiles, test } from './support/fixtures';

const part = (type, values = {}) => ({ id: type, type, ...values });

/** An example with more objects in its main scene. */
function withObjects(example: string, ...objects: object[]): ProjectSource {
  const scene = JSON.parse(readFileSync(join(ROOT, 'examples', example, 'main.scene.json'), 'utf8'));
  return { example, files: { '/main.scene.json': { format: 2, objects: [...scene.objects, ...objects] } } };
}

async function open({ page }: EditorPage, name: string) {
  await page.keyboard.press('ControlOrMeta+P');
  await page.getByRole('combobox').fill(name);
  await page.keyboard.press('Enter');
}

/** Selects it and frames it, and then zooms out by some steps. */
async function show(editor: EditorPage, id: string, stepsOut = 0) {
  await editor.select(id);
  await editor.at(0, 0);
  for (const key of ['f', ...Array(stepsOut).fill('-')]) await editor.page.keyboard.press(key);
}

const press = ({ page }: EditorPage, name: string) => page.getByRole('button', { name }).first().click();

/** A JPEG, unless the name ends in `.png`. */
function picture(name: string, source: ProjectSource, arrange: (editor: EditorPage) => Promise<unknown>) {
  test(name, async ({ page, openEditor }) => {
    await openEditor(source);
    const editor = new EditorPage(page);
    await editor.at(0, 0);
    await arrange(editor);
    await page.mouse.move(900, 20);
    // Pictures decode and views settle with no sign in the page, so it waits for some frames to have been drawn.
    await page.evaluate(async () => {
      for (let i = 0; i < 45; i++) await new Promise(requestAnimationFrame);
    });
    await expect(page.getByRole('progressbar')).toHaveCount(0, { timeout: 30_000 });
    const path = join(ROOT, 'docs/images', name);
    await page.screenshot(name.endsWith('.png') ? { path } : { path: `${path}.jpg`, quality: 85 });
  });
}

const [PLATFORMER, TOP_DOWN, LANTERN, HILLSIDE] = ['pixel-platformer', 'top-down', 'lantern', 'hillside'].map(
  (example) => ({ example }),
);

const ADVENTURE = { example: 'adventure' };

test.describe('in a larger window', () => {
  test.use({ viewport: { width: 1500, height: 900 } });
  picture('editor.png', { example: 'spacewar' }, async (editor) => {
    await editor.page.locator('.asset[data-path="/art/"]').dblclick();
    await editor.clickAt(0, 0);
    await editor.select('pulsar');
  });
});
picture('levels', ADVENTURE, async (editor) => {
  const { keyboard } = editor.page;
  await open(editor, 'village.scene');
  await editor.select('things');
  for (const key of ['Shift+R', '+', '+', 'c']) await keyboard.press(key);
  for (const prefab of ['tree.prefab', 'maple.prefab']) {
    await press(editor, 'Add a prefab');
    await keyboard.type(`${prefab}\n`);
  }
});
const SIGN = part('label', {
  text: 'Take the [color=gold]golden key[/color] [img]/art/key.png[/img]\nand press [input=KeyE] at the [b]gate[/b].',
  markup: true,
  fontSize: 16,
  outline: [0.15, 0.11, 0.2, 1],
  outlineWidth: 1,
});
const SIGN_SCENE = [
  { id: 'picture', components: [part('sprite', { image: '/art/title.png' })] },
  { id: 'hint', position: [0, 48, 0.5], components: [SIGN] },
];
picture('text', { ...ADVENTURE, files: { '/main.scene.json': { format: 2, objects: SIGN_SCENE } } }, async (editor) => {
  await show(editor, 'picture');
  await editor.select('hint#label');
  await editor.page.keyboard.press('q');
});
picture('replays', ADVENTURE, async (editor) => {
  const { page } = editor;
  await editor.command('Replays');
  await page.locator('[data-replay="/replays/gamepad.replay.json"]').getByRole('button', { name: 'Open' }).click();
  const timeline = page.getByRole('slider', { name: 'Timeline' });
  await expect(timeline).toHaveAttribute('aria-valuemax', /\d{3}/);
  await page.getByRole('button', { name: 'Store', exact: true }).click();
  await page.getByRole('list', { name: 'Expectations' }).getByRole('button', { name: /^Step/ }).last().click();
  await expect(page.getByRole('textbox', { name: 'done.camp' })).toBeVisible({ timeout: 30_000 });
});
picture('local-history', ADVENTURE, async (editor) => {
  for (const x of ['8', '24']) {
    await editor.select('camera');
    await editor.type('Position x', `${x}\n`);
    await editor.save();
  }
  await editor.showLastVersion();
  await expect(editor.page.locator('.view-lines').last()).toContainText('position');
});
picture('prefabs', HILLSIDE, (editor) => show(editor, 'upperLedge', 1));
picture('physics', HILLSIDE, (editor) => show(editor, 'ball#body', 3));
picture('cameras', PLATFORMER, async (editor) => {
  await editor.select('camera');
  for (const key of ['+', '+']) await editor.page.keyboard.press(key);
});
picture('tile-maps', PLATFORMER, (editor) => show(editor, 'level#map'));
picture('y-sort', TOP_DOWN, (editor) => show(editor, 'tree3', 2));
picture('particles', { example: 'particles' }, (editor) => show(editor, 'fountain#effect', 1));
picture('sprites', TOP_DOWN, async (editor) => {
  await open(editor, 'hero.atlas');
  await editor.page.locator('.atlas-animation', { hasText: 'walk_down' }).getByText('walk_down').click();
});
picture('characters', PLATFORMER, async (editor) => {
  await open(editor, 'hero.prefab');
  await show(editor, 'hero#controls', 2);
});
picture('state-machines', PLATFORMER, async (editor) => {
  await open(editor, 'hero.prefab');
  await editor.select('hero#animations');
  await press(editor, 'Edit states in the graph');
});
picture('gui', LANTERN, async (editor) => {
  await open(editor, 'hud.gui');
  await editor.select('score');
});
picture('widgets', LANTERN, async (editor) => {
  await open(editor, 'menu.gui');
  await editor.select('play#button');
});
picture('lights', LANTERN, async (editor) => {
  await open(editor, 'cave.scene');
  await show(editor, 'glow1', 3);
});
picture(
  'paths',
  withObjects('hillside', {
    id: 'hill',
    position: [0, 0, 0.5],
    components: [
      part('path'),
      part('pathFill', {
        color: [0.36, 0.22, 0.32, 1],
        edgeWidth: 16,
        edgeColor: [0.25, 0.7, 0.55, 1],
        edgeMaxSlope: 70,
      }),
    ],
  }),
  async (editor) => {
    await editor.page.getByRole('textbox', { name: 'Search the scene' }).fill('hill');
    await show(editor, 'hill', 1);
  },
);
picture(
  'navigation',
  withObjects(
    'top-down',
    { id: 'area', position: [256, 160, 0], components: [part('navigation', { size: [512, 320], previewRadius: 5 })] },
    {
      id: 'enemy',
      position: [330, 165, 0],
      components: [
        part('sprite', { atlas: '/art/hero.atlas.json', tint: [1, 0.4, 0.4, 1] }),
        part('navigationAgent', { target: 'hero', radius: 5, speed: 40, stopDistance: 10 }),
      ],
    },
  ),
  async (editor) => {
    await editor.page.getByRole('textbox', { name: 'Search the scene' }).fill('enemy');
    await editor.select('enemy');
    for (const key of ['+', '+', '+']) await editor.page.keyboard.press(key);
  },
);
const ITEMS = `${sampleNamed('data-tables.csv.0')}bow,Short bow,45,,wood
axe,Battle axe,210,rare,iron|sharp
potion,Potion,15,,drink
lantern,Lantern,a few,,light
`;
picture('data-tables', { ...TOP_DOWN, files: { '/items.table.csv': ITEMS } }, (editor) => open(editor, 'items.table'));
const STRINGS = `${sampleNamed('languages.csv.0')}play,Play,Spielen,A button
settings,Settings,Einstellungen,A button
quit,Quit,Beenden,A button
game_over,Game over,,
`;
picture('languages', { ...TOP_DOWN, files: { '/game.strings.csv': STRINGS } }, (editor) =>
  open(editor, 'game.strings'),
);
picture('export', PLATFORMER, async (editor) => {
  await editor.command('Export');
  await editor.page.getByRole('textbox', { name: 'Export into' }).fill('/games');
});
picture('rewind', { example: 'spacewar' }, async (editor) => {
  const { keyboard } = editor.page;
  await keyboard.press('F5');
  for (const [i, key] of ['Space', 'ArrowUp', 'ArrowLeft', 'Space'].entries()) {
    await expect.poll(() => editor.playSteps()).toBeGreaterThan(60 * (i + 1));
    await keyboard.press(key);
  }
  for (const key of ['F6', 'Shift+F7']) await keyboard.press(key);
  await editor.page.locator('[data-live="/blue"]').click();
  await expect(editor.field('Position x').first()).toBeVisible();
});
picture('animator', LANTERN, async (editor) => {
  await open(editor, 'coin.prefab');
  await editor.select('coin#animator');
  await press(editor, 'Edit keys in the Timeline');
  await press(editor, 'Clip to edit');
  await editor.page.locator('.popup').getByText('taken').click();
  await editor.page.getByRole('button', { name: /key at 0.15 s/ }).click();
  await show(editor, 'coin#animator');
});
picture('tile-sets', PLATFORMER, async (editor) => {
  await open(editor, 'tiles.tileset');
  await editor.page.getByRole('region', { name: 'Tile set' }).getByText('Terrain', { exact: true }).first().click();
});
picture('input', { example: 'spacewar' }, (editor) => open(editor, 'game.bindings'));
picture('sound', LANTERN, async (editor) => {
  await open(editor, 'coin.prefab');
  await show(editor, 'coin#chime');
});
const RIPPLE = {
  '/ripple.frag': sampleNamed('materials.glsl.0'),
  '/ripple.material.json': {
    format: 2,
    fragment: '/ripple.frag',
    dialect: 'standard',
    constants: [{ name: 'strength', value: 0.02 }],
  },
};
picture('materials', { ...PLATFORMER, files: RIPPLE }, async (editor) => {
  await editor.page.locator('.asset[aria-label="ripple.frag"]').dblclick();
  await editor.page.locator('.asset[aria-label="ripple.material.json"]').click();
  await expect(editor.page.getByRole('img', { name: 'Material preview' })).toBeVisible();
  await expect(editor.page.locator('.view-lines')).toContainText('fragColor');
});
picture('effects', HILLSIDE, async (editor) => {
  for (const effect of ['Bloom', 'CRT']) {
    await editor.select('camera');
    await press(editor, 'Add Component');
    await editor.page.keyboard.type(`${effect}\n`);
  }
  await editor.select('camera');
});
const GUARD = {
  ...sceneFiles([
    {
      id: 'guard',
      components: [
        part('sprite', { atlas: '/art/hero.atlas.json', scale: [3, 3, 1] }),
        { id: 'code', file: '/guard.ts' },
      ],
    },
  ]),
  '/guard.ts': sampleNamed('fields.ts.0'),
};
picture('fields', { ...TOP_DOWN, files: GUARD }, (editor) => show(editor, 'guard#code', 3));
const HERO = `import { defineScript, input } from 'diorama';

const armour = 3;

export default defineScript({
  properties: { health: 100 },
  update(self) {
    if (!input.isPressed('key_space')) return;
    const lost = 10 + armour;
    self.health -= lost;
  },
});
`;
picture(
  'debugging',
  { files: { ...sceneFiles([{ id: 'hero', components: [{ id: 'code', file: '/hero.ts' }] }]), '/hero.ts': HERO } },
  async (editor) => {
    const { page } = editor;
    await page.keyboard.press('F5');
    await page.locator('[data-live="/hero"]').click();
    await page.getByTitle('Game', { exact: true }).click();
    await page.keyboard.press('Space');
    await expect(editor.field('Health')).toHaveValue('87');
    await editor.properties.locator('[data-field=health]').getByRole('button', { name: 'Why is this so?' }).click();
    await page.getByRole('menuitem', { name: 'Why Is This So?' }).click();
    await expect(page.locator('[data-variable="Locals.lost"]')).toBeVisible({ timeout: 30_000 });
    await expect(page.locator('.stop-line').first()).toBeVisible();
  },
);
