import { expect, test } from 'vitest';
import { withFloatLiterals } from './whole-numbers';

test('a whole number among floats becomes one', () => {
  expect(withFloatLiterals('float a = b.g * 2 + c[1] * 1e-3; if (a > 0) { v2 = vec2(1, .5); }')).toBe(
    'float a = b.g * 2.0 + c[1] * 1e-3; if (a > 0.0) { v2 = vec2(1.0, .5); }',
  );
});

test.each([
  'for (int i = 0, j = 2; i < 4; i += 1) { j = 3; }',
  '#define COUNT 4\nfloat a[COUNT + 1]; bool b = COUNT > 2;',
  'int pick(int n) { return 1; } float a = float(pick(2));',
  'vec2 size = vec2(textureSize(image, 0)); bool first = gl_VertexID == 0;',
  'uniform ivec2 mode; void main() { switch (mode.x) { case 1: break; } }',
])('%s stays as it is', (source) => expect(withFloatLiterals(source)).toBe(source));
