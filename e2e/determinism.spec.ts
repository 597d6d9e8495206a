import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, sceneFiles, test } from './support/fixtures';
import { chaoticBodies } from './support/scenes';

function chaos(nudge = 0) {
  const follow = { id: 'follow', type: 'followTarget', target: 'body9', damping: 0.25 };
  return sceneFiles([...chaoticBodies(nudge), { id: 'eye', components: [{ id: 'camera', type: 'camera' }, follow] }]);
}

test('a chaotic scene reaches the same state in Node, twice, and in an export', async ({
  cli,
  makeProject,
  page,
  scratch,
}) => {
  const run = async (dir: string) => (await cli.run('run', dir, '--frames', '600', '--seed', '7', '--json')).json;
  const { dir } = makeProject({ files: chaos() });
  const report = await run(dir);
  expect(report).toMatchObject({ frame: 600, problems: [], camera: expect.any(Object) });
  expect(await run(dir)).toEqual(report);

  const nudged = await run(makeProject({ files: chaos(0.001) }).dir);
  const drifts = report.objects.map(({ position }, i) => Math.abs(position[0] - nudged.objects[i].position[0]));
  expect(drifts.filter((drift) => drift > 10).length, 'bodies that a tiny nudge has moved far').toBeGreaterThan(20);

  await cli.run('export', dir, '--out', 'game.html');
  await page.goto(pathToFileURL(join(scratch, 'game.html')).href);
  const runInPage = async () =>
    JSON.parse(await page.evaluate('diorama.run({ frames: 600, seed: 7 }).then(JSON.stringify)'));
  expect(await runInPage()).toEqual(report);
  // Again while the page's own game is playing, which must go on undisturbed.
  await expect(page.getByRole('status')).toBeHidden();
  expect(await runInPage()).toEqual(report);
  const picture = await page.screenshot();
  await expect.poll(async () => (await page.screenshot()).equals(picture)).toBe(false);
  await expect(page.getByRole('status')).toBeHidden();
});
