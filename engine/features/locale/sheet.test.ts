import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../base/text';
import { readSheet, writeSheet } from '../../document/io/sheet';
import { analyzeTable } from './analysis';
import { bestLanguage } from './codes';
import { mergeTables } from './columns';
import { formatMessage, parseMessage } from './message';

const messagesOf = (text) => analyzeTable(text).findings.map(({ line, message }) => `${line}: ${message}`);

test.each([
  ['commas', 'key,en,de\nhi,"A, b; ""c""","Zwei\nZeilen, ü"\n'],
  ['semicolons and CRLF', '\ufeffKey;EN;de\r\nhi;"A, b; ""c""";"Zwei\r\nZeilen, ü"\r\n;;\r\n'],
  ['a sep= line', 'sep=;\nkey;en;de\nhi;"A, b; ""c""";"Zwei\nZeilen, ü"'],
  [
    'a title, comments and empty columns',
    'Texts,,\n\n"key","en",notes,de,,\n# Menu,x\nhi,"A, b; ""c""",n,"Zwei\nZeilen, ü",,',
  ],
  [
    'tabs in UTF-16',
    decodeText('', Buffer.from('\ufeffkey\ten\tde\r\nhi\t"A, b; ""c"""\t"Zwei\nZeilen, ü"\r\n', 'utf16le')),
  ],
])('a table reads the same with %s', (_, text) => {
  expect(analyzeTable(text)).toMatchObject({
    findings: [],
    values: { languages: ['en', 'de'], keys: ['hi'], texts: [['A, b; "c"'], ['Zwei\nZeilen, ü']] },
  });
});

test('a space after each comma is layout only if the header has one too', () => {
  expect(['key, en\na, b', 'key,en\na, b'].map((text) => readSheet(text).rows)).toEqual([[['a', 'b']], [['a', ' b']]]);
});

test('any cells come back as they were written', () => {
  const cell = fc.string({ unit: fc.constantFrom(...`'"=+-@,;\t\n 1/aé#`), maxLength: 5 });
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell), { minLength: 1 }), fc.constantFrom(',', ';'), (rows, delimiter) => {
      expect(readSheet(writeSheet({ ...readSheet('key,en\r\n'), rows, delimiter })).rows).toEqual(rows);
    }),
    { seed: 1 },
  );
});

test('what a spreadsheet would convert is written as text', () => {
  const cells = ['=1+1', '+5 health', '-', '@you', '007', '1/2', 'TRUE', "'tis", '3 lives'];
  const lines = writeSheet({ ...readSheet('key\n'), rows: cells.map((cell) => [cell]) }).split('\n');
  expect(lines.slice(1, -1)).toEqual([...cells.slice(0, 7).map((cell) => `'${cell}`), "'tis", '3 lives']);
});

test.each([
  ['name,en\na,b', /^1: Row 1 must be the header/],
  ['key,English\na,b', /^1: Row 1: "English" is no language code/],
  ['key,pt_br,pt-BR', /column for pt-BR already/],
  ['key,en\na,"x\ny"\na,z', /^4: Row 3 has the key "a", as row 2 does/],
  ['key,en\na,x\nb,"open\nc,y', /^3: Row 3 has a quote/],
  ['key,en\na,Hello, you', /^2: Row 2 has more cells/],
  ['key,en,pt,pt-BR,de\na,x,y,,', /^2: Row 2: "a" has no text in de/],
  ['key,en,de\na,{name},{Name}', /It has \{Name\}, and en has \{name\}/],
  ['key,ru\na,"{n, plural, one {a} few {b} other {c}}"', /lacks the form "many", which ru uses for 0/],
  ['key,en\na,"{n, plural, one {a} other {b}"', /braces of \{n\} do not pair up/],
  ['key,en\na,#NAME?', /took the text for a formula/],
])('%j has one fault', (text, fault) => {
  expect(messagesOf(text)).toEqual([expect.stringMatching(fault)]);
});

test('plurals follow each language, and values are never read again', () => {
  const format = (text, values, language = 'en') => formatMessage(parseMessage(text).pieces, values, language, String);
  const forms = '{n, plural, =0 {none} one {# one} two {two} few {few} many {many} other {other}}';
  const counts = (language) => [0, 1, 2, 5, 21, 1.5].map((n) => format(forms, { n }, language)).join();
  expect(counts('en-GB')).toBe('none,1 one,other,other,other,other');
  expect(counts('ru')).toBe('none,1 one,few,many,21 one,other');
  expect(counts('ar')).toBe('none,1 one,two,few,many,other');
  expect(format("{a} it's {b} { } #{c", { a: '{b}' })).toBe("{b} it's {b} { } #{c");
  expect(format('{g, select, f {her {x}} other {their}}', { g: 'f', x: 0.1 + 0.2 })).toBe('her 0.3');
});

test("the player's languages are matched in order, by the closest variety", () => {
  const best = (...wanted) => bestLanguage(wanted, ['en', 'pt-BR', 'de', 'zh-Hans', 'zh-Hant']);
  expect([best('fi', 'de-AT', 'en'), best('pt-PT'), best('zh-TW'), best('zh'), best('fi', '')]).toEqual([
    'de',
    'pt-BR',
    'zh-Hant',
    'zh-Hans',
    undefined,
  ]);
});

const merged = (...texts) => mergeTables(texts, ['base', 'ours', 'theirs']);

test('tables merge by key and language, whatever saved them', () => {
  const [base, ours] = ['key,en,de\na,A,\nb,B,\nc,C,\n', 'key,en,de\na,A2,\nc,C,\nd,D,\n'];
  expect(merged(base, ours, 'key;en;de;fr\r\na;A;Ä;à\r\nnew;N;;\r\nb;B;;\r\nc;C;;\r\n')).toBe(
    'key,en,de,fr\na,A2,Ä,à\nnew,N,,\nc,C,,\nd,D,,\n',
  );
});

test('a cell that both sides changed, or that one deleted and one changed, keeps both and is an error', () => {
  const text = merged('key,en\na,A\nb,B\n', 'key,en\na,1\n', 'key,en\na,2\nb,B2\n');
  expect(text).toBe('key,en\na,<<<<<<< 1 ======= 2 >>>>>>>\nb,<<<<<<<  ======= B2 >>>>>>>\n');
  expect(analyzeTable(text).findings.map(({ severity }) => severity)).toEqual(['error', 'error']);
});
