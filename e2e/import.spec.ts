import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { GAME_PROJECT, instance, libraryZip, linked, projectNeeding } from '../engine/testing/defold-text';
import { writeFiles } from '../main/testing/files';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const source = (word: string) => ({
  'source/game.project': GAME_PROJECT,
  'source/main.collection': instance('go', linked('script', '/a.script') + linked('gui', '/hud.gui')),
  'source/a.script': `function init() print("${word}") end\nfunction final() b2d.get_world() end`,
  'source/hud.gui': 'nodes { id: "panel" position { x: 100 y: 50 } size { x: 80 y: 40 } }',
});

test('diorama import makes a project, updates it, and leaves the source and a failure alone', async ({
  cli,
  scratch,
}) => {
  writeFiles(scratch, source('first'));
  const { status, json } = await cli.run('import', 'source', 'game', '--json');
  expect([status, json.unsupported]).toMatchObject([0, [{ file: expect.stringMatching(/a.script$/), line: 2 }]]);
  writeFiles(scratch, source('second'));
  expect((await cli.run('import', 'source', 'game', '--json')).json.created).toEqual(json.created);
  expect((await cli.run('run', 'game', '--frames', '1', '--json')).json.log).toEqual(['second']);
  expect((await cli.run('import', 'source', 'source/inside')).status).toBe(1);
  expect(readdirSync(join(scratch, 'source'))).toHaveLength(4);

  writeFiles(scratch, { 'source/hud.gui': 'nodes {' });
  expect((await cli.run('import', 'source', 'other')).status).toBe(1);
  expect(existsSync(join(scratch, 'other'))).toBe(false);
});

test('File > Import opens a Defold project with its report, and its GUI is edited as a scene is', async ({
  page,
  openEditor,
  scratch,
}) => {
  writeFiles(scratch, source('hello'));
  await openEditor({ files: sceneFiles([]) });
  const editor = new EditorPage(page);
  await editor.command('Import');
  await page.getByRole('textbox', { name: 'Folder' }).fill(join(scratch, 'source', 'game.project'));
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'Location' }).fill(join(scratch, 'made'));
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('The b2d module is not supported');
  await page.getByRole('button', { name: 'Done' }).click();

  await page.locator('[data-path="/hud.gui.json"]').dblclick();
  await editor.select('panel');
  await editor.drag(await editor.at(80, 40), await editor.at(280, 140));
  await page.keyboard.press('ControlOrMeta+S');
  const saved = () =>
    JSON.parse(readFileSync(join(scratch, 'made/source/hud.gui.json'), 'utf8')).objects[1].position[0];
  await expect.poll(saved).toBeGreaterThan(280);
});

test('a library is downloaded after asking, and the report plays the game with its keys pressed', async ({
  page,
  openEditor,
  scratch,
}) => {
  const zip = libraryZip('doors', {
    '/doors/doors.lua': 'return { open = function() error("The door is stuck") end }',
  });
  let requests = 0;
  const server = createServer((_, response) => response.writeHead(requests++ === 0 ? 503 : 200).end(zip));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  writeFiles(scratch, {
    ...source(''),
    'source/game.project': `${projectNeeding(`http://127.0.0.1:${server.address().port}/doors.zip`)}[input]\ngame_binding = /game.input_bindingc`,
    'source/game.input_binding': 'key_trigger { input: KEY_X action: "open" }',
    'source/a.script': `function init() msg.post(".", "acquire_input_focus") end
      function on_input(self, id) if id == hash("open") then require("doors.doors").open() end end`,
  });
  await openEditor({ files: sceneFiles([]) });
  const [editor, dialog] = [new EditorPage(page), page.getByRole('dialog').last()];
  await editor.command('Import');
  await page.getByRole('textbox', { name: 'Folder' }).fill(join(scratch, 'source', 'game.project'));
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('doors.zip');
  expect(requests).toBe(0);
  await page.getByRole('button', { name: 'Download' }).click();
  await expect(dialog).toContainText('status 503');
  await page.getByRole('button', { name: 'Download' }).click();
  await page.getByRole('textbox', { name: 'Location' }).fill(join(scratch, 'made'));
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('button', { name: 'Try with keys pressed' }).click();
  await expect(dialog).toContainText(/had 1 problem.*The door is stuck.*doors.lua:1/);
  await page.getByRole('button', { name: 'Watch it' }).click();
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(10);
  const { width, height } = await page
    .locator('[data-panel=game] iframe')
    .contentFrame()
    .locator('canvas')
    .boundingBox();
  expect(width / height).toBeCloseTo(960 / 640, 1);
  server.close();
});

test('a dropped map comes in, and opens', async ({ page, openEditor }) => {
  await openEditor({ files: sceneFiles([]) });
  const editor = new EditorPage(page);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const map = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<objectgroup name="things"><object id="1" name="door" x="1" y="1"/></objectgroup></map>`;
    transfer.items.add(new File([map], 'cave.tmx'));
    return transfer;
  });
  await editor.viewport.dispatchEvent('drop', { dataTransfer });
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(editor.row('things')).toBeVisible();
});
