import { describe, expect, test } from 'vitest';
import { debugged, HURT_GAME, heroWith } from '../../testing/debugged';
import { DEFOLD_RULES, expectedLines, printed, type Row, rowRunner, scripted, startLua } from '../../testing/lua';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';

const lua = String.raw;

/** Defold runs Lua 5.1 in a browser and LuaJIT elsewhere. Where the two disagree, a row has the more lenient result. */
// biome-ignore format: one row a line
const SAME: Record<string, Row[]> = {
  syntax: [
    ['goto is a name', 'local t = { goto = 1 } function t:goto2() end local goto = 2 return t.goto, goto', '1 2'],
    ['goto is a statement beside a label', 'local n = 0 for i = 1, 3 do if i == 2 then goto next end n = n + i ::next:: end return n', '4'],
    ['an unknown escape is its character', lua`return "a\.b\-\/", '\\.', "\65\t" == "A\9"`, lua`a.b-/ \. true`],
    ['escapes of LuaJIT', lua`return "\x41\z   b\u{43}"`, 'AbC'],
    ['a long string has no escapes', lua`return [[a\.1]]`, lua`a\.1`],
    ['a name may have any letters', 'local größe1, ж2 = 3, 4 return größe1 + ж2', '7'],
    ['a loop variable can be assigned', 'local s = "" for i = 1, 3 do i = i * 2 s = s .. i end return s', '246'],
    ['a loop takes a fraction as its limit', 'local n = 0 for i = 1, 2.5 do n = i end return n', '2'],
    ['a loop takes a numeral as its limit', 'local n = 0 for i = 1, "3" do n = i end return n', '3'],
    ['a loop takes a numeral as its start', 'local n = 0 for i = "2", 3 do n = n + i end return n', '5'],
    ['numerals', 'return 0x10, 1e2, .5, 3., 0xA.8p1', '16 100 0.5 3 21'],
    ['arg is no local, as in LuaJIT', 'return (function(...) return arg == _G.arg end)(1)', 'true'],
    ['the version', 'return _VERSION, utf8', 'Lua 5.1 nil'],
  ],
  numbers: [
    ['a whole float has no point', 'return 10 / 2, 2 ^ 4 .. "", 3.0', '5 16 3'],
    ['fourteen digits', 'return 1 / 3, 1e15, 100000000000000000, 2 ^ 53', '0.33333333333333 1e+15 1e+17 9.007199254741e+15'],
    ['a product does not wrap', 'local n = 1 for i = 1, 25 do n = n * i end return n', '1.5511210043331e+25'],
    ['a generator loses the same bits', 'local s = 12345 for _ = 1, 9 do s = (s * 1103515245 + 12345) % 2147483648 end return s', '1518859008'],
    ['a remainder of 0 is NaN', 'local zero = 0 for i = 1, 1 do return i % zero ~= i % zero, i % #{} ~= i % #{} end', 'true true'],
    ['a division by 0 is infinite', 'return 1 / 0, -1 / 0', 'inf -inf'],
    ['a remainder has the sign of the divisor', 'return -5 % 3, 5 % -3, 5.5 % 2, 2 * 4 % #"abc"', '1 -1 1.5 2'],
    ['a numeral is a number in arithmetic', 'return "10" + 1, "0x10" * 1, -"2", 1 .. 2', '11 16 -2 12'],
    ['a numeral is no number in a comparison', 'return 1 < "2"', 'error'],
    ['a float is the same key', 'local t = { "a" } t[4 / 2] = "b" return #t, t[2], t[1.0]', '2 b a'],
  ],
  base: [
    ['assert', 'return select(2, pcall(assert, false)), select(2, pcall(assert, nil, "why")), assert(1, 2)', 'assertion failed! why 1 2'],
    ['error has levels', 'local function f(l) error("x", l) end return select(2, pcall(f, 1)), select(2, pcall(f, 0))', 'row:1: x x'],
    ['error takes any value', 'return select(2, pcall(error, { n = 1 })).n', '1'],
    ['xpcall', 'return xpcall(function(a) error(a, 0) end, function(e) return e .. "!" end, "x")', 'false x!'],
    ['collectgarbage', 'return type(collectgarbage("count")), collectgarbage(), type(collectgarbage("setpause", 200)), type(gcinfo())', 'number 0 number number'],
    ['ipairs passes by __index', 'local n = 0 for _ in ipairs(setmetatable({ 1 }, { __index = function() return 0 end })) do n = n + 1 end return n', '1'],
    ['ipairs wants a table', 'return ipairs("abc")', 'error'],
    ['next and pairs', 'return next({}), pairs({}) ~= nil, next({ 5 })', 'nil true 1 5'],
    ['raw access', 'local t = rawset({}, 1, 2) return rawget(t, 1), rawequal(t, t)', '2 true'],
    ['select', 'return select("#", nil, nil), (select(1.5, "a", "b")), select(-1, "a", "b")', '2 a b'],
    ['tonumber', 'return tonumber(" 5 "), tonumber("1e1"), tonumber(""), tonumber("5x"), tonumber(nil), tonumber({})', '5 10 nil nil nil nil'],
    ['tonumber with a base', 'return tonumber(11, 2), tonumber("0xff", 16), tonumber("1.5", 10), tonumber("z", 36), tonumber("8", 8)', '3 255 1.5 35 nil'],
    ['tonumber of infinity', 'return tonumber("inf"), tonumber("-inf"), tonumber("nan") ~= tonumber("nan")', 'inf -inf true'],
    ['tostring', 'return tostring(nil), tostring(setmetatable({}, { __tostring = function() return "t" end }))', 'nil t'],
    ['unpack', 'return unpack({ 1, 2, 3 }, 1.5, 2.5)', '1 2'],
    ['loadstring', 'return loadstring("return 1 + ...")(2), (loadstring("+"))', '3 nil'],
    ['load', 'local parts = { "return ", "4" } return load(function() return table.remove(parts, 1) end)()', '4'],
    ['setfenv of a function', 'local function f() return x end return setfenv(f, { x = 1 })(), getfenv(f).x, x', '1 1 nil'],
    ['setfenv of a level', 'local function f() setfenv(1, { x = 2 }) return (function() return x end)() end return f(), x', '2 nil'],
    ['setfenv of a function with no globals', 'local f, e = function() end, {} setfenv(f, e) return getfenv(f) == e', 'true'],
    ['getfenv', 'return getfenv(0) == _G, getfenv() == _G, getfenv(print) == _G', 'true true true'],
    ['newproxy', 'local p = newproxy(true) getmetatable(p).__index = { a = 1 } getmetatable(p).__len = function() return 3 end return type(p), p.a, #p, newproxy(p).a', 'userdata 1 3 1'],
    ['a table has no finalizer', 'local m = { __gc = function() ran = true end } setmetatable({}, m) collectgarbage() return ran, m.__gc ~= nil', 'nil true'],
    ['<= falls back on __lt', 'local m = { __lt = function(a, b) return a[1] < b[1] end } local a, b = setmetatable({ 1 }, m), setmetatable({ 2 }, m) return a <= b, a >= b', 'true false'],
    ['__metatable', 'local t = setmetatable({}, { __metatable = 1 }) return getmetatable(t), (pcall(setmetatable, t, {}))', '1 false'],
  ],
  coroutine: [
    ['running is nil outside one', 'return coroutine.running()', 'nil'],
    ['running is one value inside', 'return coroutine.wrap(function() return select("#", coroutine.running()), type(coroutine.running()) end)()', '1 thread'],
    ['status', 'local c = coroutine.create(function() coroutine.yield() end) coroutine.resume(c) local s = coroutine.status(c) coroutine.resume(c) return s, coroutine.resume(c)', 'suspended false cannot resume dead coroutine'],
    ['a yield crosses pcall', 'return coroutine.wrap(function() pcall(coroutine.yield, 1) end)()', '1'],
  ],
  string: [
    ['sub cuts fractions', 'return ("abcde"):sub(1, 5 / 2), ("abcde"):sub(-2.5), ("abc"):sub("2"), ("abc"):sub(2, 1e9)', 'ab de bc bc'],
    ['sub wants a start', 'return ("abc"):sub()', 'error'],
    ['byte and char', 'return string.char(65.7, "66"), string.char(67.2), string.char() == "", ("abc"):byte(1.5, 2.5)', 'AB C true 97 98'],
    ['rep', 'return ("ab"):rep(2.9), ("x"):rep(-1) == ""', 'abab true'],
    ['len, case and reverse take numbers', 'return string.len(100), string.upper("a"), string.lower("A"), string.reverse(12)', '3 A a 21'],
    ['find', 'return ("a.b"):find(".", 1.5, true), ("abc"):find("", 10)', '2 4 3'],
    ['match', 'return ("k=v"):match("(%w)=(%w)", 1.2)', 'k v'],
    ['classes', lua`return ("a\0b"):find("%z"), ("f(a(b))"):match("%b()"), ("a b"):match("%f[%w]b")`, '2 (a(b)) b'],
    ['gmatch finds an empty match after another', 'local s = "" for w in ("a,,b"):gmatch("[^,]*") do s = s .. "<" .. w .. ">" end return s', '<a><><><b><>'],
    ['gmatch with captures', 'local s = "" for a, b in string.gfind("a1b", "(%a?)(%d?)") do s = s .. a .. "-" .. b .. ";" end return s', 'a-1;b-;-;'],
    ['gsub finds an empty match after another', 'return ("ab c"):gsub("%w*", "<%0>")', '<ab><> <c><> 4'],
    ['gsub of empty matches, with a limit', 'return ("abc"):gsub("", "-", 2)', '-a-bc 2'],
    ['gsub of empty matches, by table and function', 'return ("a b"):gsub("(%a?)", { a = 1 }), (("a b"):gsub("%a?", string.upper))', '1 b A B'],
    ['gsub takes a needless escape', 'return ("a b"):gsub(" ", "%-"), (("a"):gsub("a", "%%%1%."))', 'a-b %a.'],
    ['gsub with an anchor', 'return ("  a "):gsub("^%s*", "")', 'a  1'],
    ['gsub refuses a capture that it lacks', 'return ("a"):gsub("a", "%2")', 'error'],
    ['format cuts fractions', 'return ("%d %i %x %c %03d %u"):format(1.9, -1.9, 255.5, 65.5, "7.5", 3.2)', '1 -1 ff A 007 3'],
    ['format ignores needless flags', 'return ("%02s|%+x|%#d|%-3s|"):format("a", 10, 1, "b")', ' a|a|1|b  |'],
    ['format of floats', 'return ("%5.2f %g %e %.0f%%"):format(1, 1e20, 10, "2")', ' 1.00 1e+20 1.000000e+01 2%'],
    ['format of any value', 'return ("%s %s %s %q %q"):format(nil, true, 2, 1, "a")', 'nil true 2 "1" "a"'],
    ['format wants its values', 'return ("%d"):format()', 'error'],
    ['a method that a game adds', 'function string.twice(s) return s .. s end return ("a"):twice()', 'aa'],
  ],
  table: [
    ['insert beyond the end', 'local t = {} table.insert(t, 3, "c") table.insert(t, 1.5, "a") return t[1], t[2], t[3]', 'a nil c'],
    ['insert at 0', 'local t = { "a" } table.insert(t, 0, "z") return t[0], t[1], t[2]', 'z nil a'],
    ['insert of nil', 'local t = { 1 } table.insert(t, nil) return #t', '1'],
    ['insert counts its arguments', 'table.insert({}, 1, 2, 3)', 'error'],
    ['insert and remove pass by metamethods', 'local t = setmetatable({}, { __newindex = error, __index = error }) table.insert(t, 1) table.insert(t, 1, 2) return table.remove(t, 1), #t', '2 1'],
    ['remove out of range', 'local t = { 1, 2 } return select("#", table.remove(t, 5)), select("#", table.remove(t, 0)), select("#", table.remove({})), #t', '0 0 0 2'],
    ['remove', 'local t = { 1, 2, 3 } return table.remove(t, 1.5), table.remove(t, nil), #t', '1 3 1'],
    ['concat', 'return table.concat({ 1, 2.5, "c" }, "-", 1.5, 3.5), table.concat({})', '1-2.5-c '],
    ['sort', 'local t = { 3, 1, 2 } table.sort(t) return unpack(t)', '1 2 3'],
    ['sort leaves equals in the same order', 'local t = {} for i = 1, 12 do t[i] = i end table.sort(t, function(a, b) return a % 3 < b % 3 end) return unpack(t)', '12 9 3 6 1 4 7 10 2 8 11 5'],
    ['sort bears with <=', 'local t = { 1, 2, 2, 2, 3, 1, 3 } table.sort(t, function(a, b) return (a or 9) <= (b or 0) end) return unpack(t)', '1 1 2 2 2 3 3'],
    ['sort refuses an order that never ends', 'table.sort({ 1, 2, 3, 4, 5 }, function() return true end)', 'error'],
    ['older functions', 'return table.getn({ 1 }), table.maxn({ [7] = 1 }), table.foreach({ a = 1 }, function(k) return k end), table.foreachi({ 5 }, function(_, v) return v end)', '1 7 a 5'],
  ],
  math: [
    ['rounding', 'return math.floor("2.5"), math.ceil(-2.5), math.floor(1e300), math.abs("-1"), math.modf(-1.5)', '2 -2 1e+300 1 -1 -0.5'],
    ['fmod', 'return math.fmod(-5, 3), math.mod(5, 3), math.fmod(#"a", #"") ~= math.fmod(#"a", #"")', '-2 2 true'],
    ['max and min take numerals', 'return math.max("10", 9), math.min(3, "2", 4), math.max(1)', '10 2 1'],
    ['max refuses nil', 'return math.max(nil, 1)', 'error'],
    ['powers', 'return math.pow(2, 3), math.sqrt(9), math.exp(0), math.log(1), math.log10(100), math.ldexp(1, 3), math.frexp(8)', '8 3 1 0 2 8 0.5 4'],
    ['angles', 'return math.deg(math.atan2(1, 0)), math.rad(180) == math.pi, math.sinh(0), math.cosh(0), math.tanh(0), math.acos(1), math.asin(0), math.tan(0)', '90 true 0 1 0 0 0 0'],
    ['random cuts fractions', 'return math.random(1.9), math.random(2.1, 2.9), math.random("1")', '1 2 1'],
    ['random refuses an empty range', 'return math.random(0)', 'error'],
    ['randomseed takes any number', 'math.randomseed(0.5) math.randomseed("3") return math.huge', 'inf'],
  ],
  bit: [
    ['results are signed', 'return bit.tobit(0xffffffff), bit.bnot(0), bit.lshift(1, 31), bit.rshift(-1, 28), bit.arshift(-16, 2)', '-1 -1 -2147483648 15 -4'],
    ['any number of operands', 'return bit.band(7, 6, "12"), bit.bor(1, 2, 4), bit.bxor(1, 3), bit.band(2 ^ 40 + 5, 7)', '4 7 2 5'],
    ['turns and hex', 'return bit.rol(1, 33), bit.ror(2, 1), bit.tohex(bit.bswap(0x01020304)), bit.tohex(255, -4)', '2 1 04030201 00FF'],
  ],
  os: [
    ['date', 'return os.date("!%Y-%m-%d %H:%M:%S", 86400.5), os.date("!*t", 0).year, os.date("!%Q", 0)', '1970-01-02 00:00:00 1970 %Q'],
    ['time', 'return os.time({ year = 2000, month = "1", day = 2.5 }) - os.time({ year = 1999, month = 13, day = 1 }), os.difftime(5, 3)', '86400 2'],
    ['the environment', 'return os.getenv("NO_SUCH_NAME"), os.setlocale(), type(os.clock()), type(os.tmpname())', 'nil C number string'],
    ['remove and rename', 'io.open("a", "w"):close() return os.rename("a", "b"), (io.open("a")), os.remove("b"), os.remove("b")', 'true nil true nil b: No such file or directory 2'],
  ],
  io: [
    ['open fails softly', 'return io.open("none")', 'nil none: No such file or directory 2'],
    ['write and read', lua`local f = io.open("f", "wb") f:write("a\n", 12.5, " \255rest") f:close() f = io.open("f", "rb") return f:read(), f:read("*n"), f:read(2):byte(2), f:read("*all"), f:read("*a"), f:read("*l"), f:read(0)`, 'a 12.5 255 rest  nil nil'],
    ['append and lines', lua`for _, mode in ipairs({ "w", "a" }) do local f = io.open("f", mode) f:write(mode, "\n") f:close() end local s = "" for line in io.lines("f") do s = s .. line .. ";" end return s`, 'w;a;'],
    ['seek', 'local f = io.tmpfile() f:write("abcd") f:seek("set", 1) f:write("X") return f:seek("end"), f:seek("set"), f:read("*a")', '4 0 aXcd'],
    ['a file for reading takes no writes', 'io.open("f", "w"):close() return (io.open("f"):write("x"))', 'nil'],
    ['type', 'local f = io.tmpfile() local open = io.type(f) f:close() return type(f), open, io.type(f), io.type(1), (pcall(f.read, f))', 'userdata file closed file nil false'],
    ['default files', 'io.output("f") io.write("return 7") io.close() io.output(io.stdout) io.input("f") return io.read("*a"), dofile("f"), (loadfile("none"))', 'return 7 7 nil'],
    ['lines of a missing file', 'io.lines("none")', 'error'],
  ],
  package: [
    ['fields', 'return package.config:sub(1, 1), type(package.path), type(package.cpath), package.loaded._G == _G, require("debug") == debug', '/ string string true true'],
    ['preload', 'package.preload.p = function(name) return name .. "!" end return require("p"), package.loaded.p', 'p! p!'],
    ['loaders', 'table.insert(package.loaders, function(name) if name == "q" then return function() end end end) return require("q")', 'true'],
    ['a missing module', 'return select(2, pcall(require, "no.such")):match("module .- not found")', "module 'no.such' not found"],
    ['module', 'package.preload["m.n"] = function(...) module(..., package.seeall) function f() return type(_M) end end return require("m.n") == m.n, m.n.f(), m.n._NAME, m.n._PACKAGE, f', 'true table m.n m. nil'],
  ],
  debug: [
    ['getinfo of a level', 'local function f() local i = debug.getinfo(1) return i.currentline, i.short_src, i.what, i.func == f, debug.getinfo(2, "S").what end local r = { f() } return unpack(r)', '1 row Lua true main'],
    ['getinfo of a function', 'return debug.getinfo(function() end).source, debug.getinfo(next).what, debug.getinfo(99)', '=row C nil'],
    ['getinfo of a coroutine', 'local c = coroutine.create(function() coroutine.yield() end) coroutine.resume(c) return debug.getinfo(c, 1, "l").currentline', '1'],
    ['locals', 'local a = 1 local name = debug.setlocal(1, 1, 5) return name, a, debug.getlocal(1, 1)', 'a 5 a 5'],
    ['upvalues', 'local u = 1 local function f() return print, u end return debug.setupvalue(f, 1, 2), debug.getupvalue(f, 1)', 'u u 2'],
    ['metatables', 'local t = setmetatable({}, { __metatable = 1 }) debug.setmetatable(t, { a = 2 }) return debug.getmetatable(t).a, type(debug.getregistry())', '2 table'],
    ['traceback takes any level', 'return debug.traceback("x", "y"):match("row:1"), debug.traceback("x", 99):match("row")', 'row:1 nil'],
    ['traceback', 'local t = {} return debug.traceback("x"):match("^x%s+stack traceback:") ~= nil, debug.traceback(t) == t', 'true true'],
  ],
};

/** What still differs. Each row has our result, and its name has that of Lua 5.1. */
// biome-ignore format: one row a line
const DIFFERENT: Row[] = [
  ['a remainder of two integers, such as a counter and a stored length, is NaN', 'local n = #"" for i = 1, 1 do return i % n end', 'error'],
  ['a product of integers that come from functions does not wrap: 1e+20', 'return math.floor(1e10) * math.floor(1e10)', '7766279631452241920'],
  ['a loop with the step 0 runs or is skipped', 'for _ = 1, 2, 0 do break end', 'error'],
  ['__mod alone is called for a length: 1', 'return setmetatable({}, { __mod = function() return 1 end }) % #""', 'error'],
  ['a table has no __len: 0', 'return #setmetatable({}, { __len = function() return 5 end })', '5'],
  ['there is no __pairs: nil', 'return (pairs(setmetatable({}, { __pairs = function() return 1 end })) == 1) or nil', 'true'],
  ['__eq needs the same function on both sides: false', 'return setmetatable({}, { __eq = function() return true end }) == {}', 'true'],
  ['unpack and concat pass by __index: nil', 'return unpack(setmetatable({}, { __index = { 1 } }), 1, 1)', '1'],
  ["an error names the variable first: attempt to index local 'a' (a nil value)", 'return select(2, pcall(function() local a return a.b end))', "row:1: attempt to index a nil value (local 'a')"],
  ['LuaJIT takes goto as a name beside a label', 'local goto = 1 ::a::', 'error'],
  ['LuaJIT has 64-bit literals', 'return 1LL', 'error'],
  ['later names are nil', 'return type(table.unpack), type(table.move), type(math.type), type(string.pack), type(rawlen)', 'function function function function function'],
  ['string.dump gives bytecode', 'return string.dump(function() end)', 'error'],
  ['setfenv(0) replaces the globals', 'setfenv(0, _G)', 'error'],
  ['a proxy has a finalizer: true', 'getmetatable(newproxy(true)).__gc = function() ran = true end collectgarbage() return ran', 'nil'],
  ['programs can be run', 'return os.execute("ls"), (pcall(io.popen, "ls"))', '-1 false'],
];

const start = (source: string, files = {}) => startLua(source, { files: { ...DEFOLD_RULES, ...files } });
const printedBy = (body: string) => printed(body, { files: DEFOLD_RULES });

test.each([...Object.entries(SAME), ['what differs', DIFFERENT] as const])('Lua 5.1: %s', async (_, rows) => {
  const { log, problems } = await start(`${rowRunner(rows)} init = run_rows`);
  expect({ log, problems }).toEqual({ log: expectedLines(rows), problems: [] });
});

test('a file in the older syntax is an error only in a project without the rules', async () => {
  const source = lua`local goto = "a\.b" function init() print(goto) end`;
  expect((await start(source)).log).toEqual(['a.b']);
  await expect(startLua(source)).rejects.toThrow('Lua cannot read this');
  await expect(start('local goto =')).rejects.toThrow('Lua cannot read this');
});

test('a project without the rules keeps its integers, utf8 and closed io', async () => {
  expect(await printed('print(math.type(1), utf8.char(65), _VERSION, (pcall(io.open, "f")))')).toEqual([
    'integer A Lua 5.4 false',
  ]);
});

test('a name that a module lacks is nil, and calling it says what is not supported', async () => {
  const { log, problems } = await start('function init() print(sys.nothing, gui.NOTHING)\nsys.get_confi("a") end');
  expect(log).toEqual(['nil\tnil']);
  expect(problems).toEqual([expect.stringMatching(/hero.lua:2.*sys.get_confi is not supported.*sys.get_config/)]);
});

test('code can run as another script, as the stand-in for defold-event has it do', async () => {
  const files = { ...DEFOLD_RULES, '/b.lua': 'function init() other = debug.getinstance() end' };
  const source = `function update(self)
    print(debug.setinstance(other), go.get_id(), debug.setinstance(self), go.get_id())
    debug.setinstance({})
  end`;
  const { log, problems, step } = await startLua(source, { files, objects: [scripted('b', '/b.lua')] });
  step();
  expect(log).toEqual(['true\thash: [/b]\ttrue\thash: [/hero]']);
  expect(problems).toEqual([expect.stringContaining('needs the self of a script')]);
});

test('the debugger follows a rewritten file line for line', async () => {
  const { file, source } = HURT_GAME.lua;
  const { breakAt } = await debugged([heroWith(file)], { ...DEFOLD_RULES, [file]: source }, 35);
  const statuses = await breakAt({ file, line: 15 }, { file, line: 4, condition: 'hits == 1' });
  expect(statuses.map(({ hits }) => hits)).toEqual([3, 1]);
});

describe('files', () => {
  test('one that is written is a save, closed or not, and a rewind takes it back', async () => {
    const { game, step } = await start(`function update(self)
      self.file = self.file or io.open(sys.get_save_file("game", "log"), "w")
      self.file:write("x")
    end`);
    step(4);
    const [snapshot, saved] = [takeSnapshot(game), game.state.saved['game/log']];
    expect(saved).toMatch(/^xxxx?$/);
    step(4);
    const later = game.state.saved['game/log'];
    restoreSnapshot(game, snapshot);
    expect(game.state.saved['game/log']).toBe(saved);
    step(4);
    expect(game.state.saved['game/log']).toBe(later);
  });

  test('those of the game can be read, and the standard output is the log', async () => {
    const source = lua`function init() io.write(io.open("/data/a.txt"):read("*a"), "!\n", "b") io.stdout:flush() end`;
    expect((await start(source, { '/data/a.txt': 'hello' })).log).toEqual(['hello!', 'b']);
  });
});

describe('debug is no way out', () => {
  test("of the sandbox: the engine's functions show nothing", async () => {
    const body = `
      print(debug.getupvalue(setmetatable, 1), debug.setupvalue(load, 1, 0), next(debug.getregistry()))
      print(debug.getinfo(2).func, debug.getlocal(2, 1), debug.setlocal(2, 1, 0))
      xpcall(function() print(debug.getinfo(2).func, debug.getinfo(3).func) end, print)
      print((load("\\27Lua")), (load("\\27Lua", "x", "b")))`;
    expect(await printedBy(body)).toEqual(['nil nil nil', 'nil nil nil', 'nil nil', 'nil nil']);
  });

  test('of the watchdog: neither a hook nor a finalizer runs', async () => {
    const { problems } = await start(`function init()
      debug.sethook(function() while true do end end, "l")
      debug.sethook()
      debug.setmetatable(newproxy(), { __gc = function() while true do end end })
      collectgarbage()
      while true do end
    end`);
    expect(problems).toEqual([
      expect.stringContaining('debug.sethook has no effect'),
      expect.stringMatching(/hero.lua:6.*ran for too long/),
    ]);
  });
});
