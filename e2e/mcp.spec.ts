import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type Cli, ROOT } from './support/cli';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { Pixels, solidPng } from './support/pixels';

const files = sceneFiles([{ id: 'eye', components: [{ id: 'camera', type: 'camera' }] }]);

const WALK = `import { defineScript, go, input } from 'diorama';
export default defineScript({ update() {
  if (input.isDown('key_right')) go.set('.', 'position.x', go.get('.', 'position.x') + 10);
} });`;
const ADD_HERO = [
  { op: 'createFile', file: '/walk.ts', text: WALK },
  {
    op: 'addObjects',
    objects: [
      {
        id: 'hero',
        components: [
          { id: 'art', type: 'sprite', size: [200, 200] },
          { id: 'code', file: '/walk.ts' },
        ],
      },
    ],
  },
];
const ADD_ART = [
  { op: 'createFile', file: '/red.png', base64: solidPng(4, 4, [255, 0, 0]).toString('base64') },
  { op: 'set', object: 'hero', component: 'art', field: 'image', value: '/red.png' },
];
const PLAY = { frames: 40, events: [{ frame: 11, down: 'ArrowRight' }] };
const scene = '/main.scene.json';

const clients: Client[] = [];
test.afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

async function connect(cli: Cli, dir: string) {
  const client = new Client({ name: 'test', version: '1' });
  clients.push(client);
  const args = [join(ROOT, 'scripts/diorama.mjs'), 'mcp', dir];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: cli.env as Record<string, string> }),
  );
  const raw = (name: string, given = {}) => client.callTool({ name, arguments: given });
  const call = async (name: string, given = {}) => {
    const { content, isError = false } = await raw(name, given);
    return { isError, ...JSON.parse(content.at(-1).text) };
  };
  return { raw, call };
}

test('a client makes, checks, plays, looks at and exports a scene', async ({ cli, makeProject, scratch }) => {
  const project = await makeProject({ files });
  const { raw, call } = await connect(cli, project.dir);
  expect(await call('project')).toMatchObject({ editor: null, files: ['/diorama.json', scene] });
  expect((await call('schemas')).components.sprite).toBeTruthy();
  expect((await call('schemas', { names: ['sprite', 'commands'] })).sprite.properties.size.type).toBe('array');
  expect((await raw('manual', { page: 'script-api' })).content[0].text).toContain('go.get_position');

  const refused = await call('edit', { scene, commands: [...ADD_HERO, { op: 'removeObject', object: 'heor' }] });
  expect(refused).toMatchObject({
    isError: true,
    outcome: 'Nothing was changed.',
    problems: [{ message: expect.stringContaining('heor') }],
  });
  const edits = await Promise.all([ADD_HERO, ADD_ART].map((commands) => call('edit', { commands })));
  expect(edits).toMatchObject([{ problems: [] }, { problems: [] }]);
  expect((await call('read_scene', { match: 'hero' })).objects).toMatchObject([
    { id: 'hero', components: [{ values: { image: '/red.png' } }, {}] },
  ]);
  expect(await call('check')).toEqual({ isError: false, problems: [] });

  expect((await call('run', PLAY)).objects[1]).toMatchObject({ id: '/hero', position: [300, 0, 0] });
  expect((await call('why', { ...PLAY, object: 'hero', field: 'position.x', from: 40 })).changes).toEqual([
    { frame: 40, file: '/walk.ts', line: 3, before: 290, after: 300 },
  ]);
  const [image] = (await raw('picture', PLAY)).content;
  const red = new Pixels(Buffer.from(image.data, 'base64')).find([255, 0, 0]);
  expect([red.x, red.y, red.count / 100].map((each) => Math.round(each / 10))).toEqual([63, 27, 10]);
  expect(await call('test')).toMatchObject({ passed: 0, failed: 0 });
  expect(await call('export', { out: join(scratch, 'game.html') })).toMatchObject({ isError: false });
  expect(existsSync(join(scratch, 'game.html'))).toBe(true);
  expect((await call('read_file', { path: '/wlak.ts' })).problems[0].message).toContain(
    '/wlak.ts does not exist. Did you mean "/walk.ts"?',
  );
});

test("with the editor open, a client's edits are undo steps there, and it sees what is unsaved", async ({
  cli,
  openEditor,
  page,
}) => {
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  const { call } = await connect(cli, project.dir);
  await editor.select('eye');
  await expect
    .poll(async () => (await call('project')).editor)
    .toEqual({ activeScene: scene, selection: ['eye'], unsaved: [] });

  expect(await call('edit', { scene, commands: ADD_HERO, label: 'Add a hero' })).toMatchObject({
    isError: false,
    problems: [],
  });
  await expect(editor.row('hero')).toBeVisible();
  expect(project.read(scene)).not.toContain('hero');
  expect((await call('run', PLAY)).objects[1].position).toEqual([300, 0, 0]);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editor.row('hero')).toHaveCount(0);
  expect((await call('read_scene')).objects).toHaveLength(1);
  await page.keyboard.press('ControlOrMeta+Shift+Z');

  await call('edit', { scene, commands: ADD_ART });
  expect((await call('check')).problems[0].message).toContain('/red.png is new or moved in the editor');
  expect(await call('save')).toEqual({ isError: false, unsaved: [] });
  expect(project.read(scene)).toContain('/red.png');

  // With the window gone, edits go to the disk.
  await page.close();
  await expect.poll(async () => (await call('project')).editor).toBeNull();
  expect((await call('edit', { scene, commands: [{ op: 'removeObject', object: 'hero' }] })).outcome).toBe(
    `Saved ${scene}`,
  );
});
