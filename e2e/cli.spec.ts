import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findElectron } from '../main/launch/installed-programs.mjs';
import { writeFiles } from '../main/testing/files';
import { ROOT } from './support/cli';
import { expect, sceneFiles, test } from './support/fixtures';

const SCENE = '/main.scene.json';
const SHIP = [
  { id: 'ship', position: [10, 20, 0], rotation: 90, components: [{ id: 'body', type: 'sprite' }] },
  { id: 'name', parent: 'ship', position: [5, 0, 0], components: [{ id: 'text', type: 'label' }] },
];

test('new makes a project that checks and runs, and never fills a folder in use', async ({ cli, scratch }) => {
  expect((await cli.run('new', 'my game')).status).toBe(0);
  expect((await cli.run('check', 'my game', '--json')).json).toEqual({ problems: [] });
  expect((await cli.run('run', 'my game', '--frames', '0', '--json')).json).toMatchObject({
    frame: 0,
    objects: [{ id: '/camera', components: { camera: { type: 'camera', enabled: true } } }],
  });
  writeFiles(scratch, { 'used/notes.txt': 'mine' });
  expect(await cli.run('new', 'used')).toMatchObject({ status: 1, stderr: expect.stringContaining('already in use') });
  expect(readdirSync(join(scratch, 'used'))).toEqual(['notes.txt']);
});

test('wrong usage exits 2, still with one JSON value', async ({ cli }) => {
  for (const args of [
    ['check'],
    ['run', '.'],
    ['run', '.', '--frames', '1.5'],
    ['export', '.'],
    ['check', '.', '--fast'],
    ['new', 'a', '--template', '../main'],
  ]) {
    const { status, json } = await cli.run(...args, '--json');
    expect([status, json.problems], args.join(' ')).toMatchObject([2, [{ severity: 'error' }]]);
  }
  expect(await cli.run('chek')).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean "check"?') });
  expect(await cli.run('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('export') });
});

test('a folder that is no project exits 1', async ({ cli }) => {
  for (const args of [
    ['check', 'absent'],
    ['check', '.'],
    ['run', '.', '--frames', '1'],
    ['export', '.', '--out', 'web'],
  ])
    expect(await cli.run(...args, '--json')).toMatchObject({
      status: 1,
      json: { problems: [{ file: '/diorama.json' }] },
    });
  expect((await cli.run('open', '.', '--no-window')).status).toBe(1);
});

test('damaged, missing and newer files are named with their lines, and the rest stays usable', async ({
  cli,
  makeProject,
  scratch,
}) => {
  const broken = {
    '/cut.scene.json': '{\n"format": 1,\n"objects": [',
    '/future.scene.json': '{\n"format": 99 }',
    '/gone.scene.json':
      '{ "objects": [\n{ "id": "a", "components": [\n{ "id": "s", "type": "sprite",\n"image": "/gone.png" } ] } ] }',
    '/keys.replay.json': '{ "events": [\n{ "frame": 1, "down": "KeyW" },\n{ "frame": 2, "dwon": "KeyW" } ] }',
    '/merge.scene.json': '{\n<<<<<<< ours\n=======\n>>>>>>> theirs\n}',
  };
  const project = makeProject({ files: { ...sceneFiles(SHIP), ...broken } });
  const { status, json } = await cli.run('check', project.dir, '--json');
  expect(status).toBe(1);
  expect(json.problems).toMatchObject([
    { severity: 'error', file: '/cut.scene.json', line: 3 },
    { file: '/future.scene.json', line: 2, message: expect.stringContaining('Update Diorama') },
    { file: '/gone.scene.json', line: 4, field: 'image' },
    { file: '/keys.replay.json', line: 3, message: expect.stringContaining('Did you mean "down"?') },
    { file: '/merge.scene.json', line: 2, message: expect.stringContaining('merge conflict') },
  ]);

  const run = (...args: string[]) => cli.run('run', project.dir, '--frames', '1', '--json', ...args);
  expect((await run()).status).toBe(0);
  expect(await run('--scene', '/cut.scene.json')).toMatchObject({ status: 1, json: { problems: [json.problems[0]] } });
  expect(await run('--replay', 'keys.replay.json')).toMatchObject({
    status: 1,
    json: { problems: [json.problems[3]] },
  });
  writeFiles(scratch, { 'add.json': [{ op: 'addObjects', objects: [{ id: 'new' }] }], 'none.json': [] });
  for (const scene of ['/cut.scene.json', '/future.scene.json', '/absent.scene.json']) {
    for (const commands of ['add.json', 'none.json']) {
      const edit = await cli.run('edit', project.dir, '--scene', scene, '--commands', commands, '--json');
      expect(edit).toMatchObject({ status: 1, json: { problems: [{ file: scene }] } });
    }
  }
  for (const [path, text] of Object.entries(broken)) expect(project.read(path)).toBe(text);
  expect((await cli.run('edit', project.dir, '--scene', SCENE, '--commands', 'add.json')).status).toBe(0);
});

test('warnings exit 0', async ({ cli, makeProject }) => {
  const { dir } = makeProject({ files: sceneFiles([{ id: 'a', components: [{ id: 's', type: 'sprit' }] }]) });
  expect(await cli.run('check', dir, '--json')).toMatchObject({
    status: 0,
    json: { problems: [{ severity: 'warning' }] },
  });
});

test('edit applies all of its commands or none, and saves an invalid value', async ({ cli, makeProject, scratch }) => {
  const project = makeProject({ files: sceneFiles(SHIP) });
  const edit = (commands: unknown) => {
    writeFiles(scratch, { 'commands.json': commands });
    return cli.run('edit', project.dir, '--scene', SCENE, '--commands', 'commands.json', '--json');
  };
  const before = project.read(SCENE);
  const move = { op: 'moveComponent', object: 'ship', component: 'body', to: 'name' };
  for (const commands of [
    [move, { op: 'reparent', object: 'ship', parent: 'name' }],
    [move, { op: 'fly' }],
    move,
    '[{',
  ]) {
    expect((await edit(commands)).status).toBe(1);
    expect(project.read(SCENE)).toBe(before);
  }

  expect(await edit([move, { op: 'reparent', object: 'name', parent: null }])).toMatchObject({
    status: 0,
    json: { problems: [] },
  });
  expect((await cli.run('run', project.dir, '--frames', '0', '--json')).json.objects).toMatchObject([
    { id: '/ship', components: {} },
    { id: '/name', position: [10, 25, 0], rotation: expect.closeTo(90), components: { body: { type: 'sprite' } } },
  ]);

  const { status, json } = await edit([{ op: 'set', object: 'name', component: 'text', field: 'fontSize', value: -3 }]);
  expect([status, json.problems]).toMatchObject([1, [{ file: SCENE, field: 'fontSize' }]]);
  expect(project.read(SCENE).split('\n')[json.problems[0].line - 1]).toContain('"fontSize": -3');
});

test('run takes its seed from --seed, else from the replay', async ({ cli, makeProject }) => {
  const { dir } = makeProject({ files: { ...sceneFiles(SHIP), '/seven.replay.json': { format: 1, seed: 7 } } });
  const hashOf = async (...args: string[]) => (await cli.run('run', dir, '--frames', '5', '--json', ...args)).json.hash;
  const replay = ['--replay', join(dir, 'seven.replay.json')];
  const [plain, seven] = [await hashOf(), await hashOf('--seed', '7')];
  expect(plain).not.toBe(seven);
  expect([await hashOf(...replay), await hashOf(...replay, '--seed', '0')]).toEqual([seven, plain]);
});

test('run stops at its limits of time and memory', async ({ cli, makeProject }) => {
  const objects = Array.from({ length: 40_000 }, (_, i) => ({
    id: `o${i}`,
    components: [{ id: 's', type: 'sprite' }],
  }));
  const [small, large] = [SHIP, objects].map((list) => makeProject({ files: sceneFiles(list) }).dir);
  for (const [dir, limit, value] of [
    [small, '--timeout', '1'],
    [large, '--memory', '16'],
  ]) {
    const result = await cli.run('run', dir, '--frames', '1000000000', limit, value, '--json');
    expect(result).toMatchObject({
      status: 1,
      json: { problems: [{ message: expect.stringContaining(`raise ${limit}`) }] },
    });
  }
});

test('open names a port that is in use', async ({ cli }) => {
  const { port } = new URL((await cli.serve('--no-window')).url);
  expect(await cli.run('--no-window', '--port', port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('in use'),
  });
});

test('open falls back from an app window to the default browser, and keeps serving', async ({ cli, scratch }) => {
  test.skip(process.platform !== 'linux' || findElectron(ROOT) !== undefined, 'This needs Linux without Electron.');
  const calls = join(scratch, 'calls');
  for (const name of ['chromium', 'xdg-open']) {
    writeFiles(scratch, { calls: '', [`bin/${name}`]: `#!/bin/sh\necho ${name} "$1" >> '${calls}'\nexit 1\n` });
    chmodSync(join(scratch, 'bin', name), 0o755);
  }
  Object.assign(cli.env, { PATH: join(scratch, 'bin'), DISPLAY: ':unused', DIORAMA_BROWSER: '' });
  const { url } = await cli.serve();
  await expect.poll(() => readFileSync(calls, 'utf8')).toBe(`chromium --app=${url}\nxdg-open ${url}\n`);
  expect((await fetch(new URL('/api/session', url))).status).toBe(401);
});
