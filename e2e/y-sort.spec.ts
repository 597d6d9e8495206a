import { EditorPage } from './support/editor';
import { expect, sceneFiles } from './support/fixtures';
import { BLUE, EYE, GREEN, object, paintedPng, RED, sprite, test, WHITE } from './support/picture';
import { pixelsOf } from './support/pixels';

const WORLD = object('world', [0, 0], { id: 'sort', type: 'ySort' });
const box = (id, position, color, ...more) => ({
  ...object(id, position, sprite({ size: [60, 60], tint: color.map((part) => part / 255) }), ...more),
  parent: 'world',
});

test('sprites are sorted among the rows of a tile map, over its floor and behind a crown', ({ expectPicture }) => {
  const tiles = [{ tile: 3, sortOffset: -40 }];
  const layers = [
    { id: 'props', rows: ['0,1: 2 . . 3', '0,0: . . . 2'] },
    { id: 'floor', isFloor: true, rows: ['0,-1: 1 1 1 1', '0,0: 1 1 1 1'] },
  ];
  return expectPicture(
    [
      EYE,
      WORLD,
      box('front', [10, 30], RED),
      box('behind', [30, 90], RED),
      box('underCrown', [140, 45], RED),
      { ...object('map', [0, 0], { id: 'map', file: '/a.tilemap.json' }), parent: 'world' },
    ],
    {
      '/tiles.png': paintedPng(120, 40, (x) => [BLUE, GREEN, WHITE][Math.floor(x / 40)]),
      '/a.tileset.json': { format: 1, image: '/tiles.png', tileSize: [40, 40], tiles },
      '/a.tilemap.json': { format: 1, tileSets: [{ tileSet: '/a.tileset.json' }], layers },
    },
    [
      [340, 175, RED],
      [340, 130, RED],
      [340, 110, GREEN],
      [340, 90, RED],
      [460, 120, WHITE],
      [460, 150, GREEN],
      [435, 150, RED],
      [400, 200, BLUE],
    ],
  );
});

test('the viewport draws and picks in the same order, and a sort point is dragged by its handle', async ({
  openEditor,
  page,
}) => {
  const point = { id: 'point', type: 'sortPoint' };
  const project = await openEditor({
    files: sceneFiles([WORLD, box('low', [0, 0], RED), box('high', [40, 20], GREEN, point)]),
  });
  const editor = new EditorPage(page);
  const shared = await editor.at(16, -4);
  const shown = async () => (await pixelsOf(page)).at(shared.x, shared.y).map((part) => Math.round(part / 255) * 255);
  await expect.poll(shown).toEqual(RED);
  await editor.clickAt(16, -4);
  await editor.expectSelected('low');

  await editor.select('high');
  const origin = await editor.at(40, 20);
  await editor.drag({ x: origin.x - 44, y: origin.y }, { x: origin.x - 44, y: (await editor.at(0, -10)).y });
  expect((await editor.saved(project)).high.components[1].offset).toBe(-30);
  await expect.poll(shown).toEqual(GREEN);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect.poll(shown).toEqual(RED);
});
