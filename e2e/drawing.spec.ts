import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './support/cli';
import { expect } from './support/fixtures';
import { BLACK, BLUE, EYE, GREEN, object, paintedPng, RED, sprite, test, WHITE } from './support/picture';
import { pixelsOf } from './support/pixels';

const shader = (uniforms, color) =>
  `${uniforms}\nin vec2 uv;\nout vec4 fragColor;\nvoid main() {\n  fragColor = ${color};\n}`;
const material = (more) => ({ format: 1, ...more });

test('frames of an atlas do not bleed, enlarged or reduced, on one page or several', async ({
  expectPicture,
  page,
}) => {
  const sheets = [{ image: '/s.png', columns: 3, rows: 3 }];
  const cell = (atlas, animation, size) => sprite({ atlas, animation, size: [size, size] });
  await expectPicture(
    [
      EYE,
      object('large', [-150, 0], cell('/a.atlas.json', 's_5', 200)),
      object('small', [0, 0], cell('/a.atlas.json', 's_5', 2)),
      object('paged', [150, 0], cell('/b.atlas.json', 's_5', 100)),
    ],
    {
      '/s.png': paintedPng(63, 63, (x, y) => (x >= 21 && x < 42 && y >= 21 && y < 42 ? GREEN : RED)),
      '/a.atlas.json': { format: 1, sheets },
      '/b.atlas.json': { format: 1, sheets, pageSize: 64 },
    },
    [
      [70, 80, GREEN],
      [319, 179, GREEN],
    ],
  );
  expect((await pixelsOf(page)).find(GREEN, 0).count).toBe(200 * 200 + 2 * 2 + 100 * 100);
});

test('nine-slice corners keep their size, and a rotated, trimmed frame stands upright in its place', ({
  expectPicture,
}) =>
  expectPicture(
    [
      EYE,
      object('panel', [-100, 0], sprite({ image: '/panel.png', size: [200, 100], slice9: [10, 10, 10, 10] })),
      object('cut', [100, 0], sprite({ atlas: '/a.atlas.json' })),
      object('flipped', [200, 0], sprite({ atlas: '/a.atlas.json', flipX: true })),
    ],
    {
      '/panel.png': paintedPng(30, 30, (x, y) => (x < 10 && y < 10 ? RED : x >= 20 && y >= 20 ? BLUE : WHITE)),
      // Turned clockwise, its left half has become its top.
      '/turned.png': paintedPng(10, 20, (_, y) => (y < 10 ? RED : BLUE)),
      '/a.atlas.json': {
        format: 1,
        regions: [{ image: '/turned.png', rotated: true, sourceSize: [60, 40], offset: [40, 0] }],
      },
    },
    [
      [129, 139, RED],
      [140, 135, WHITE],
      [125, 145, WHITE],
      [310, 220, BLUE],
      [300, 225, WHITE],
      [435, 165, RED],
      [445, 165, BLUE],
      [425, 165, BLACK],
      [435, 175, BLACK],
      [505, 165, RED],
      [495, 165, BLUE],
    ],
  ));

test('a shader gets game time, constants, overrides and a repeating sampler', ({ expectPicture }) => {
  const shaded = (name, more = {}) => sprite({ size: [80, 80], material: `/${name}.material.json`, ...more });
  return expectPicture(
    [
      EYE,
      object('ripple', [-200, 0], shaded('ripple')),
      object('plain', [-100, 0], shaded('glow')),
      object('own', [0, 0], shaded('glow', { constants: { glow: [0, 0, 1, 1] } })),
      object('tiled', [100, 0], shaded('tiled')),
    ],
    {
      // The ring grows for half a second, and then stays.
      '/ripple.frag': shader(
        'uniform float time;',
        'vec4(0, step(abs(length(uv - 0.5) - min(time * 0.5, 0.25)), 0.05), 0, 1)',
      ),
      '/glow.frag': shader('uniform vec3 glow;', 'vec4(glow, 1)'),
      '/tiled.frag': shader('uniform sampler2D pattern;', 'texture(pattern, uv * 2.0)'),
      '/halves.png': paintedPng(2, 1, (x) => (x ? BLUE : RED)),
      '/ripple.material.json': material({ fragment: '/ripple.frag' }),
      '/glow.material.json': material({
        fragment: '/glow.frag',
        constants: [{ name: 'glow', type: 'color', value: [1, 0, 0] }],
      }),
      '/tiled.material.json': material({
        fragment: '/tiled.frag',
        samplers: [{ image: '/halves.png', wrap: 'repeat', filter: 'nearest' }],
      }),
    },
    [
      [140, 180, GREEN],
      [120, 180, BLACK],
      [220, 180, RED],
      [320, 180, BLUE],
      [418, 180, BLUE],
      [422, 180, RED],
    ],
  );
});

test("a WebGL 1 shader draws upright in the standard dialect, and flipped as Defold's", ({ expectPicture }) => {
  const shaded = (name) => sprite({ image: '/halves.png', size: [80, 80], material: `/${name}.material.json` });
  return expectPicture(
    [
      EYE,
      object('standard', [-100, 0], shaded('standard')),
      object('detect', [0, 0], shaded('detect')),
      object('defold', [100, 0], shaded('defold')),
    ],
    {
      '/halves.png': paintedPng(8, 8, (_, y) => (y < 4 ? RED : BLUE)),
      '/old.frag': `precision mediump float; uniform sampler2D image; varying vec2 uv;
        void main() { gl_FragColor = texture2D(image, uv); }`,
      '/new.frag': shader('uniform sampler2D image;', 'texture(image, uv)'),
      '/standard.material.json': material({ fragment: '/old.frag', dialect: 'standard' }),
      '/detect.material.json': material({ fragment: '/old.frag' }),
      '/defold.material.json': material({ fragment: '/new.frag', dialect: 'defold' }),
    },
    [
      [220, 160, RED],
      [220, 200, BLUE],
      [320, 160, BLUE],
      [420, 160, BLUE],
    ],
  );
});

test("a label has its project's font, and without one the font that the game carries", async ({
  expectPicture,
  page,
}) => {
  const label = (more) => ({ id: 'label', type: 'label', text: 'I', fontSize: 300, ...more });
  const font = 'node_modules/@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2';
  await expectPicture(
    [
      EYE,
      object('sans', [-150, 0], label({ color: [1, 0, 0] })),
      object('mono', [150, 0], label({ color: [0, 1, 0], font: '/mono.woff2' })),
    ],
    { '/mono.woff2': readFileSync(join(ROOT, font)) },
    [
      [170, 180, RED],
      [470, 180, GREEN],
    ],
  );
  // Only the monospaced I has serifs.
  const pixels = await pixelsOf(page);
  expect(pixels.find(GREEN).count).toBeGreaterThan(pixels.find(RED).count * 1.4);
  expect(await page.evaluate(() => [...document.fonts].map(({ weight }) => weight).sort())).toEqual([
    '100 900',
    'normal',
  ]);
});

test('a render script orders passes, and puts the scene through a post effect', async ({
  expectPicture,
  cli,
  page,
}) => {
  const square = (tint, more = {}) => sprite({ size: [60, 60], tint, ...more });
  const dir = await expectPicture(
    [
      EYE,
      object('front', [0, 100, 5], square([1, 0, 0])),
      object('back', [30, 100, -5], square([0, 1, 0], { material: '/late.material.json' })),
    ],
    {
      '/late.material.json': material({ tags: ['late'] }),
      '/post.material.json': material({ fragment: '/post.frag' }),
      '/post.frag': shader(
        'uniform sampler2D image; uniform float amount;',
        'vec4(mix(texture(image, uv).rgb, 1.0 - texture(image, uv).rgb, amount), 1)',
      ),
      '/main.render.lua': `
        function init(self) self.target = render.render_target() end
        function update(self)
          local width, height = render.get_window_width(), render.get_window_height()
          render.set_render_target(self.target)
          render.set_viewport(0, 0, width, height)
          render.draw_scene()
          render.set_camera("/eye#camera")
          render.draw(render.predicate({ "late" }))
          render.set_render_target(render.RENDER_TARGET_DEFAULT)
          render.enable_texture(0, self.target)
          render.draw_screen("/post.material.json", { constants = { amount = 1 } })
          render.set_viewport(0, 0, width / 4, height / 4)
          render.draw_screen()
          render.disable_texture(0)
        end`,
    },
    [
      [300, 80, [0, 255, 255]],
      [340, 80, [255, 0, 255]],
      [300, 280, WHITE],
      [75, 290, RED],
      [20, 340, BLACK],
    ],
    { renderScript: '/main.render.lua' },
  );
  const { json } = await cli.run('run', dir, '--frames', '20', '--json');
  expect(await page.evaluate(() => window.diorama.run({ frames: 20 }))).toMatchObject({
    hash: json.hash,
    problems: [],
  });
});

test('with no render script, @render: sets the clear colour and the projection, and draws lines', ({ expectPicture }) =>
  expectPicture(
    [object('a', [960, 540], sprite({ size: [20, 20], tint: [1, 0, 0] }), { id: 'script', file: '/a.lua' })],
    {
      '/a.lua': `
        function init()
          msg.post("@render:", "clear_color", { color = vmath.vector4(0, 0, 1, 1) })
          msg.post("@render:", "use_fixed_projection", { zoom = 2 })
        end
        function update()
          local from, to = vmath.vector3(900, 560.25, 0), vmath.vector3(1000, 560.25, 0)
          msg.post("@render:", "draw_line", { start_point = from, end_point = to, color = vmath.vector4(0, 1, 0, 1) })
        end`,
    },
    [
      [339, 180, RED],
      [341, 180, BLUE],
      [320, 139, GREEN],
      [320, 141, BLUE],
    ],
  ));

test('a render script masks by stencil, and swaps the material and its blending', ({ expectPicture }) =>
  expectPicture(
    [
      EYE,
      object('hole', [0, 0], sprite({ size: [40, 40], material: '/mask.material.json' })),
      object('wall', [0, 0], sprite({ size: [200, 200] })),
    ],
    {
      '/mask.material.json': material({ tags: ['mask'] }),
      '/red.material.json': material({ fragment: '/red.frag' }),
      '/red.frag': shader('', 'vec4(1, 0, 0, 1)'),
      '/main.render.lua': `
        function update(self)
          render.set_color_mask(true, true, true, true)
          render.clear({ [graphics.BUFFER_TYPE_COLOR0_BIT] = vmath.vector4(0, 0, 1, 1), [graphics.BUFFER_TYPE_STENCIL_BIT] = 0 })
          render.enable_state(graphics.STATE_STENCIL_TEST)
          render.enable_state(graphics.STATE_CULL_FACE)
          render.set_stencil_func(graphics.COMPARE_FUNC_ALWAYS, 1, 255)
          render.set_stencil_op(graphics.STENCIL_OP_KEEP, graphics.STENCIL_OP_KEEP, graphics.STENCIL_OP_REPLACE)
          render.set_color_mask(false, false, false, false)
          render.draw(render.predicate({ "mask" }))
          render.set_color_mask(true, true, true, true)
          render.set_stencil_func(graphics.COMPARE_FUNC_EQUAL, 1, 255)
          render.set_blend_func(graphics.BLEND_FACTOR_ONE, graphics.BLEND_FACTOR_ONE)
          render.enable_material("red")
          render.draw(render.predicate({ "tile" }))
          render.disable_material()
        end`,
    },
    [
      [320, 180, [255, 0, 255]],
      [360, 180, BLUE],
    ],
    { renderScript: '/main.render.lua', renderMaterials: [{ name: 'red', material: '/red.material.json' }] },
  ));
