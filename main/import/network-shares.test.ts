// No network is used: the shares are folders, which the mocked disk gives the paths that Windows would.
import { join } from 'node:path';
import { portablePath, resolveSource } from '@diorama/engine/import/source';
import { afterEach, expect, test, vi } from 'vitest';
import { importInto } from '../cli/import';
import { reimport } from '../cli/reimport';
import { importRoutes } from '../server/import-routes';
import { disk, resetDisk } from '../testing/foreign-disk';
import { sheet, workbench } from '../testing/reimport';
import { scratchDir } from '../testing/scratch';
import { reachOf } from './network-shares';

vi.mock('node:fs', async (original) => (await import('../testing/foreign-disk')).foreignFs(await original()));
vi.mock('node:fs/promises', async (original) =>
  (await import('../testing/foreign-disk')).foreignPromises(await original()),
);
// As on Windows, a path keeps two leading slashes.
vi.mock('node:path', async (original) => {
  const real = await original();
  return { ...real, resolve: (...parts) => (parts.at(-1)?.startsWith('//') ? '/' : '') + real.resolve(...parts) };
});
afterEach(resetDisk);

const MAP = '//nas/art/maps/level.tmx';
const mapWith = (image) => `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1">
    <image source="${image}" width="8" height="8"/>
  </tileset>
  <layer id="1" name="ground" width="1" height="1"><data encoding="csv">1</data></layer>
</map>`;

function network(image = '../tiles.png') {
  const bench = workbench({
    '/net/nas/art/maps/level.tmx': mapWith(image),
    '/net/nas/art/tiles.png': sheet(1, 1),
    '/net/other/art/tiles.png': sheet(1, 1),
  });
  const net = join(bench.home, 'net');
  const machines = new Set();
  disk.resolve = (location) => {
    if (!location.startsWith('//')) return location.replace(/^\/Z:/, `${net}/nas/art`);
    machines.add(location.split('/')[2]);
    return net + location.slice(1);
  };
  disk.report = (location) => location.replace(net, '/');
  return { ...bench, machines };
}

test.each([
  ['..\\tiles.png', '//nas/art/tiles.png'],
  ['../../../../other/art/a.png', '//nas/art/other/art/a.png'],
  ['\\\\NAS\\Art\\a.png', '//nas/art/a.png'],
  ['//nas/art/../secret/a.png', '//nas/art/secret/a.png'],
  ['//nas/secret/a.png', '/nas/secret/a.png'],
  ['\\\\other\\art\\a.png', '/other/art/a.png'],
  ['\\\\?\\UNC\\other\\art\\a.png', '/?/UNC/other/art/a.png'],
  ['C:\\a.png', 'C:/a.png'],
])('%s in a file on a share leads to %s', (reference, path) => {
  expect(resolveSource(MAP, reference)).toBe(path);
});

test('a file on this machine leads to no share, and only paths on one share are relative', () => {
  expect(resolveSource('C:/maps/level.tmx', '//nas/art/a.png')).toBe('/nas/art/a.png');
  expect(portablePath('//nas/art/game/', MAP)).toBe('../maps/level.tmx');
  for (const dir of ['C:/game/', '/game/', '//nas/code/game/']) expect(portablePath(dir, MAP)).toBe(MAP);
});

test("the project's own share is within reach, and no other share or device is", () => {
  const canReach = reachOf(scratchDir(), () => '\\\\NAS\\art\\game');
  const others = ['//nas/artwork/a', '\\\\other\\art\\a', '/\\other/art', '//nas', '//?/UNC/nas/art/a', '//./pipe/a'];
  expect([MAP, 'C:/a.png', ...others].filter(canReach)).toEqual([MAP, 'C:/a.png']);
});

test.each([MAP, '/Z:/maps/level.tmx'])('%s imports with its picture, and updates', async (source) => {
  const { dir, write } = network();
  const { result } = await importInto(source, dir);
  expect(result).toMatchObject({ problems: [], created: expect.arrayContaining(['/imported/level/tiles.png']) });
  expect((await reimport(dir)).result).toMatchObject({ imports: [{ source: MAP, state: 'current' }] });
  write({ '/net/nas/art/tiles.png': sheet(1, 1, 5) });
  expect((await reimport(dir)).result).toMatchObject({ imports: [{ state: 'changed' }], problems: [] });
  expect((await reimport(dir)).result).toMatchObject({ imports: [{ state: 'current' }] });
});

test('a path in a foreign file reaches no other machine, even one that the user has imported from', async () => {
  const { home, dir, machines } = network('\\\\other\\art\\tiles.png');
  await importInto('//other/art/tiles.png', join(home, 'earlier'));
  machines.clear();
  const { result } = await importInto(MAP, dir);
  expect(result.problems).toMatchObject([{ message: expect.stringContaining('is missing') }]);
  expect([...machines]).toEqual(['nas']);
});

test("the record in someone else's project reaches no share until this user chooses it", async () => {
  const { dir, machines } = network();
  await importInto(MAP, dir);
  const configDir = scratchDir();
  vi.stubEnv('DIORAMA_CONFIG_DIR', configDir);
  machines.clear();
  const post = async (route, body) =>
    (await importRoutes(configDir, () => dir).request(route, { method: 'POST', body: JSON.stringify(body) })).json();
  const get = (route) =>
    importRoutes(configDir, () => dir)
      .onError((error) => new Response(error.message))
      .request(`${route}?location=${MAP}`);

  expect((await reimport(dir)).result).toMatchObject({ imports: [{ state: 'missing' }] });
  expect(await post('/import/hashes', { locations: [MAP] })).toEqual({ hashes: [null] });
  expect((await get('/import/file')).status).toBe(204);
  expect(await (await get('/import/list')).text()).toContain('Use Locate');
  expect([...machines]).toEqual([]);

  expect(await post('/import/choose', { location: MAP })).toEqual({ path: MAP });
  expect(await post('/import/hashes', { locations: [MAP] })).toEqual({ hashes: [expect.any(String)] });
  expect(await (await get('/import/file')).text()).toBe(mapWith('../tiles.png'));
  expect((await reimport(dir)).result).toMatchObject({ imports: [{ state: 'current' }] });
});
