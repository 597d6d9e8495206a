import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findDefinitions } from './lua-definitions';
import { outlineOf } from './lua-outline';

/** `|` marks the caret in `/a.lua`, and `^` each place that it should lead to. */
function follow(source, others = {}) {
  const marked: Record<string, string> = { '/a.lua': source, ...others };
  const plain = (path) => marked[path].replace(/[|^]/g, '');
  const files = {
    outline: (path) => (path in marked ? outlineOf(plain(path)) : undefined),
    mentioning: (word) => Object.keys(marked).filter((path) => plain(path).includes(word)),
  };
  const { found } = findDefinitions(files, '/a.lua', source.replace('^', '').indexOf('|'));
  const expected = Object.entries(marked).flatMap(([file, text]) =>
    text.includes('^') ? { file, start: text.replace('|', '').indexOf('^') } : [],
  );
  return { found: found.map(({ file, token }) => ({ file, start: token?.start ?? 0 })), expected };
}

it.each([
  ['local ^x = 1 print(|x)'],
  ['local x = 1 do local ^x = 2 print(|x) end'],
  ['local ^x = 1 do local x = 2 end print(|x)'],
  ['local ^x = 1 local x = |x + 1'],
  ['local ^x <const> = 1 if a then local x elseif |x then end'],
  ['local ^x = 1 if a then local x else print(|x) end'],
  ['local function f(a, ^b, ...) return |b end'],
  ['local function ^f() return |f() end'],
  ['local ^f = 1 local f = function() return |f end'],
  ['local ^i for i = 1, |i do end'],
  ['for k, ^v in pairs(t) do print(|v) end'],
  ['local ^v for k, v in pairs(t) do end print(|v)'],
  ['local x repeat local ^x = 1 until |x'],
  ['local ^x repeat local x = 1 until x print(|x)'],
  ['local ^x = 1 local t = { x = 2 } print(|x) -- local x'],
  ['local t = { a = { ^b = 1 } } print(t.a.|b)'],
  ['function init(self) self.^speed = 1 end function update(self) print(self.|speed) end'],
  ['local M = {} function M:^go() end function M:run() self:|go() end'],
  ['function update() |helper() end function ^helper() end'],
  ['if a == 1 then print(|a) end'],
  ['local x = 1 print(f().|x)'],
  ['node = node.next print(node.|value)'],
  ['print(|SCORE)', { '/b.lua': '^SCORE = 0', '/c.lua': 'local SCORE = 1', '/d.lua': 'function ^SCORE() end' }],
  ['Game.|start()', { '/b.lua': 'Game = {} function Game.^start() end' }],
  ['local u = require "lib.|util"', { '/lib/util.lua': '^return {}' }],
  ['local u = require("lib.util") u.|clamp(1)', { '/lib/util.lua': 'local M = {} function M.^clamp() end return M' }],
  ['local u = require "u" u.|f()', { '/u.lua': 'local function ^f() end return { f = f }' }],
  ['local f = require("u").f |f()', { '/u.lua': 'return { ^f = function() end }' }],
  ['require("u").|f()', { '/u.lua': 'return require "v"', '/v.lua': 'local V = {} V.^f = 1 return V' }],
  ['local u = require "u" u.|f()', { '/u.lua': 'return require "u"' }],
  ['local ^x = 1 function unfinished() if |x'],
])('finds the definition in: %s', (source, others?) => {
  const { found, expected } = follow(source, others);
  expect(found).toEqual(expected);
});

it('reads any run of tokens, and leads only to names', () => {
  const words = 'local function for in do end repeat until if then else return a b self require "u" . : , = ( ) { } <';
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 40 }), (tokens) => {
      const outline = outlineOf(tokens.join(' '));
      const files = { outline: () => outline, mentioning: () => ['/a.lua', '/b.lua'] };
      for (const { token } of outline.uses)
        for (const each of findDefinitions(files, '/a.lua', token.start).found)
          expect(each.token?.kind).not.toBe('symbol');
    }),
    { seed: 20 },
  );
});
