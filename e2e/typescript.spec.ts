import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, sceneFiles, test } from './support/fixtures';

const gameOf = (code: string) => ({
  ...sceneFiles([{ id: 'logic', components: [{ id: 'code', file: '/my game.ts' }] }]),
  '/my game.ts': `import { Commands, defineSystem, Query, Transform } from 'diorama';\n${code}`,
});

test('a module that leans on Math gives the same hash in Node and in an export that carries no Lua', async ({
  page,
  cli,
  makeProject,
  scratch,
}) => {
  const code = `export const swarm = defineSystem([Commands(), Query(Transform)], (commands, all) => {
    commands.spawn().insert(Transform, { position: [Math.random(), 1] });
    for (const [, { position }] of all) position.x = Math.tan(position.x * 7) + Math.abs(Math.cos(position.x)) ** 1.3 + Math.atan2(position.x, 3);
  });`;
  const { dir } = makeProject({ files: gameOf(code) });
  const { json, status } = await cli.run('run', dir, '--frames', '100', '--json');
  expect([status, json.objects.length]).toEqual([0, 101]);
  const out = join(scratch, 'game.html');
  await cli.run('export', dir, '--out', out);
  await page.goto(pathToFileURL(out).href);
  expect((await page.evaluate(() => window.diorama.run({ frames: 100 }))).hash).toBe(json.hash);
  expect(await page.evaluate(() => window.dioramaFeatures.map(({ schema }) => schema.name))).not.toContain('lua');
});

test('an export without physics, GUIs or tile maps has their constants, and refuses their functions with a reason', async ({
  page,
  cli,
  makeProject,
  scratch,
}) => {
  const source = `function init()
    local _, why = pcall(physics.get_gravity)
    go.set_position(vmath.vector3(#why, tilemap.V_FLIP, #gui.PIVOT_NE))
  end`;
  const files = { ...sceneFiles([{ id: 'a', components: [{ id: 'code', file: '/a.lua' }] }]), '/a.lua': source };
  const { dir } = makeProject({ files });
  const { json } = await cli.run('run', dir, '--frames', '2', '--json');
  const out = join(scratch, 'game.html');
  await cli.run('export', dir, '--out', out);
  await page.goto(pathToFileURL(out).href);
  expect(json.problems).toEqual([]);
  expect((await page.evaluate(() => window.diorama.run({ frames: 2 }))).hash).toBe(json.hash);
});

test('diorama run exits 1 on an endless loop, with its file and line, and check runs none of it', async ({
  cli,
  makeProject,
}) => {
  const { dir } = makeProject({ files: gameOf('\nfor (;;) {}') });
  expect((await cli.run('check', dir)).status).toBe(0);
  const { json, status } = await cli.run('run', dir, '--frames', '5', '--json');
  expect([status, json.problems]).toMatchObject([
    1,
    [{ file: '/my game.ts', line: 3, message: expect.stringContaining('endless loop') }],
  ]);
});
