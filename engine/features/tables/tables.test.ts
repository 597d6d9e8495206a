import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSheet, writeSheet } from '../../document/io/sheet';
import { scripted } from '../../testing/lua';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { analyzeDataTable } from './analysis';
import { authoring } from './authoring';
import { isValue, readColumn, titleOf } from './columns';

const PATH = '/items.table.csv';
const rowsOf = (text) => analyzeDataTable(text).values.rows;
const faultsOf = (text) => analyzeDataTable(text).findings.map(({ line, message }) => `${line} ${message}`);

it('reads each type, with its empty value, however a spreadsheet saved it', () => {
  const rows = [
    { key: 'sword', name: 'A; b', price: -1.5, sold: true, tier: 'rare', rolls: [1, 2] },
    { key: 'stick', name: '', price: 0, sold: false, tier: 'plain', rolls: [] },
  ];
  const header = [
    'key',
    'name',
    'price:number',
    'sold: Boolean',
    'tier:plain|rare',
    'rolls:list of integer 1..6',
    '#note',
  ];
  expect(rowsOf(`${header}\nsword,A; b,-1.5,yes,rare,1 | 2,x\n# later\n\nstick\n`)).toEqual(rows);
  expect(
    rowsOf(`\ufeffsep=;\r\n${header.join(';')};\r\nsword;"A; b";-1,5;TRUE;rare;1|2;;\r\n;;;;;;;\r\nstick;;;;;;;`),
  ).toEqual(rows);
});

it('names the row, the column and the cure of each fault', () => {
  expect(
    faultsOf(
      'key,a:nubmer,b:integer 1..9,c:on|off,d:boolean,b\n"x\ny",,1,on\nz,,"1,000",of,maybe\nz,,10\n,,3\nw,,,,,,7\n',
    ),
  ).toEqual([
    expect.stringMatching(/^1 Row 1: "nubmer" is no type.*number/),
    ...Array(2).fill('1 Row 1: There are two columns called b. Rename one.'),
    '4 Row 3, b of "z": "1,000" is no number. Write it like 1250.5.',
    expect.stringMatching(/^4 Row 3, c of "z": "of" is not one of on, off/),
    '4 Row 3, d of "z": "maybe" must be true or false.',
    '5 Row 4: Row 3 also has the key "z". Rename or delete one.',
    '5 Row 4, b of "z": 10 must be at most 9.',
    '6 Row 5: It has no key. Give it one.',
    expect.stringMatching(/^7 Row 6: It has a cell with no title/),
    '7 Row 6, b of "w": An empty cell is 0, and it must be at least 1.',
  ]);
});

it('does not guess whether a point groups thousands', () => {
  expect(faultsOf('key;n:number\na;1.250\nb;0.125')).toEqual([
    '2 Row 2, n of "a": 1.250 could be 1250 or 1,250. Write one of those.',
  ]);
});

it('what is written reads back, numbers stay numbers to a spreadsheet, and no text becomes a formula', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@1a,;"\n. '), maxLength: 6 });
  const property = fc.property(text, fc.double({ noNaN: true, noDefaultInfinity: true }), (name, price) => {
    const written = writeSheet(
      { ...readSheet('key,name,price:number,bad:number'), rows: [['a', name, String(price), '=1+1']] },
      isValue,
    );
    expect(rowsOf(written)).toMatchObject([{ name, price: Number(String(price)) }]);
    expect(written.endsWith(`,${price},'=1+1\n`)).toBe(true);
    expect(written).not.toMatch(/\na,"?[=+@-]/);
  });
  fc.assert(property, { seed: 21 });
});

it('a file in a cell follows a move, counts as used, and is an error when it is gone', async () => {
  const files = {
    [PATH]: 'key,n:number,art:list of file\nsword,-2,a.png|/b.png\n',
    '/a.png': new Uint8Array(1),
    '/b.png': new Uint8Array(1),
  };
  const { project, index, readAsset } = createProject([], files);
  await project.hold(['/a.png', '/b.png'], readAsset);
  project.execute([{ op: 'moveFile', file: '/a.png', to: '/art/c.png' }], { document: MAIN });
  expect(project.textOf(PATH)).toBe('key,n:number,art:list of file\nsword,-2,/art/c.png|/b.png\n');
  expect(index.usagesOf(new Set(['/b.png']))).toEqual([{ file: PATH, line: 2 }]);
  project.execute([{ op: 'deleteFile', file: '/b.png' }], { document: MAIN });
  expect(index.problemsOfFile(PATH)).toMatchObject([
    { severity: 'error', line: 2, message: expect.stringContaining('/b.png') },
  ]);
});

it("merges by key and column, and takes one side's new type", () => {
  const texts = ['key,a:number,b\nx,1,p\n', 'key,a:number,b\nx,2,p\ny,3,\n', 'key,b,a:integer 0..\nx,q,1\n'];
  expect(authoring.files[0].spreadsheet.merge(texts, ['base', 'ours', 'theirs'])).toBe(
    'key,b,a:integer 0..\nx,q,2\ny,,3\n',
  );
});

const LOOT = '/loot.table.csv';
const linked = () =>
  createProject([], {
    [PATH]: 'key,n:number\nsword,1\nstick,2\n',
    [LOOT]: 'key,drops:list of key of items.table.csv,next:key of /loot.table.csv\nbat,sword|stick,rat\nrat,,\n',
    '/a.lua': 'return tables.get("/items.table.csv", "sword")',
  });

it('a renamed key is followed by other tables and by scripts, in one undo step', () => {
  const { project, index } = linked();
  const before = [LOOT, '/a.lua'].map((path) => project.textOf(path));
  project.execute([{ op: 'setText', file: PATH, text: 'key,n:number\nblade,1\nstick,2\n' }], { document: PATH });
  expect(project.textOf(LOOT)).toContain('bat,blade|stick,rat');
  expect(project.textOf('/a.lua')).toContain('"blade"');
  expect(index.problemsOfFile(LOOT)).toEqual([]);
  project.undo(PATH);
  expect([LOOT, '/a.lua'].map((path) => project.textOf(path))).toEqual(before);
});

it('a column of keys follows its table to another path, and a deleted row is an error where it is named', () => {
  const { project, index } = linked();
  project.execute([{ op: 'moveFile', file: PATH, to: '/data/all.table.csv' }], { document: MAIN });
  expect(project.textOf(LOOT)).toMatch(/^key,drops:list of key of \/data\/all.table.csv,/);
  expect(index.problemsOfFile(LOOT)).toEqual([]);
  project.execute([{ op: 'setText', file: '/data/all.table.csv', text: 'key\nsword\n' }], { document: MAIN });
  expect(index.problemsOfFile(LOOT)).toMatchObject([
    { line: 2, message: expect.stringMatching(/^Row 2, drops of "bat": \/data\/all.table.csv has no key "stick"/) },
  ]);
});

it.each([
  [PATH, 'id,name\n1,"a" b\n'],
  [PATH, 'key,Sale price\na,1\na,2\n'],
  ['/ui.strings.csv', 'id,text\n1,Hi\n'],
])('a game that reads %s as a file of its own plays, and gets its text: %j', async (path, text) => {
  const files = { [path]: text, '/a.lua': `function init() print((sys.load_resource("${path}"))) end` };
  const { log, problems } = await startGame([scripted('a', '/a.lua')], files);
  expect({ log: log.join(), problems }).toEqual({ log: expect.stringContaining(text), problems: [] });
});

it('a faulty table stops only a game whose scripts use tables', async () => {
  const start = (code) => startGame([scripted('a', '/a.lua')], { [PATH]: 'key,n:number\na,x\n', '/a.lua': code });
  expect((await start('print(1)')).game.bundle.features).not.toContain('tables');
  await expect(start('print(tables.rows("/items" .. ".table.csv"))')).rejects.toThrow('"x" is no number');
});

const KEYED = {
  [PATH]: 'key\nsword\nstick\n',
  '/other.table.csv': 'key\nsword\n',
  '/chest.ts': `import { defineComponent, defineScript, Field } from 'diorama';
    export const Loot = defineComponent('Loot', { items: Field.list(Field.key('${PATH}')) });
    export default defineScript({
      properties: { item: Field.key('${PATH}'), other: Field.key('/other.table.csv') },
      init(self) { console.log(self.item); },
    });`,
};
const CHEST = { id: 'chest', components: [{ id: 'script', file: '/chest.ts', item: 'sword', other: 'sword' }] };

it("a script's key field plays, and follows a renamed key of its own table, in a list and in a closed prefab too", async () => {
  expect((await startGame([CHEST], KEYED)).log).toEqual(['sword']);
  const bag = { id: 'bag', components: [{ id: 'loot', type: 'Loot', items: ['stick', 'sword'] }] };
  const { project } = createProject([bag], { ...KEYED, '/chest.prefab.json': { format: 1, objects: [CHEST] } });
  const stored = () =>
    [MAIN, '/chest.prefab.json'].map((path) => JSON.parse(project.textOf(path)).objects[0].components[0]);
  const before = stored();
  project.execute([{ op: 'setText', file: PATH, text: 'key\nblade\nstick\n' }], { document: PATH });
  expect(stored()).toMatchObject([{ items: ['stick', 'blade'] }, { item: 'blade', other: 'sword' }]);
  project.undo(PATH);
  expect(stored()).toEqual(before);
});

it("a script's key field stays right when its table moves, and warns when its row or its table has gone", () => {
  const { project, index } = createProject([CHEST], KEYED);
  const after = (command) => {
    project.execute([command], { document: MAIN });
    return index.problemsOfFile(MAIN).map(({ message }) => message);
  };
  const file = '/data/all.table.csv';
  expect(after({ op: 'moveFile', file: PATH, to: file })).toEqual([]);
  expect(after({ op: 'setText', file, text: 'key\nstick\n' })).toEqual([
    `item is "sword", which is no key of ${file}. Choose another, or add that row.`,
  ]);
  expect(after({ op: 'deleteFile', file })).toEqual([expect.stringContaining('is no data table')]);
});

it('a column can hold keys of a string table, which are checked and followed', () => {
  const file = '/story.strings.csv';
  const { project, index } = createProject([], {
    [file]: 'key,en\nhi,Hello\n',
    [PATH]: `key,text:key of ${file}\nhi,hi\nbye,farewell\n`,
  });
  project.execute([{ op: 'setText', file, text: 'key,en\ngreeting,Hello\n' }], { document: file });
  expect(project.textOf(PATH)).toContain('\nhi,greeting\n');
  expect(index.problemsOfFile(PATH)).toMatchObject([
    { line: 3, message: expect.stringContaining('no key "farewell"') },
  ]);
});

it.each([
  'name',
  'price:number',
  'level:integer 1..99',
  'debt:number ..-0.5',
  'rolls:list of integer 0..',
  'sold:boolean',
  'icon:file',
  'tier:plain|very rare',
  'tags:list of text',
  'drops:list of key of /data/my items.table.csv',
])('writes the title %s as it read it', (title) => {
  expect(titleOf(readColumn(title))).toBe(title);
});

it('leaves a range out of the title of a column that no longer holds numbers', () => {
  expect(titleOf({ ...readColumn('level:integer 1..99'), type: 'boolean' })).toBe('level:boolean');
});
