import { expect, test } from 'vitest';
import { soundValues } from '../../document/checks/validation';
import { compileProblem } from '../../render/shader-check';
import { startLua } from '../../testing/lua';
import { createProject, MAIN } from '../../testing/projects';
import { materialOf } from './drawing/materials';
import { assembleShader } from './source';

const files = {
  '/a.frag': 'uniform float time; // time\nvoid main() {}',
  '/a.material.json': {
    format: 1,
    fragment: '/a.frag',
    constants: [
      { name: 'strength', value: 2 },
      { name: 'glow', type: 'color', value: [1, 0, 0] },
    ],
  },
};
const sprite = (more = {}) => ({ id: 'sprite', type: 'sprite', material: '/a.material.json', ...more });

test('an include comes once, and the lines after it keep their numbers', () => {
  const texts = {
    '/fx/a.frag': '#version 300 es\n#include "../lib.glsl"\nafter',
    '/lib.glsl': '#include "/lib.glsl"\nlib',
  };
  const { source, files } = assembleShader('/fx/a.frag', (path) => texts[path], 'detect');
  expect(source.split('\n').slice(1)).toEqual(['#line 1 0', '', '#line 1 1', '', 'lib', '#line 3 0', 'after']);
  expect(compileProblem("ERROR: 1:2: 'lib' : syntax error\n\0", files)).toMatchObject({ file: '/lib.glsl', line: 2 });
});

test("the dialect decides whether Defold's conventions apply", () => {
  const old = 'varying vec2 uv;\nvoid main() { gl_FragColor = texture2D(image, uv); }';
  const modern = 'in vec2 uv; out vec4 color;\nvoid main() { color = texture(image, uv); }';
  const flipped = (dialect) =>
    [old, modern].filter((text) => assembleShader('/a.frag', () => text, dialect).source.includes('upright(image'));
  expect(flipped('detect')).toEqual([old]);
  expect(flipped('standard')).toEqual([]);
  expect(flipped('defold')).toEqual([old, modern]);
});

test('the standard dialect respells old keywords, line for line', () => {
  const linesOf = (path, text) =>
    assembleShader(path, () => text, 'standard')
      .source.split('\n')
      .slice(1);
  expect(linesOf('/a.vert', 'attribute vec2 texcoord0;\nvarying vec2 uv;')).toEqual([
    '#line 1 0',
    'in vec2 texcoord0;',
    'out vec2 uv;',
  ]);
  expect(
    linesOf('/a.frag', '#extension GL_EXT_shader_texture_lod : enable\ngl_FragData[0] = texture2DLodEXT(a, b, c);'),
  ).toEqual(['out vec4 oldFragColor;', '#line 1 0', '', 'oldFragColor = textureLod(a, b, c);']);
});

test('a new material has the standard dialect', () => {
  const { project } = createProject([]);
  project.execute([{ op: 'createFile', file: '/new.material.json' }], { document: MAIN });
  expect(soundValues(project, '/new.material.json')).toMatchObject({ dialect: 'standard' });
});

test('scripts get, set, animate and reset constants', async () => {
  const { log, step, problems } = await startLua(
    `function init(self)
      print(go.get("#sprite", "strength"), go.get("#sprite", "glow.w"))
      sprite.set_constant("#sprite", "strength", 4)
      go.animate("#sprite", "glow.y", go.PLAYBACK_ONCE_FORWARD, 0.5, go.EASING_LINEAR, 0.1, 0, function()
        print(go.get("#sprite", "strength"), go.get("#sprite", "glow").y)
        sprite.reset_constant("#sprite", "strength")
        print(go.get("#sprite", "strength"))
      end)
    end`,
    { components: [sprite({ constants: { strength: 3 } })], files },
  );
  step(10);
  expect([log, problems]).toEqual([['3\t1', '4\t0.5', '2'], []]);
});

test('equal overrides share a batch key, and a declared time that is unused animates nothing', async () => {
  const { game } = await startLua('', { components: [sprite()], files });
  const textures = {};
  const [plain, a, b] = [{}, { strength: 5 }, { strength: 5, unknown: 1 }].map((constants) =>
    materialOf(game.bundle, textures, { material: '/a.material.json', constants }),
  );
  expect([a.key === b.key, a.key === plain.key, plain.usesTime]).toEqual([true, false, false]);
  expect(a.uniforms).toEqual({ strength: 5, glow: [1, 0, 0, 1] });
});

test('an override that the material lacks is a warning', () => {
  const { index } = createProject([{ id: 'a', components: [sprite({ constants: { strenght: 1 } })] }], files);
  expect(index.problemsOfFile(MAIN)).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('"strength"?') },
  ]);
});
