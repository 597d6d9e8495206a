import { expect, test } from 'vitest';
import { expectedLines, type Row, rowRunner, startLua } from '../../../testing/lua';
import utf8 from './utf8.lua?raw';

// biome-ignore format: one row a line
const ROWS: Row[] = [
  ['places', 'return utf8.len("жук"), utf8.sub("жёлудь", 2, -3), utf8.sub("жук", 5), utf8.reverse("aж"), utf8.byte("aж", -1)', '3 ёлу  жa 1078'],
  ['edits', 'return utf8.insert("жк", 2, "у"), utf8.insert("жу", "к"), utf8.remove("жук"), utf8.remove("жук", 1, 2)', 'жук жук жу к'],
  ['cases', 'return utf8.upper("ёж éłω a1"), utf8.lower("ЁЖ ÉŁΩ"), utf8.ncasecmp("Ж", "ж")', 'ЁЖ ÉŁΩ A1 ёж éłω 0'],
  ['find', 'return utf8.find("жук.", ".", 1, true), utf8.find("ж", "я"), utf8.find("мой жук", "(ж(.))()")', '4 nil 5 6 жу у 7'],
  ['classes', 'return utf8.match("— Жук!", "%u%l+"), utf8.match("жук…", "%A"), utf8.match("1 жук-2", "[%a-]+"), utf8.match("я(ж)", "%b()")', 'Жук … жук- (ж)'],
  ['ranges', 'return utf8.match("Яблоко", "[а-л]+"), utf8.match("ёжик", "[^ёж]+"), utf8.match("ΩЯюя", "[абвгдежзиклмнопрстюя]+")', 'бл ик юя'],
  ['gmatch of many letters', 'local s, n = "", 0 for i = 1, 300 do s = s .. utf8.char(0x4e00 + i) end for c in utf8.gmatch(s, ".") do n = n + #c end return n', '900'],
  ['gsub', 'return (utf8.gsub("жук жук", "(ж)у", "%1%0", 1)), (utf8.gsub("жук", "^.", utf8.upper)), utf8.gsub("жук", ".", { ["у"] = "ю" })', 'жжук жук Жук жюк 3'],
  ['what it lacks', 'return select(2, pcall(utf8.width, "a")):match("utf8.width is not supported")', 'utf8.width is not supported'],
  ['a back reference', 'return utf8.find("жж", "(.)%1")', 'error'],
];

test('the stand-in for utf8 counts and matches characters', async () => {
  const settings = {
    format: 2,
    name: 'Test',
    defoldRules: true,
    luaGlobals: [{ name: 'utf8', file: '/native/utf8.lua' }],
  };
  const files = { '/diorama.json': settings, '/native/utf8.lua': utf8 };
  const { log, problems } = await startLua(`${rowRunner(ROWS)} init = run_rows`, { files });
  expect({ log, problems }).toEqual({ log: expectedLines(ROWS), problems: [] });
});
