import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { encodeBundle } from '@diorama/engine/bundle/encoding';
import { type FileEntry, PROJECT_HEADER, STAMP_HEADER, TOKEN_HEADER } from '@diorama/engine/host/api';
import { toneWav } from '@diorama/engine/testing/sounds';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { buildGame } from '../cli/inputs';
import { loadProject } from '../projects/load';
import { openExport } from '../testing/exports';
import { sceneFiles, writeFiles } from '../testing/files';
import { scratchDir } from '../testing/scratch';
import { startServer } from './server';

vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof fs>();
  return { ...real, open: vi.fn(real.open) };
});

const SCENE = '/main.scene.json';
const SECRET = 'kept outside';
const file = (path: string) => `/api/file?path=${encodeURIComponent(path)}`;

async function serve() {
  const home = scratchDir({ 'outside/secret.txt': SECRET, 'game-twin/secret.txt': SECRET });
  const dir = join(home, 'game');
  writeFiles(dir, sceneFiles([{ id: 'a', components: [{ id: 's', type: 'sprite' }] }]));
  const places = {
    configDir: join(home, 'config'),
    projectsDir: join(home, 'projects'),
    examplesDir: join(home, 'examples'),
  };
  const server = await startServer({ dir }, places);
  onTestFinished(() => server.close());
  const { port, hash } = new URL(server.url);
  const credentials = { [TOKEN_HEADER]: hash.slice('#token='.length), [PROJECT_HEADER]: server.workspace.project!.id };

  /** Raw, since `fetch` would tidy the path and refuse the Host. An undefined header is left out. */
  const call = (method: string, path: string, body?: unknown, headers: Record<string, string | undefined> = {}) =>
    new Promise<{
      status: number;
      headers: Record<string, unknown>;
      text: string;
      json: ReturnType<typeof JSON.parse>;
    }>((resolve, reject) => {
      const sent = Object.fromEntries(Object.entries({ ...credentials, ...headers }).filter(([, value]) => value));
      request({ host: '127.0.0.1', port, method, path, headers: sent, agent: false }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        const isJson = response.headers['content-type']?.includes('application/json');
        resolve({ status: response.statusCode!, headers: response.headers, text, json: isJson && JSON.parse(text) });
      })
        .on('error', reject)
        .end(typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body));
    });
  return {
    home,
    dir,
    port,
    places,
    server,
    credentials,
    call,
    put: (path: string, text: string, stamp = 'none') => call('PUT', file(path), text, { [STAMP_HEADER]: stamp }),
    remove: (path: string, stamp: string) => call('DELETE', file(path), undefined, { [STAMP_HEADER]: stamp }),
    stampOf: async (path: string) => (await call('GET', file(path))).headers[STAMP_HEADER] as string,
    paths: async () => (await call('GET', '/api/files')).json.files.map(({ path }: FileEntry) => path),
    read: (path: string) => readFileSync(join(dir, path), 'utf8'),
  };
}

describe('guards', () => {
  const ROUTES = [
    'GET session',
    'GET browse',
    'POST open',
    'POST new',
    'POST example',
    'POST close',
    'GET preferences',
  ].concat([
    'POST preferences',
    'GET files',
    'GET file',
    'PUT file',
    'DELETE file',
    'GET events',
    'PUT export',
    'GET export/script',
  ]);

  it('refuse every route without the token, from a foreign host or origin, and from the player', async () => {
    const { call, port, credentials } = await serve();
    const cases: [Record<string, string | undefined>, number][] = [
      [{ [TOKEN_HEADER]: undefined }, 401],
      [{ [TOKEN_HEADER]: '0'.repeat(credentials[TOKEN_HEADER].length) }, 401],
      [{ [TOKEN_HEADER]: undefined, cookie: `token=${credentials[TOKEN_HEADER]}` }, 401],
      [{ host: `elsewhere.example:${port}` }, 403],
      [{ origin: 'https://elsewhere.example' }, 403],
      [{ origin: `http://localhost:${port}` }, 403],
      [{ origin: 'null' }, 403],
      [{ host: `localhost:${port}` }, 404],
    ];
    for (const [method, name] of ROUTES.map((route) => route.split(' '))) {
      for (const [headers, status] of cases)
        expect(
          (await call(method, `/api/${name}`, undefined, headers)).status,
          `${name} ${JSON.stringify(headers)}`,
        ).toBe(status);
    }
    expect((await call('GET', '/%61pi/session', undefined, { [TOKEN_HEADER]: undefined })).status).toBe(401);
    expect((await call('GET', '/api/session', undefined, { origin: `http://127.0.0.1:${port}` })).status).toBe(200);
  });

  it('keep file routes inside the project, by path and by link', async () => {
    const { call, put, remove, paths, home, dir } = await serve();
    symlinkSync(join(home, 'outside'), join(dir, 'folder-link'), 'junction');
    symlinkSync(join(home, 'game-twin/secret.txt'), join(dir, 'file-link.txt'));
    symlinkSync(join(home, 'outside/absent.txt'), join(dir, 'dangling.txt'));
    symlinkSync(dir, join(dir, 'loop'), 'junction');
    writeFiles(dir, { '.git/config': SECRET, 'node_modules/a/index.js': SECRET });
    const escapes = [
      '/../outside/secret.txt',
      '../outside/secret.txt',
      '/a/../../outside/secret.txt',
      '/..\\outside\\secret.txt',
    ];
    const links = ['/folder-link/secret.txt', '/folder-link/new/new.txt', '/file-link.txt', '/dangling.txt'];
    for (const path of [
      ...escapes,
      ...links,
      '/.git/config',
      '/node_modules/a/index.js',
      '/',
      `/${home}/outside/secret.txt`,
    ]) {
      const answers = [await call('GET', file(path)), await put(path, 'x'), await remove(path, 'none')];
      expect(
        answers.map(({ status }) => status),
        path,
      ).toEqual([403, 403, 403]);
    }
    expect(readdirSync(join(home, 'outside'))).toEqual(['secret.txt']);
    expect(readFileSync(join(home, 'game-twin/secret.txt'), 'utf8')).toBe(SECRET);
    expect(await paths()).toEqual(['/diorama.json', SCENE]);
  });

  it('serve nothing but the build as static files', async () => {
    const { call, port } = await serve();
    for (const host of [`127.0.0.1:${port}`, `localhost:${port}`]) {
      for (const path of [
        '/../../package.json',
        '/..%2f..%2fpackage.json',
        '/..%5c..%5cpackage.json',
        '/%2e%2e/main/cli.js',
        SCENE,
      ])
        expect([400, 404], path).toContain((await call('GET', path, undefined, { host })).status);
    }
  });

  it('keep a project file from running as a page, and the player from connecting', async () => {
    const { call, put, port } = await serve();
    await put('/page.html', '<script></script>');
    expect((await call('GET', file('/page.html'))).headers).toMatchObject({
      'content-type': 'application/octet-stream',
      'x-content-type-options': 'nosniff',
      'content-security-policy': expect.stringMatching(/; sandbox$/),
    });
    const { headers } = await call('GET', '/play.html', undefined, { host: `localhost:${port}` });
    expect(headers['content-security-policy']).toContain("connect-src 'none'");
  });

  it('keep a window on a closed project out of the next', async () => {
    const { call, put, home } = await serve();
    await call('POST', '/api/new', { dir: join(home, 'next') });
    expect((await put('/late.txt', 'x')).status).toBe(403);
    expect(existsSync(join(home, 'next/late.txt'))).toBe(false);
  });

  it('answer malformed requests with a reason, never a crash or an outside file', async () => {
    const { call } = await serve();
    const part = fc.constantFrom('/', '..', '.', '\\', '\0', '%2e', 'outside', 'secret.txt', 'é', ' ', 'diorama.json');
    const path = fc.array(part, { maxLength: 8 }).map((parts) => parts.join(''));
    const route = fc.constantFrom('open', 'new', 'example', 'preferences');
    const property = fc.asyncProperty(path, route, fc.oneof(fc.json(), fc.string()), async (path, route, body) => {
      for (const answer of [await call('GET', file(path)), await call('POST', `/api/${route}`, body)]) {
        expect(answer.status).toBeLessThan(500);
        expect(answer.text).not.toContain(SECRET);
        if (answer.status !== 200) expect(answer.json.message).toMatch(/\w/);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe('writing', () => {
  it('needs the current stamp', async () => {
    const { call, put, remove, stampOf, read, dir } = await serve();
    const seen = await stampOf(SCENE);
    writeFileSync(join(dir, SCENE), 'theirs');
    expect([await put(SCENE, 'ours', seen), await put(SCENE, 'ours'), await remove(SCENE, seen)]).toMatchObject(
      Array(3).fill({ status: 409 }),
    );
    expect((await call('PUT', file(SCENE), 'ours')).status).toBe(400);
    expect(read(SCENE)).toBe('theirs');
    const { json } = await put(SCENE, 'ours', await stampOf(SCENE));
    expect([read(SCENE), json.stamp]).toEqual(['ours', await stampOf(SCENE)]);
    expect((await remove(SCENE, json.stamp)).json).toEqual({ stamp: 'none' });
    expect(readdirSync(dir)).toEqual(['diorama.json']);
  });

  it('lets exactly one of several racing writes through', async () => {
    const { put, read } = await serve();
    const answers = await Promise.all(['0', '1', '2', '3'].map((text) => put('/new folder/é.png', text)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
    expect(read('/new folder/é.png')).toBe(String(answers.findIndex(({ status }) => status === 200)));
  });

  it('leaves the file whole when the disk fills up half way', async () => {
    const { put, stampOf, read, dir } = await serve();
    const [before, stamp] = [read(SCENE), await stampOf(SCENE)];
    const open = vi.mocked(fs.open).getMockImplementation()!;
    vi.mocked(fs.open).mockImplementationOnce(async (...args) => {
      const handle = await open(...args);
      handle.writeFile = async () => {
        await handle.write('half');
        throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
      };
      return handle;
    });
    const { status, json } = await put(SCENE, 'half and the rest', stamp);
    expect([status, json.message]).toEqual([
      500,
      expect.stringMatching(/main.scene.json could not be saved. The disk is full/),
    ]);
    expect([read(SCENE), readdirSync(dir).length]).toEqual([before, 2]);
    expect((await put(SCENE, 'again', stamp)).status).toBe(200);
  });

  it('refuses a new name that another system could not hold', async () => {
    expect((await (await serve()).put('/what?.png', 'x')).json.message).toContain('Choose a name');
  });
});

it('streams changes on disk and its own, but none from hidden folders', async () => {
  const { server, credentials, dir, put, stampOf, call } = await serve();
  const response = await fetch(`${server.origins.editor}/api/events`, { headers: credentials });
  const latest: Record<string, string> = {};
  const ended = (async () => {
    for await (const text of response.body!.pipeThrough(new TextDecoderStream()))
      for (const { path, stamp } of text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)))
        latest[path] = stamp;
  })();
  writeFiles(dir, { '.git/index': 'x', 'node_modules/a.js': 'x', 'art/new.png': 'x' });
  for (const text of ['one', 'two', 'six']) writeFileSync(join(dir, SCENE), text);
  rmSync(join(dir, 'diorama.json'));
  const own = (await put('/own.txt', 'x')).json.stamp;
  const expected = {
    [SCENE]: await stampOf(SCENE),
    '/art/new.png': await stampOf('/art/new.png'),
    '/diorama.json': 'none',
    '/own.txt': own,
  };
  await expect.poll(() => latest, { timeout: 15_000 }).toEqual(expected);
  await call('POST', '/api/close');
  await ended;
});

describe('the session', () => {
  it('opens a copy of an example, and the same copy the next time', async () => {
    const { call, places } = await serve();
    writeFiles(join(places.examplesDir, 'alpha'), sceneFiles([], { name: 'Later' }));
    writeFiles(join(places.examplesDir, 'zebra'), {
      ...sceneFiles([], { name: 'First' }),
      '.example/info.json': { description: 'Stripes', order: 1 },
      '.example/thumbnail.png': 'png',
    });
    const { json } = await call('POST', '/api/example', { template: 'zebra' });
    expect(json.examples).toEqual([
      { template: 'zebra', name: 'First', description: 'Stripes', thumbnail: 'data:image/png;base64,cG5n' },
      { template: 'alpha', name: 'Later', description: '' },
    ]);
    const copy = join(places.projectsDir, 'zebra');
    expect(json.recent.map(({ name }: { name: string }) => name)).toEqual(['First', 'Test']);
    expect([json.project.dir, readdirSync(copy)]).toEqual([
      copy,
      ['.diorama', 'diorama.json', 'main.scene.json', 'tsconfig.json'],
    ]);
    writeFileSync(join(copy, SCENE), 'my work');
    const next = await startServer({ example: true }, places);
    onTestFinished(() => next.close());
    expect([next.workspace.project?.folder.dir, readFileSync(join(copy, SCENE), 'utf8')]).toEqual([copy, 'my work']);
    expect((await call('POST', '/api/example', { template: '../game' })).status).toBe(404);
  });

  it('keeps the open project when another cannot be opened or made', async () => {
    const { call, home, dir } = await serve();
    for (const route of ['open', 'new']) {
      for (const other of [join(home, 'outside'), 'relative'])
        expect((await call('POST', `/api/${route}`, { dir: other })).json.message).toContain(other);
    }
    expect((await call('GET', '/api/session')).json.project.dir).toBe(dir);
    const listing = (await call('GET', `/api/browse?dir=${encodeURIComponent(join(home, 'not/yet'))}`)).json;
    expect(listing).toMatchObject({
      dir: home,
      folders: expect.arrayContaining([{ name: 'game', dir, isProject: true }]),
    });
  });

  it('merges preferences, even over a damaged file', async () => {
    const { call, places } = await serve();
    writeFiles(places.configDir, { 'preferences.json': '{ "cut' });
    await Promise.all([
      call('POST', '/api/preferences', { theme: 'light' }),
      call('POST', '/api/preferences', { snap: 8 }),
    ]);
    expect((await call('GET', '/api/preferences')).json).toEqual({ theme: 'light', snap: 8 });
  });
});

it('exports a bundle, with a breakdown that accounts for its size', async () => {
  const { call, dir, paths } = await serve();
  const bundle = (await buildGame(await loadProject(dir))).bundle!;
  const route = `/api/export?out=${encodeURIComponent(join(dir, 'build'))}`;
  expect((await call('PUT', route, 'no game')).status).toBe(400);
  expect((await call('PUT', route, encodeBundle({ ...bundle, features: ['../play'] }))).status).toBe(400);
  const { json } = await call('PUT', route, encodeBundle(bundle));
  expect(json.parts.map(({ name }: { name: string }) => name)).toEqual(
    expect.arrayContaining(['Engine', 'Sprite', SCENE]),
  );
  const accounted = json.parts.reduce((total: number, { bytes }: { bytes: number }) => total + bytes, 0);
  expect(accounted / json.bytes).toBeCloseTo(1, 2);
  expect((await call('GET', '/api/export/script')).text === readFileSync(join(dir, 'build/game.js'), 'utf8')).toBe(
    true,
  );
  expect(await paths()).toEqual(['/diorama.json', SCENE]);
});

it('exports a bundle in the form of Diorama 0.1, which has its assets inside and no manifest', async () => {
  const { call, dir } = await serve();
  const { manifest, uses, ...old } = (await buildGame(await loadProject(dir))).bundle!;
  const body = encodeBundle({ ...old, assets: { '/tone.wav': toneWav(0.5) } });
  expect((await call('PUT', `/api/export?out=${encodeURIComponent(join(dir, 'build'))}`, body)).status).toBe(200);
  const { bundle } = await openExport(join(dir, 'build'));
  expect({ bytes: bundle.assets['/tone.wav'], facts: bundle.data['/tone.wav'] }).toEqual({
    bytes: toneWav(0.5),
    facts: { seconds: 0.5 },
  });
});
