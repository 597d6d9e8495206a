import { createHash, randomBytes } from 'node:crypto';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { importDefold, playDefold } from '../../testing/defold';
import { instance, libraryZip, linked, projectNeeding } from '../../testing/defold-text';
import { CRASH, mutated } from '../../testing/imports';
import { openLibrary } from './library-zip';

const URL = 'https://example.com/ada/greeter/archive/1.0.zip';
const GREETER = {
  '/greeter/greeter.lua': 'return { greet = function() print("hello") end }',
  '/greeter/spare.lua': 'return require("not.there")',
  '/example/main.lua': 'return 1',
  '/LICENSE.md': 'Use it as you like.',
};
const USER = instance('go', linked('script', '/a.script'));
const SCRIPT = { '/a.script': 'function init() require("greeter.greeter").greet() end' };
const cached = (url, zip) => ({ [`/.internal/lib/${createHash('sha1').update(url).digest('hex')}-ImFiYyI=.zip`]: zip });
const answering = (...answers) => ({ findLibraries: async () => answers });

test("a library in the project's own cache is used, and only the folders that it shares", async () => {
  const files = { '/game.project': projectNeeding(URL), ...SCRIPT, ...cached(URL, libraryZip('greeter', GREETER)) };
  const { made, notes, json, text } = await importDefold(USER, files);
  expect(notes).toEqual([]);
  expect(Object.keys(made).filter((path) => path.endsWith('.lua'))).toEqual(['/a.script.lua', '/greeter/greeter.lua']);
  expect(json('/diorama.json').licenceFiles.map(text)).toEqual(['Use it as you like.']);
  expect((await playDefold(USER, files)).lines()).toEqual(['hello']);
});

test('the host is asked only for what the cache lacks or has damaged', async () => {
  const [other, damaged] = ['https://example.com/other.zip', 'https://example.com/damaged.zip'];
  const asked: string[] = [];
  const findLibraries = async (urls) => {
    asked.push(...urls);
    return urls.map(() => 'It was not wanted.');
  };
  const files = {
    '/game.project': projectNeeding(URL, other, damaged, 'https://github.com/subsoap/defos/archive/master.zip'),
    ...cached(URL, libraryZip('greeter', GREETER)),
    ...cached(damaged, 'PK'),
  };
  const { notes } = await importDefold('', files, { findLibraries });
  expect(asked).toEqual([other, damaged]);
  expect(notes).toEqual([
    expect.stringMatching(/other.zip did not come in. It was not wanted/),
    expect.stringMatching(/damaged.zip did not come in/),
  ]);
});

test("older projects list their libraries on one line, and the project's own file wins over a library's", async () => {
  const files = {
    '/game.project': projectNeeding().concat(`dependencies = ${URL},https://example.com/b.zip`),
    '/greeter/greeter.lua': 'return "mine"',
  };
  const second = libraryZip('/one/, two', { '/one/a.lua': 'return 1', '/two/b.lua': 'return 2' });
  const { made, text } = await importDefold('', files, answering(libraryZip('greeter', GREETER), second));
  expect(text('/greeter/greeter.lua')).toBe('return "mine"');
  expect(Object.keys(made)).toEqual(expect.arrayContaining(['/one/a.lua', '/two/b.lua']));
});

test('a password or a token in an address is in no report and no file', async () => {
  const files = { '/game.project': projectNeeding('https://ada:hunter2@example.com/a.zip?token=hunter2') };
  const { made, notes, text } = await importDefold('', files);
  expect(notes).toEqual([expect.stringContaining('https://example.com/a.zip did not come in')]);
  expect([...notes, ...Object.keys(made).map(text)].join()).not.toContain('hunter2');
});

test.each([
  ['a page of HTML', new TextEncoder().encode('<html>Sign in</html>'), /not a zip/],
  ['a zip of something else', zipSync({ 'a.txt': new Uint8Array(1) }), /no game.project/],
  ['a project that shares nothing', libraryZip('', GREETER), /no library.include_dirs/],
])('%s is refused as a library', (_, zip, message) => {
  expect(() => openLibrary(zip)).toThrow(message);
});

test("no name in a zip leads out of the library's folders", () => {
  const zip = libraryZip('greeter', {
    '/greeter/../../evil.lua': '',
    '/greeter/.git/config': '',
    '\\greeter\\a.lua': '',
  });
  expect([...openLibrary(zip).files.keys()]).toEqual(['/greeter/a.lua']);
});

test('a zip that says it unpacks to too much is refused before it is unpacked', () => {
  const zip = Buffer.from(libraryZip('greeter', { '/greeter/a.lua': randomBytes(400_000).toString('base64') }));
  zip.writeUInt32LE(300 << 20, zip.lastIndexOf('PK\x01\x02') + 24);
  expect(() => openLibrary(zip)).toThrow(/unpacks to more than 256 MB/);
});

test('damage to a zip is reported, and never crashes the importer', async () => {
  const [zip, files] = [libraryZip('greeter', GREETER), { '/game.project': projectNeeding(URL), ...SCRIPT }];
  let refusals = 0;
  for (let seed = 1; seed <= 100; seed++) {
    const { notes } = await importDefold(USER, files, answering(mutated(zip, seed)));
    expect(notes.join('\n').replace(/not a zip \(.*\)/, ''), `seed ${seed}`).not.toMatch(CRASH);
    if (notes.some((note) => note.includes('did not come in'))) refusals++;
  }
  expect(refusals).toBeGreaterThan(10);
});
