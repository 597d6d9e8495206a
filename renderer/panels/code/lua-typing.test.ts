import { expect, test } from 'vitest';
import { LUA_INDENTATION, takesKnownName } from './lua-typing';

test.each([
  ['if a then', true],
  ['elseif a == "end" then -- until the end', true],
  ['for i = 1, 3 do', true],
  ['timer.delay(1, false, function(self)', true],
  ['local t = {', true],
  ['if a then return end', false],
  ['print("then")', false],
  ['x = 1 -- what to do', false],
  ['undo = done', false],
])('after %j the next line is indented: %s', (line, indents) => {
  expect(LUA_INDENTATION.increaseIndentPattern.test(line)).toBe(indents);
});

test.each([
  ['x = ', true],
  ['local a = go.', true],
  ['print("--", ', true],
  ['function ', true],
  ['local ', false],
  ['local a, ', false],
  ['for _, ', false],
  ['function move(self, ', false],
  ['x = 1 -- See go.', false],
  ['print("go.', false],
  ['x = 1.', false],
])('after %j names are suggested: %s', (before, suggests) => {
  expect(takesKnownName(before)).toBe(suggests);
});
