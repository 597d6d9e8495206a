import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { instance, libraryZip, linked, projectNeeding } from '@diorama/engine/testing/defold-text';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { writeFiles } from '../testing/files';
import { scratchDir } from '../testing/scratch';
import { importInto } from './import';

const zipSaying = (word) => libraryZip('greeter', { '/greeter/greeter.lua': `return "${word}"` });

beforeEach(() => {
  vi.stubEnv('DIORAMA_CONFIG_DIR', scratchDir());
  return () => vi.unstubAllEnvs();
});

async function serve(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, authorization: request.headers.authorization });
    answer(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(stop);
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, stop };
}

function gameNeeding(url) {
  const dir = scratchDir({
    'source/game.project': projectNeeding(url),
    'source/main.collection': instance('go', linked('script', '/a.script')),
    'source/a.script': 'print(require("greeter.greeter"))',
  });
  const module = join(dir, 'game/greeter/greeter.lua');
  return {
    dir,
    module: () => existsSync(module) && readFileSync(module, 'utf8'),
    async import(options = {}) {
      const { result } = await importInto(join(dir, 'source'), join(dir, 'game'), options);
      return [...result.unsupported, ...result.problems].map(({ message }) => message).join('\n');
    },
  };
}

test('nothing is downloaded unasked, and the report says how to ask', async () => {
  const { origin, requests } = await serve((_, response) => response.end(zipSaying('hello')));
  expect(await gameNeeding(`${origin}/greeter.zip`).import()).toMatch(/greeter.zip did not come in.*--download/);
  expect(requests).toEqual([]);
});

test('a download follows redirects, gives its password to the first server alone, and is kept', async () => {
  const files = await serve((_, response) => response.end(zipSaying('hello')));
  const front = await serve(({ url }, response) =>
    response.writeHead(302, { location: url === '/moved' ? `${files.origin}/zip` : '/moved' }).end(),
  );
  const game = gameNeeding(`${front.origin.replace('//', '//ada:secret@')}/greeter.zip`);
  expect([await game.import({ download: true }), game.module()]).toEqual(['', 'return "hello"']);
  expect(front.requests[0].authorization).toBe(`Basic ${btoa('ada:secret')}`);
  expect([await game.import(), game.module()]).toEqual(['', 'return "hello"']);
  expect(files.requests).toEqual([{ url: '/zip', authorization: undefined }]);
  expect(existsSync(join(game.dir, 'source/.internal'))).toBe(false);
});

test.each([
  ['a missing file', (_, response) => response.writeHead(404).end(), /status 404/],
  ['a page in place of the zip', (_, response) => response.end('<html>Sign in</html>'), /not a zip/],
  ['redirects without end', ({ url }, response) => response.writeHead(302, { location: url }).end(), /redirect/],
  [
    'a lost connection',
    (_, response) => response.writeHead(200, { 'content-length': 9999 }).write('PK', () => response.destroy()),
    /connection was lost|could not be reached/,
  ],
])('%s is reported, and the rest of the game comes in', async (_, answer, message) => {
  const game = gameNeeding(`${(await serve(answer)).origin}/greeter.zip`);
  expect(await game.import({ download: true })).toMatch(message);
  expect([game.module(), existsSync(join(game.dir, 'game/a.script.lua'))]).toEqual([false, true]);
});

test('--download takes a newer version, and when it fails says so and uses the earlier one', async () => {
  let word = 'first';
  const { origin, stop } = await serve((_, response) => response.end(zipSaying(word)));
  const game = gameNeeding(`${origin}/greeter/archive/master.zip`);
  await game.import({ download: true });
  word = 'second';
  expect([await game.import({ download: true }), game.module()]).toEqual(['', 'return "second"']);
  stop();
  expect(await game.import({ download: true })).toMatch(/could not be reached.*earlier import/);
  expect(game.module()).toBe('return "second"');
});

test.each([
  ['file:///greeter.zip', /not one of the web/],
  ['http://ada:__TOKEN__@127.0.0.1/greeter.zip', /variable of the environment/],
])('%s is not fetched', async (url, message) => {
  const fetched = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('fetched'));
  onTestFinished(() => fetched.mockRestore());
  expect(await gameNeeding(url).import({ download: true })).toMatch(message);
  expect(fetched).not.toHaveBeenCalled();
});

const TAGGED = 'https://example.com/ada/greeter/archive/refs/tags/v1.2.zip';

test.each(['greeter-1.2.zip', 'Greeter.zip'])('a folder gives the library as %s', async (name) => {
  const [game, libraries] = [gameNeeding(TAGGED), scratchDir({ [name]: zipSaying('hello') })];
  expect([await game.import({ libraries }), game.module()]).toEqual(['', 'return "hello"']);
});

test('a folder without the zip says which name it looked for', async () => {
  const libraries = scratchDir({ 'v1.2.zip': zipSaying('of some other library') });
  expect(await gameNeeding(TAGGED).import({ libraries })).toMatch(/has no greeter-v1.2.zip or greeter.zip/);
});

test('importing again on a computer that lacks the library is refused, and takes nothing away', async () => {
  const game = gameNeeding(TAGGED);
  await game.import({ libraries: scratchDir({ 'greeter.zip': zipSaying('hello') }) });
  vi.stubEnv('DIORAMA_CONFIG_DIR', scratchDir());
  await expect(game.import()).rejects.toThrow(/greeter.lua would be lost.*v1.2.zip. Import again/);
  expect(game.module()).toBe('return "hello"');
});

test('a library that never came in does not stand in the way of importing again', async () => {
  const game = gameNeeding(TAGGED);
  writeFiles(game.dir, { 'source/old/a.lua': 'return 1' });
  await game.import();
  rmSync(join(game.dir, 'source/old'), { recursive: true });
  await game.import();
  expect(existsSync(join(game.dir, 'game/old/a.lua'))).toBe(false);
});
