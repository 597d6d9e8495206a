import { EditorPage } from './support/editor';
import { expect, sceneFiles } from './support/fixtures';
import { BLACK, EYE, GREEN, object, paintedPng, RED, sprite, test, WHITE } from './support/picture';
import { isNear, pixelsOf } from './support/pixels';

const material = '/builtins/materials/lit.material.json';
const FACES = ['right', 'left', 'top', 'bottom', 'front', 'back'];
const light = (more) => ({ id: 'light', type: 'light', ...more });

const DEFOLD_VERTEX = `#version 140
in highp vec4 position;
in mediump vec2 texcoord0;
out highp vec4 var_position;
out mediump vec2 var_texcoord0;
out highp mat4 var_view;
uniform vs_uniforms { highp mat4 view_proj; uniform highp mat4 mtx_view; };
void main() {
  var_position = mtx_view * position; var_texcoord0 = texcoord0; var_view = mtx_view;
  gl_Position = view_proj * position;
}`;
const DEFOLD_FRAGMENT = `#version 140
in highp vec4 var_position;
in mediump vec2 var_texcoord0;
in highp mat4 var_view;
out vec4 result;
uniform mediump sampler2D texture_sampler;
#define MAX_LIGHT_COUNT 4
#include "/builtins/materials/lighting.glsl"
void main() {
  vec3 picture = texture(texture_sampler, var_texcoord0).rgb;
  result = vec4(picture.rg, var_texcoord0.y > 0.5 ? ambient_light().b + diffuse_lambert(vec3(0, 0, 1), var_position.xyz).b : 0.0, 1.0);
}`;

test('each kind of light reaches the lit material, its normal map, and a shader in the manner of Defold', async ({
  expectPicture,
  page,
}) => {
  const bumpy = (more) =>
    sprite({ material, size: [40, 40], textures: [{ sampler: 'normal_map', image: '/right.png' }], ...more });
  await expectPicture(
    [
      EYE,
      object('wall', [0, 60, -1], sprite({ material, size: [640, 240] })),
      object('ambient', [0, 0], light({ lightType: 'ambient', color: [0, 0, 1], intensity: 0.2 })),
      object('point', [-200, 60, -1], light({ color: [1, 0, 0], range: 100 })),
      object(
        'spot',
        [100, 60, -1],
        light({ lightType: 'spot', color: [1, 0, 0], intensity: 50, range: 110, rotation: [90, 0, -90] }),
      ),
      // It shines to the left, along the screen.
      object(
        'sun',
        [0, 0],
        light({ lightType: 'directional', color: [0, 1, 0], intensity: 0.4, rotation: [90, 0, 90] }),
      ),
      object('toward', [-100, -120], bumpy({})),
      object('away', [-40, -120], bumpy({ flipX: true })),
      object(
        'framed',
        [-160, -120],
        bumpy({
          atlas: '/a.atlas.json',
          animation: 'f_2',
          textures: [{ sampler: 'normal_map', image: '/n.atlas.json' }],
        }),
      ),
      object('sky', [180, -120], sprite({ size: [40, 40], material: '/sky.material.json' })),
      object('plain', [20, -120], sprite({ size: [40, 40], tint: [1, 0, 0] })),
      object('defold', [100, -120], sprite({ image: '/halves.png', material: '/d.material.json' })),
    ],
    {
      '/right.png': paintedPng(4, 4, () => [255, 128, 128]),
      '/halves.png': paintedPng(40, 40, (_, y) => (y < 20 ? RED : GREEN)),
      '/white.png': paintedPng(16, 8, () => WHITE),
      '/slopes.png': paintedPng(16, 8, (x) => [x < 8 ? 0 : 255, 128, 128]),
      '/a.atlas.json': { format: 1, sheets: [{ image: '/white.png', name: 'f', columns: 2 }] },
      '/n.atlas.json': { format: 1, sheets: [{ image: '/slopes.png', name: 'f', columns: 2 }] },
      '/sky.frag': 'uniform samplerCube sky; out vec4 result; void main() { result = texture(sky, vec3(0, 1, 0)); }',
      '/sky.cubemap.json': {
        format: 1,
        ...Object.fromEntries(FACES.map((face) => [face, face === 'top' ? '/white.png' : '/right.png'])),
      },
      '/sky.material.json': {
        format: 1,
        fragment: '/sky.frag',
        samplers: [{ name: 'sky', image: '/sky.cubemap.json' }],
      },
      '/d.vp': DEFOLD_VERTEX,
      '/d.fp': DEFOLD_FRAGMENT,
      '/d.material.json': {
        format: 1,
        vertex: '/d.vp',
        fragment: '/d.fp',
        engineConstants: [{ name: 'view_proj' }, { name: 'mtx_view', value: 'view' }],
      },
    },
    [
      [320, 120, [0, 102, 51]],
      [470, 120, [255, 102, 51]],
      [450, 70, [0, 102, 51]],
      [220, 300, [0, 102, 51]],
      [280, 300, [0, 0, 51]],
      [160, 300, [0, 102, 51]],
      [500, 300, WHITE],
      [340, 300, RED],
      [420, 290, [255, 0, 51]],
      [420, 310, GREEN],
      [10, 350, BLACK],
    ],
  );
  // Half way out, a quarter of the light is left.
  expect(isNear((await pixelsOf(page)).at(170, 120), [64, 102, 51], 3)).toBe(true);
});

test("a path's fill and line take a material, and are lit and shaded as a sprite is", async ({ expectPicture }) => {
  const path = (...positions) => ({ id: 'path', type: 'path', points: positions.map((position) => ({ position })) });
  const box = (w, h) => path([-w, -h], [w, -h], [w, h], [-w, h]);
  const solid = { id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [{ type: 'pathFill' }] };
  await expectPicture(
    [
      EYE,
      object('lake', [0, 0], box(300, 60), { id: 'fill', type: 'pathFill', material, image: '/white.png' }),
      object('rope', [0, 120], path([-300, 0], [300, 0]), { id: 'line', type: 'pathLine', material, width: 20 }),
      object('plain', [0, -120], box(300, 20), { id: 'fill', type: 'pathFill' }),
      object('rock', [0, 0], box(10, 30), solid),
      object('lamp', [-200, 0, 50], light({ color: [1, 0, 0], intensity: 100, range: 2000 }), {
        id: 'shadows',
        type: 'shadows',
      }),
    ],
    { '/white.png': paintedPng(4, 4, () => WHITE) },
    [
      [200, 180, RED],
      [450, 180, BLACK],
      [200, 60, RED],
      [200, 300, WHITE],
    ],
  );
});

test.describe('in the editor', () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test('a light in an instance is offered shadows and the lit material, and the dark can be turned off', async ({
    page,
    openEditor,
  }) => {
    const lit = sprite({ size: [4, 4], material: '/builtins/materials/lit.material.json' });
    const lamp = object('lamp', [0, 900], lit, { id: 'light', type: 'light', range: 10 });
    const project = await openEditor({
      files: {
        ...sceneFiles([
          object('wall', [0, 0], sprite({ size: [900, 900], tint: [0, 1, 0] })),
          { id: 'post', prefab: '/post.prefab.json' },
        ]),
        '/post.prefab.json': { format: 1, objects: [lamp] },
      },
    });
    const editor = new EditorPage(page);
    const greens = async () => (await pixelsOf(editor.viewport)).find(GREEN)?.count ?? 0;
    await editor.select('post');
    await page.keyboard.press('ArrowRight');
    await editor.select('post/lamp');
    await page.getByRole('button', { name: 'Cast shadows' }).click();
    await page.getByRole('button', { name: 'Use it on 1 component' }).click();
    expect(Object.keys((await editor.saved(project)).post.overrides)).toEqual(['lamp#shadows']);
    await expect.poll(greens).toBeLessThan(100);
    await editor.command('Show Lighting');
    await expect.poll(greens).toBeGreaterThan(5000);
  });
});
