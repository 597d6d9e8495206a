import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRegistry } from '../../catalog/catalog';
import { createProject, MAIN } from '../../testing/projects';
import { withLines } from '../checks/problem-lines';
import { Project } from '../project';
import { ProjectIndex } from '../project-index';
import { upgrade } from './migration';
import { formatFile, readFile } from './project-file';

const read = (content) => readFile(createRegistry(), { path: MAIN, bytes: Buffer.from(content) }).file;

test.each([
  ['{\n"objects": [\n{ "id": "a" }\n{ "id": "b" }]}', 4, 'comma'],
  ['{\n"format": 3}', 2, 'newer'],
  ['{"objects": [\n{ "id": "a" },\n{ "id": "a" }]}', 3, 'Two objects'],
  ['{"objects": [\n{ "id": "ship" },\n{ "id": "a", "parent": "shp" }]}', 3, 'Did you mean "ship"'],
  ['{"objects": [\n{ "id": "a", "parent": "b" },\n{ "id": "b", "parent": "a" }]}', 2, 'a > b > a'],
  [`{"objects": ${'['.repeat(100_000)}`, 1, 'nest'],
  ['', 1, 'empty'],
])('a damaged scene is named with its line (%#)', (text, line, words) => {
  expect(read(text).problem).toMatchObject({ file: MAIN, line, message: expect.stringContaining(words) });
});

test('UTF-16, a byte-order mark, CRLF, comments and trailing commas read as the clean file does', () => {
  const messy = '\ufeff{ // level\r\n"objects": [{ "id": "é", },], }';
  const clean = formatFile(read('{"objects": [{"id": "é"}]}'));
  expect(
    [read(messy), read(Buffer.from(messy, 'utf16le'))].map(({ scene }) => formatFile({ kind: 'scene', scene })),
  ).toEqual([clean, clean]);
});

test('unknown things, and names such as __proto__, survive a save with a warning at their line', () => {
  const text =
    '{"notes": 1, "objects": [{"id": "__proto__",\n"__proto__": 2, "components": [\n{"id": "c", "type": "sprit", "x": 3}]}]}';
  const { project, index } = createProject([], { [MAIN]: text });
  expect(JSON.stringify(JSON.parse(formatFile(project.files.get(MAIN))))).toBe(
    `{"format":1,${JSON.stringify(JSON.parse(text)).slice(1)}`,
  );
  expect(withLines(project, index.problems()).map(({ severity, line }) => [severity, line])).toEqual(
    [1, 2, 3].map((line) => ['warning', line]),
  );
});

test('migrations run in order from the format of the file', () => {
  const steps = [(old) => ({ trail: `${old.trail}1` }), (old) => ({ trail: `${old.trail}2` })];
  expect([1, 2, 3].map((format) => upgrade(MAIN, { format, trail: '' }, steps).trail)).toEqual(['12', '2', '']);
});

test('format 2 is read with no migration, and a file that has no need of it is saved as format 1', () => {
  const objects = [{ id: '(base)', prefab: '/a.prefab.json', overrides: { 'a#b': { '@remove': true } } }];
  expect(upgrade(MAIN, { format: 2, objects })).toEqual({ objects });
  const { project } = createProject([], { [MAIN]: { format: 2, objects: [] } });
  project.execute([{ op: 'addObjects', objects: [{ id: 'a' }] }], { document: MAIN });
  expect(JSON.parse(project.textOf(MAIN)).format).toBe(1);
});

test('a chain of 50,000 parents overflows no stack', () => {
  const chain = Array.from({ length: 50_000 }, (_, i) => ({ id: `o${i}`, parent: i > 0 ? `o${i - 1}` : undefined }));
  const { project, index } = createProject(chain);
  expect(index.problems()).toEqual([]);
  expect(project.execute([{ op: 'removeObject', object: 'o1' }], { document: MAIN }).ok).toBe(true);
  expect(index.scene(MAIN).size).toBe(1);
});

const EXAMPLES = join(import.meta.dirname, '../../../examples');

test.each(readdirSync(EXAMPLES))('the example %s has no problems, and saving it changes no byte', (name) => {
  const paths = readdirSync(join(EXAMPLES, name), { recursive: true }).filter((path) => /^[^.].*\.\w+$/.test(path));
  const project = new Project(
    createRegistry(),
    paths.map((path) => ({ path: `/${path.replaceAll('\\', '/')}`, bytes: readFileSync(join(EXAMPLES, name, path)) })),
  );
  expect(new ProjectIndex(project).problems()).toEqual([]);
  for (const [path, file] of project.files) expect(formatFile(file), path).toBe(project.textOf(path));
});
