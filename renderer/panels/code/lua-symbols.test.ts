import { expect, test } from 'vitest';
import { openCall } from './lua-symbols';

test.each([
  ['go.animate(".", "a,b(", ', { name: 'go.animate', argument: 2 }],
  ['msg.post(msg.url("a", "b"), "hit", { x = 1, ', { name: 'msg.post', argument: 2 }],
  ['go.set_position(vmath.vector3(1, (2 + ', { name: 'vmath.vector3', argument: 1 }],
  ['print(1) -- go.delete(', undefined],
])('the open call of %s', (code, expected) => {
  expect(openCall(code)).toEqual(expected);
});
