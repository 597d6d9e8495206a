import { expect, test } from 'vitest';
import { compactSources } from '../engine/scripting/lua/compact';
import { compactLua } from './without-docs.mjs';

test('compacted Lua keeps its line numbers, and dashes that follow code', () => {
  const source = '-- Says hello.\nif a then\n  -- Why.\n  print("-- hello")\nend\n';
  expect(compactLua(source, 'a.lua')).toBe('\nif a then\n\nprint("-- hello")\nend\n');
});

test.each(['a = [[\n  b]]', '--[==[\nb]==]', 'a = "b\\\n  c"'])(
  'Lua that spans lines is refused by name: %j',
  (source) => {
    expect(() => compactLua(source, 'a.lua')).toThrow('a.lua may have a string or comment of several lines');
  },
);

test('an export and the other builds boot Lua from the same text', () => {
  const source = '-- A.\r\nif a then\n\t-- B.\n  b = 1 -- C.\nend';
  expect(compactSources({ a: compactLua(source, 'a.lua') })).toEqual(compactSources({ a: source }));
});
