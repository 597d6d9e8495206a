import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { ELECTRON_VERSION } from '../../testing/electron-runtimes';
import { scratchDir } from '../../testing/scratch';
import { builtRelease, downloadedRuntime, zipNameOf } from './runtime';

const MACHINE = { target: 'windows', arch: 'x64' } as const;
const NAME = 'electron-v1.2.3-win32-x64.zip';
const CONTENT = randomBytes(400_000);
const RELEASE = { version: '1.2.3', checksums: { [NAME]: createHash('sha256').update(CONTENT).digest('hex') } };

const whole = (response) => response.writeHead(200, { 'content-length': CONTENT.length }).end(CONTENT);
const half = (response, then = () => {}) =>
  response.writeHead(200, { 'content-length': CONTENT.length }).write(CONTENT.subarray(0, 200_000), then);

/** A mirror on this machine, which gives these answers in turn. */
async function mirror(...answers) {
  const asked: string[] = [];
  const server = createServer((request, response) => answers[asked.push(request.url) - 1](response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  const configDir = scratchDir();
  vi.stubEnv('DIORAMA_CONFIG_DIR', configDir);
  vi.stubEnv('ELECTRON_MIRROR', `http://127.0.0.1:${server.address().port}/mirror/`);
  vi.stubEnv('ELECTRON_CUSTOM_DIR', '');
  onTestFinished(stop);
  const cache = join(configDir, 'runtimes');
  return { asked, stop, cache, download: (watch = {}) => downloadedRuntime(RELEASE, MACHINE, watch) };
}

it('downloads the runtime once, through a redirect and with progress, and again only if its copy is damaged', async () => {
  const { asked, download } = await mirror(
    (response) => response.writeHead(302, { location: '/store' }).end(),
    whole,
    whole,
  );
  const onProgress = vi.fn();
  const { location } = await download({ onProgress });
  expect(readFileSync(location).equals(CONTENT)).toBe(true);
  const fractions = onProgress.mock.calls.map(([fraction]) => fraction);
  expect([fractions[0], fractions.length > 2, fractions]).toEqual([0, true, fractions.toSorted()]);
  expect(onProgress).toHaveBeenLastCalledWith(1, 'Downloading Electron for Windows on x64');

  await download();
  expect(asked).toEqual([`/mirror/v1.2.3/${NAME}`, '/store']);

  writeFileSync(location, CONTENT.subarray(1));
  vi.stubEnv('ELECTRON_CUSTOM_DIR', '{{ version }}');
  await download();
  expect([asked[2], readFileSync(location).equals(CONTENT)]).toEqual([`/mirror/1.2.3/${NAME}`, true]);
});

it.each([
  ['other bytes', (response) => response.end('<html>Log in</html>'), 'wrong checksum'],
  ['a cut connection', (response) => half(response, () => response.destroy()), 'The connection was lost'],
  ['a 404', (response) => response.writeHead(404).end('No.'), 'status 404'],
])('says why after %s, keeps nothing, and works at the next try', async (_, answer, reason) => {
  const { cache, download } = await mirror(answer, whole);
  await expect(download()).rejects.toThrow(new RegExp(`from http://127.*${NAME}.*${reason}.*--runtime`));
  expect(readdirSync(cache)).toEqual([]);
  await download();
  expect(readdirSync(cache)).toEqual([NAME]);
});

it('says so when the connection ends before any answer', async () => {
  const { download } = await mirror((response) => response.destroy());
  await expect(download()).rejects.toThrow(/could not be reached \(other side closed\)/);
});

it('stops in the middle when asked, and clears away what a killed download left', async () => {
  const { cache, download } = await mirror(half, whole);
  const stop = new AbortController();
  const onProgress = (fraction) => fraction > 0 && stop.abort(new Error('Cancelled.'));
  await expect(download({ signal: stop.signal, onProgress })).rejects.toThrow(/^Cancelled\.$/);
  expect(readdirSync(cache)).toEqual([]);

  for (const name of ['.diorama-aa.tmp', '.diorama-bb.tmp']) writeFileSync(join(cache, name), 'part');
  utimesSync(join(cache, '.diorama-aa.tmp'), 0, 0);
  await download();
  expect(readdirSync(cache).sort()).toEqual(['.diorama-bb.tmp', NAME]);
});

it('is built with a checksum for every system and processor', async () => {
  const { version, checksums } = await builtRelease();
  expect(version).toBe(ELECTRON_VERSION);
  for (const target of ['windows', 'macos', 'linux'])
    for (const arch of ['x64', 'arm64'])
      expect(checksums[zipNameOf(version, { target, arch })]).toMatch(/^[\da-f]{64}$/);
});
