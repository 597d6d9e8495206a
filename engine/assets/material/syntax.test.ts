import { expect, test } from 'vitest';
import { toProblem } from '../../base/problem';
import { createRegistry } from '../../catalog/catalog';
import { SHADERS } from '../../import/defold/built-ins/shaders';
import { checkShaderSyntax } from './syntax';

function faultOf(source: string, path = '/a.frag') {
  try {
    checkShaderSyntax(path, source);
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
])('%j is refused', (source, fault) => {
  expect(faultOf(source)).toContain(fault);
});

test('sound shaders pass, whatever their comments and directives hold', () => {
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
    expect(faultOf(source, path), path).toBeUndefined();
});
