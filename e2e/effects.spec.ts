import { expect } from './support/fixtures';
import { BLACK, BLUE, EYE, GREEN, object, paintedPng, RED, sprite, test, WHITE } from './support/picture';
import { pixelsOf } from './support/pixels';

const part = (type, values = {}) => ({ id: type, type, ...values });
const block = (id, position, size, color, more = {}) =>
  object(id, position, sprite({ size, tint: color.map((n) => n / 255), ...more }));
const eyeWith = (...effects) => ({ ...EYE, components: [...EYE.components, ...effects] });

test.describe('shadows', () => {
  const floor = block('floor', [0, 0, -1], [640, 360], WHITE, { material: '/builtins/materials/lit.material.json' });
  const lamp = (shadows, light = {}) =>
    object('lamp', [0, 0, -1], part('light', { range: 2000, intensity: 9, ...light }), part('shadows', shadows));
  const box = { shapes: [{ size: [40, 40] }] };

  test('fall behind tiles, static colliders and occluders, with hard edges', ({ expectPicture }) =>
    expectPicture(
      [
        EYE,
        floor,
        lamp({ depth: 0 }),
        object('wall', [100, 0], part('collisionObject', { bodyType: 'static', ...box })),
        object('tree', [-100, 0], part('occluder', box)),
        object('ghost', [0, -100], part('collisionObject', { bodyType: 'trigger', ...box })),
        object('map', [-20, 80], { id: 'map', file: '/a.tilemap.json' }),
      ],
      {
        '/tile.png': paintedPng(40, 40, () => BLUE),
        '/a.tileset.json': { format: 1, image: '/tile.png', tileSize: [40, 40], tiles: [{ tile: 1, solid: true }] },
        '/a.tilemap.json': { format: 1, tileSets: [{ tileSet: '/a.tileset.json' }], layers: [{ rows: ['0,0: 1'] }] },
      },
      [
        [398, 180, WHITE],
        [402, 180, BLACK],
        // The wall's corner at 80, 20 casts its edge through 240, 60.
        [560, 122, BLACK],
        [560, 118, WHITE],
        [202, 180, WHITE],
        [198, 180, BLACK],
        [320, 20, BLACK],
        [365, 20, WHITE],
        [320, 340, WHITE],
      ],
    ));

  test('have an edge that widens with distance when they are soft, and may be pale', async ({
    expectPicture,
    page,
  }) => {
    const objects = [
      EYE,
      floor,
      lamp({ softness: 8, strength: 0.95 }, { intensity: 1.3 }),
      object('tree', [80, 0], part('occluder', box)),
    ];
    await expectPicture(objects, {}, [[340, 180, WHITE]]);
    const pixels = await pixelsOf(page);
    const column = (x) => Array.from({ length: 180 }, (_, y) => pixels.at(x, y)[0]);
    const edgeWidth = (x) => column(x).filter((red) => red > 30 && red < 200).length;
    expect(edgeWidth(440)).toBeGreaterThan(0);
    expect(edgeWidth(600)).toBeGreaterThan(3 * edgeWidth(440));
    expect(column(600)[179]).toBeCloseTo(12, -0.5);
  });

  test('of a directional light run side by side', ({ expectPicture }) =>
    expectPicture(
      [
        EYE,
        floor,
        lamp({}, { lightType: 'directional', rotation: [90, 0, 90] }),
        object('tree', [400, 0], part('occluder', box)),
      ],
      {},
      [
        [20, 162, BLACK],
        [20, 158, WHITE],
        [620, 198, BLACK],
        [620, 202, WHITE],
      ],
    ));
});

test.describe('screen effects', () => {
  const gui = {
    '/a.gui.json': {
      format: 1,
      objects: [object('box', [40, 40], part('guiBox', { size: [40, 40], color: [1, 0, 0] }))],
    },
  };
  const hud = object('hud', [0, 0], { id: 'gui', file: '/a.gui.json' });
  const settings = { designSize: [640, 360] };
  const GREY = [54, 54, 54];

  test('apply in their order, beneath the GUI unless they include it', async ({ expectPicture }) => {
    const scene = (...effects) => [eyeWith(...effects), block('all', [0, 0], [640, 360], RED), hud];
    const grade = (includesGui) => part('colorGrade', { saturation: 0, includesGui });
    const vignette = part('vignette', { color: [0, 0, 1], intensity: 1, radius: 0.5, softness: 0.1 });
    await expectPicture(
      scene(grade(false), vignette),
      gui,
      [
        [320, 180, GREY],
        [630, 10, BLUE],
        [40, 320, RED],
      ],
      settings,
    );
    await expectPicture(
      scene(grade(true), vignette),
      gui,
      [
        [320, 180, GREY],
        [630, 10, [18, 18, 18]],
        [40, 320, GREY],
      ],
      settings,
    );
  });

  test("a lookup table and a material of one's own work on their camera's half of the screen", ({ expectPicture }) => {
    const half = (id, x, effect) =>
      object(id, [0, 0], part('camera', { orthoSize: 180, viewport: { x, w: 0.5 } }), effect);
    return expectPicture(
      [
        half('left', 0, part('colorGrade', { lookupTable: '/swap.png' })),
        half('right', 0.5, part('screenMaterial', { material: '/a.material.json', constants: { blue: 1 } })),
        block('top', [0, 90], [320, 180], RED),
      ],
      {
        // It swaps red and green.
        '/swap.png': paintedPng(4, 2, (x, y) => [y * 255, (x % 2) * 255, (x >> 1) * 255]),
        '/a.material.json': { format: 1, fragment: '/a.frag', constants: [{ name: 'blue' }] },
        '/a.frag':
          'uniform sampler2D image; uniform float blue; in vec2 uv; out vec4 fragColor; void main() { fragColor = vec4(0, 0, blue * texture(image, uv).r, 1); }',
      },
      [
        [318, 90, GREEN],
        [318, 270, BLACK],
        [322, 90, BLUE],
        [322, 270, BLACK],
      ],
    );
  });

  test('bloom spreads what is bright, and leaves what is not', async ({ expectPicture, page }) => {
    const dim = [128, 128, 128];
    const objects = [
      EYE,
      object('look', [0, 0], part('bloom')),
      block('bright', [-160, 0], [40, 40], GREEN),
      block('dim', [160, 0], [40, 40], dim),
    ];
    await expectPicture(objects, {}, [
      [160, 180, GREEN],
      [480, 180, dim],
      [505, 180, BLACK],
    ]);
    const pixels = await pixelsOf(page);
    const [near, far, above] = [pixels.at(185, 180), pixels.at(200, 180), pixels.at(160, 154)];
    expect(near[1]).toBeGreaterThan(far[1] + 10);
    expect([near[0], far[1] > 0, Math.abs(above[1] - near[1]) < 8]).toEqual([0, true, true]);
  });

  test("a CRT draws a line through each row of pixel art, in the device's pixels", async ({ expectPicture, page }) => {
    const objects = [
      object('tv', [0, 0], part('crt', { mask: 0, fringe: 0, curvature: 0, scanlines: 1 })),
      block('all', [80, 45], [160, 90], RED),
    ];
    await expectPicture(objects, {}, [], { designSize: [160, 90], pixelArt: true });
    const rows = async () => {
      const pixels = await pixelsOf(page);
      return Array.from({ length: 8 }, (_, y) => pixels.at(320, 180 + y)[0] > 128);
    };
    await expect.poll(rows).toEqual([true, true, false, false, true, true, false, false]);
  });
});

test('a trail narrows behind its object, and a flash keeps to the shape of a lit sprite', ({ expectPicture }) =>
  expectPicture(
    [
      EYE,
      object(
        'comet',
        [-200, 100],
        part('trail', { lifetime: 60, width: 40, endWidth: 0, color: [0, 1, 0], endColor: [0, 1, 0] }),
        { id: 'script', file: '/a.lua' },
      ),
      object(
        'foe',
        [0, -100],
        sprite({
          image: '/half.png',
          size: [80, 80],
          flash: [1, 0, 0, 1],
          material: '/builtins/materials/lit.material.json',
        }),
      ),
    ],
    {
      '/a.lua':
        'function update(self) local x = go.get_position().x if x < 200 then go.set(".", "position.x", x + 20) else time.set_scale(0) end end',
      '/half.png': paintedPng(8, 8, (x) => (x < 4 ? BLUE : undefined)),
    },
    [
      [300, 80, GREEN],
      [510, 62, GREEN],
      [510, 56, BLACK],
      [524, 80, BLACK],
      [290, 280, RED],
      [350, 280, BLACK],
    ],
  ));
