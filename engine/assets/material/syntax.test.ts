import { expect, test } from 'vitest';
import { toProblem } from '../../base/problem';
import { createRegistry } from '../../catalog/catalog';
import { SHADERS } from '../../import/defold/built-ins/shaders';
import { checkShaderSyntax } from './syntax';

async function faultOf(source: string, path = '/a.frag') {
  try {
    await checkShaderSyntax(path, source);
    return undefined;
  } catch (error) {
    const { line, message } = toProblem(error, path);
    return `${line}: ${message}`;
  }
}

test.each([
  ['void main() {\n  vec4 a = texture(image, uv)\n  color = a;\n}', '2: A ; is missing'],
  ['void main() {\r\n  float a = 1.\r\n  discard;\r\n}', '2: A ; is missing'],
  ['void main() {\n  discard\n}', '2: A ; is missing'],
  ['void main() {\n  color = vec4(sin(1.0);\n}', '2: This ( is never closed'],
  ['void main() {\n  discard;\n', '1: This { is never closed'],
  ['void main() {}\n}', '2: This } closes nothing'],
  ['void main() {\n  float a = \u22121.0;\n}', '2: GLSL has no character "\u2212"'],
  ['void main() {}\n/* the end', '2: This comment is never closed'],
  ['// main\nvoid mian() {}', '1: It has no main'],
  ['uniform float a\nuniform float b;\nvoid main() {}', '1: A ; is missing'],
  ['void main() {\n  a = mix(b,\n    c, d)\n  e = a;\n}', '3: A ; is missing'],
  ['void main() {\n  a = b * ;\n}', '2: "a = b * ;" is not valid GLSL'],
  ['void main() {\n  a = vec2(1.0 2.0);\n}', '2: "a = vec2(1.0 2.0);" is not valid GLSL'],
  ['#define A \\\n 1\n/*\n*/\n#if A\nint a;\n#else\n?\n#endif\nvoid main() {\n  a = A\n}', '11: A ; is missing'],
  ['#define F(a, b) a + b\nvoid main() {\n  a = F(1,\n    2);\n  a = ;\n}', '5: "a = ;"'],
  ['#include "/a.glsl"\nout vec4 color;\nvoid main() {\n  vec4 a = shade(uv)\n  color = a;\n}', '4: A ; is missing'],
])('%j is refused', async (source, fault) => {
  expect(await faultOf(source)).toContain(fault);
});

test('sound shaders pass, whatever their comments and directives hold', async () => {
  const builtIns = [...createRegistry().builtIns].flatMap(([path, file]) =>
    file.kind === 'text' ? [[path, file.text]] : [],
  );
  const odd = `// "é" ( {
#define tidy(a) \\
  a = clamp(a, 0.0, 1.0);
struct Light { vec4 color; } sun;
layout(location = 0) out vec4 color;
const float[2] weights = float[2](1e-3, 2.);
float half_of(float a) { return a / 2.0; }
void main() {
  for (int i = 0; i < 2; i++) color.x += weights[i];
  if (color.x >= 1.0) discard; else color = color.
    yxzw;
  tidy(color)
}`;
  const branched = 'void main() {\n#ifdef A\n  if (a) {\n#else\n  if (b) {\n#endif\n  }\n}';
  for (const [path, source] of [...builtIns, ...Object.entries(SHADERS), ['/odd.frag', odd], ['/if.frag', branched]])
    expect(await faultOf(source, path), path).toBeUndefined();
});

test.each([
  '#include "/a.glsl"\nuniform PRECISION vec4 a;\nvoid main() {\n  tidy(a)\n  each(i) { a += 1.0; }\n}',
  '#include "/a.glsl"\n#ifdef A\nvoid main() {\n#endif\n#ifdef B\nvoid main() {\n#endif\n}',
  'const int[] a = int[](0,\n#include "/list.glsl"\n);\nvoid main() {}',
  '#version 140\n#line 3 1\n#\n#pragma\nuniform all { uniform mat4 a; };\nvarying lowp vec2 uv;\nvoid main() {}',
  "#ifndef GL_ES\nnot for browsers\n#endif\n#if 0\nit's off\n#endif\nvoid main() {}",
  '#define f -1.\n#define SUB(a,b) a-b\nvoid main() { a = 1.f-f + SUB(1.,-1.); }',
  '#if 0x10\n#else\n#endif\nvoid main() {}',
  '#define SET(a) a = 1;\n#define PUT SET\nvoid main() { PUT(a) }',
  '#define A 1 /*\n*/ + 2\nvoid main() { int buffer = A, shared = a[0].b.length(); switch (buffer) {} }',
])('%j passes', async (source) => {
  expect(await faultOf(source)).toBeUndefined();
});

test('an include may be part of a function or of a list, and is still checked', async () => {
  for (const source of ['', 'a += 1.0;\nif (a > b) discard;', '1.0, 2.0'])
    expect(await faultOf(source, '/a.glsl'), source).toBeUndefined();
  const guarded = '#ifndef A\n#define A\nfloat one() {\n  return 1.0\n}\n#endif';
  expect(await faultOf(guarded, '/a.glsl')).toContain('4: A ; is missing');
});

test('deep nesting and macros that multiply do not hang the check', async () => {
  const nested = (name, depth, inner) => `void main() { a = ${`${name}(`.repeat(depth)}${inner}${')'.repeat(depth)}; }`;
  expect(await faultOf(nested('sin', 60, '1.0'))).toBeUndefined();
  expect(await faultOf(nested('sin', 60, '1.0 +'))).toContain('is not valid GLSL');
  expect(await faultOf(nested('', 4000, '1.0'))).toBeUndefined();
  expect(await faultOf(`#define TWICE(a) a + a\n${nested('TWICE', 60, '1.0')}`)).toBeUndefined();
  const doubling = Array.from({ length: 60 }, (_, i) => `#define M${i + 1} M${i} + M${i}\n`).join('');
  expect(await faultOf(doubling + nested('', 1, 'M60'))).toBeUndefined();
});
