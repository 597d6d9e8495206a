import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildBundle } from '../bundle/build';
import { openProject } from '../index';
import { exampleFiles } from '../testing/examples';
import { createProject, startGame } from '../testing/projects';
import { formatFile } from './io/project-file';

const LANTERN = exampleFiles('lantern');
const JSON_PATHS = Object.keys(LANTERN).filter((path) => path.endsWith('.json'));
const INTERNAL_FAULT = /Cannot read|is not a function|is not iterable|Invalid (array|typed)|call stack|undefined/;

function placesIn(json, found = []) {
  if (typeof json === 'object' && json !== null)
    for (const key of Object.keys(json)) {
      found.push([json, key]);
      placesIn(json[key], found);
    }
  return found;
}

const oddValue = fc.oneof(
  fc.constantFrom(null, -1, 0, 1e308, '', '__proto__', '/main.scene.json', '../x', [], {}, [[]], [null], true),
  fc.jsonValue({ maxDepth: 2 }),
);

test('any value anywhere in the settings, a scene, a data file or a replay gives a game or a named problem', async () => {
  const property = fc.asyncProperty(fc.constantFrom(...JSON_PATHS), fc.nat(), oddValue, async (path, at, value) => {
    const json = JSON.parse(String(LANTERN[path]));
    const places = placesIn(json);
    const [holder, key] = places[at % places.length];
    holder[key] = value;
    const { index, readAsset } = createProject([], { ...LANTERN, [path]: json });
    const { bundle, problems } = await buildBundle(index, { readAsset });
    expect(bundle !== undefined || problems.length > 0).toBe(true);
    for (const { file, message } of [...index.problems(), ...problems]) {
      expect(file).toMatch(/^\//);
      expect(message).not.toMatch(INTERNAL_FAULT);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 120) });
}, 600_000);

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const loosely = (text) => `// Notes\n${text.replace(/([\]"\d}])\n(\s*[\]}])/g, '$1, /* more */\n$2')}`;

test.each([
  ['a byte-order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', utf16],
  ['big-endian UTF-16', (text) => utf16(text).swap16()],
  ['comments and trailing commas', (text, path) => (path.endsWith('.json') ? loosely(text) : text)],
])('a game saved with %s plays as the clean one does', async (_, save) => {
  const saved = Object.entries(LANTERN).map(([path, bytes]) => [
    path,
    /\.(json|lua)$/.test(path) ? save(String(bytes), path) : bytes,
  ]);
  const [clean, odd] = [LANTERN, Object.fromEntries(saved)].map(openProject);
  const seen = async ({ run }) => {
    const { objects, log, problems } = await run({ frames: 20 });
    return { objects, log, problems };
  };
  expect(odd.problems()).toEqual([]);
  expect(await seen(odd)).toEqual(await seen(clean));
});

test('a chain of 50,000 parents is read, edited, saved and played without overflowing the stack', async () => {
  const chain = Array.from({ length: 50_000 }, (_, i) => ({
    id: `o${i}`,
    position: [1, 0, 0],
    parent: i ? `o${i - 1}` : null,
  }));
  const { project } = createProject(chain);
  const options = { document: '/main.scene.json' };
  expect(project.execute([{ op: 'removeObject', object: 'o1' }], options).ok).toBe(true);
  expect(JSON.parse(formatFile(project.files.get(options.document))).objects).toHaveLength(1);
  const { world, step } = await startGame(chain);
  step();
  expect(world.transforms.worldPosition(world.find('/o49999'))[0]).toBe(50_000);
  world.destroy(world.find('/o0'));
  expect(world.state.objects.count).toBe(0);
});

test('a script whose lines end in a carriage return alone keeps its properties', () => {
  const { index } = createProject([{ id: 'a', components: [{ id: 's', file: '/a.lua', speed: 3 }] }], {
    '/a.lua': '-- A comment\rgo.property("speed", 1)\r',
  });
  expect(index.problems()).toEqual([]);
});
