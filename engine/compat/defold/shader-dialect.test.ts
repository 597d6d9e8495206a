import { expect, test } from 'vitest';
import { flattenBlocks, fromDefold, isDefoldShader, withUniformInputs } from './shader-dialect';

const lastLine = (source: string) => fromDefold(source, 'fragment').split('\n').at(-1);

test('a shader is read as Defold reads it only under a desktop version, or in the old GLSL', () => {
  const texts = ['#version 140', 'varying vec2 uv;', '#version 300 es', 'in vec2 uv; // varying'];
  expect(texts.map(isDefoldShader)).toEqual([true, true, false, false]);
});

test('the members of a block become uniforms, each on its own line', () => {
  const lines = flattenBlocks('uniform all\n{\n  mat4 a; // one; two\n  uniform vec4 b[2];\n};\nint c;').split('\n');
  expect(lines.map((line) => line.trim())).toEqual(['', '', 'uniform mat4 a;', 'uniform vec4 b[2];', '', 'int c;']);
});

test('only the named inputs become uniforms', () => {
  expect(withUniformInputs('in highp mat4 mtx_world; in vec3 normal;', ['mtx_world'])).toBe(
    'uniform highp mat4 mtx_world; in vec3 normal;',
  );
});

test.each([
  ['float a = b * 2 + 1e-3;', 'float a = b * 2.0 + 1e-3;'],
  ['vec2 a = 3 * uv - 0.25 * max(b, 1);', 'vec2 a = 3.0 * uv - 0.25 * max(b, 1.0);'],
  ['float a = 1 / 2;', 'float a = 1 / 2;'],
  ['int i; float a = float(i * 2);', 'int i; float a = float(i * 2);'],
  ['float a = b[c + 1];', 'float a = b[c + 1];'],
])('%s has its whole numbers made floats only where that is safe', (source, expected) => {
  expect(lastLine(source)).toBe(expected);
});
