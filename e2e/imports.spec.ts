import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { sampleNamed } from '../engine/testing/manual';
import { installStoryPackages, storyJson } from '../main/testing/packages';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const storyFiles = () => ({
  ...sceneFiles([{ id: 'teller', components: [{ id: 'code', file: '/teller.ts' }] }]),
  '/teller.ts': sampleNamed('packages.ts.0'),
  '/story.json': storyJson(),
});
const events = [5, 20].flatMap((frame) => [
  { frame, down: 'Digit1' },
  { frame: frame + 2, up: 'Digit1' },
]);

test("the manual's inkjs story and noise give the same hash in Node and in each form of export", async ({
  page,
  cli,
  makeProject,
  scratch,
}) => {
  const replay = { format: 1, seed: 4, frames: 60, events };
  const { dir } = makeProject({ files: { ...storyFiles(), '/choices.replay.json': replay } });
  const lacking = await cli.run('check', dir, '--json');
  expect([lacking.status, lacking.json.problems]).toMatchObject([
    1,
    [2, 3].map((line) => ({ file: '/teller.ts', line, message: expect.stringContaining('npm install') })),
  ]);

  installStoryPackages(dir);
  const { json } = await cli.run('run', dir, '--replay', 'choices.replay.json', '--frames', '60', '--json');
  expect(json).toMatchObject({
    problems: [],
    log: expect.arrayContaining([expect.stringMatching(/You pay \d+ coins/)]),
  });
  expect(json.objects[0].position[0]).not.toBe(0);
  expect((await cli.run('test', dir)).status).toBe(0);
  expect((await cli.run('check', dir, '--types', '--json')).json.problems).toEqual([]);
  for (const [out, entry] of [
    ['game.html', 'game.html'],
    ['folder', 'folder/index.html'],
  ]) {
    await cli.run('export', dir, '--out', join(scratch, out));
    await page.goto(pathToFileURL(join(scratch, entry)).href);
    const report = await page.evaluate((given) => window.diorama.run({ frames: 60, replay: given }), replay);
    expect({ hash: report.hash, log: report.log }).toEqual({ hash: json.hash, log: json.log });
  }
});

test('the editor names a missing package, plays once it is installed, and reloads imported JSON', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: storyFiles() });
  await page.getByRole('tab', { name: 'Problems' }).click();
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('Run "npm install inkjs"');

  const marks = page.getByRole('tree').locator('.lucide-circle-alert');
  await expect(marks).toHaveCount(1);

  installStoryPackages(project.dir);
  project.write({ '/package.json': { dependencies: { inkjs: '*', 'simplex-noise': '*' } } });
  await expect(page.getByText('npm install')).toHaveCount(0);
  await expect(marks).toHaveCount(0);
  await page.getByRole('tab', { name: 'Assets' }).click();
  await expect(page.locator('[data-path="/package.json"]')).toBeVisible();
  await expect(page.locator('[data-path*="node_modules"]')).toHaveCount(0);

  await page.keyboard.press('F5');
  await page.getByRole('tab', { name: 'Console' }).click();
  const log = page.getByRole('log');
  await expect(log).toContainText('1. Go left');
  project.write({ '/story.json': storyJson().replace('You are home', 'You are lost') });
  await expect(log).toContainText('Reloaded /story.json');
  await new EditorPage(page).command('Restart');
  await page.locator('iframe[title=Game]').click();
  await expect(async () => {
    await page.keyboard.press('2');
    await expect(log).toContainText('You are lost', { timeout: 1000 });
  }).toPass();
});
