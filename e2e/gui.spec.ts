import { expect } from './support/fixtures';
import { BLACK, BLUE, EYE, GREEN, object, paintedPng, RED, test, WHITE } from './support/picture';
import { pixelsOf } from './support/pixels';

const node = (id, position, more, parent?) => ({
  id,
  parent,
  position,
  components: [{ id: 'node', type: 'guiBox', ...more }],
});
const [YELLOW, CYAN] = [
  [255, 255, 0],
  [0, 255, 255],
] as (typeof RED)[];

test('a GUI is anchored, layered, sliced and clipped over the world, and text has its outline and shadow', async ({
  expectPicture,
  page,
}) => {
  const nodes = [
    {
      id: 'gui',
      components: [
        { id: 'settings', type: 'guiSettings', layers: ['front'] },
        { id: 'script', file: '/hud.lua' },
      ],
    },
    node('corner', [10, 170], { size: [10, 10], color: [1, 0, 0], xAnchor: 'left', yAnchor: 'top' }),
    node('front', [30, 140], { size: [10, 10], color: [0, 1, 0], layer: 'front' }),
    node('panel', [30, 140], { size: [60, 40], image: '/panel.png', slice9: [10, 10, 10, 10] }),
    node('ring', [130, 140], {
      type: 'guiPie',
      size: [60, 60],
      innerRadius: 15,
      fillAngle: 270,
      clip: true,
      clipVisible: false,
    }),
    node('fill', [0, 0], { size: [100, 100], color: [0, 0, 1] }, 'ring'),
    node('hole', [20, 0], { size: [8, 40], clip: true, clipInverted: true, clipVisible: false }, 'ring'),
    node('rim', [0, 8], { size: [16, 6], color: [0, 1, 0] }, 'hole'),
    node('sampled', [50, 90], {
      size: [20, 20],
      material: '/a.material.json',
      textures: [{ sampler: 'pattern', image: '/blue.png' }],
    }),
    node('made', [20, 90], { size: [20, 20] }),
    node('text', [90, 40], {
      type: 'guiText',
      text: 'I',
      fontSize: 100,
      outlineWidth: 4,
      outline: [1, 0, 0],
      shadowOffset: [20, 0],
      shadow: [0, 0, 1],
    }),
  ];
  const label = {
    id: 'label',
    type: 'label',
    text: 'II II',
    size: [30, 200],
    lineBreak: true,
    fontSize: 40,
    align: 'left',
    verticalAlign: 'top',
    color: [0, 1, 1],
  };
  await expectPicture(
    [EYE, object('ui', [500, 500], { id: 'hud', file: '/hud.gui.json' }), object('sign', [250, 0], label)],
    {
      '/hud.gui.json': { format: 1, objects: nodes },
      '/hud.lua':
        'function init() gui.new_texture("t", 1, 1, "rgb", "\\255\\255\\0") gui.set_texture(gui.get_node("made"), "t") end',
      '/a.material.json': { fragment: '/a.frag', samplers: [{ name: 'pattern' }] },
      '/a.frag': 'uniform sampler2D pattern; in vec2 uv; out vec4 color; void main() { color = texture(pattern, uv); }',
      '/blue.png': paintedPng(1, 1, () => BLUE),
      '/panel.png': paintedPng(30, 30, (x, y) => (x < 10 && y < 10 ? RED : WHITE)),
    },
    // The design area is doubled, and lies from 140 to 500 across.
    [
      [35, 20, RED],
      [200, 80, GREEN],
      [155, 55, RED],
      [165, 55, WHITE],
      [400, 35, BLUE],
      [400, 80, BLACK],
      [432, 112, BLACK],
      [452, 64, GREEN],
      [440, 64, BLUE],
      [180, 180, YELLOW],
      [240, 180, BLUE],
      [320, 280, WHITE],
      [333, 280, RED],
      [360, 280, BLUE],
    ],
    { designSize: [180, 180] },
  );
  // Two lines of 50, from the top left of a box that runs from 555, 80.
  const letters = (await pixelsOf(page)).find(CYAN);
  expect(letters.x).toBeCloseTo(566, -0.7);
  expect(letters.y).toBeCloseTo(130, -0.7);
});
