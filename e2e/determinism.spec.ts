import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, sceneFiles, test } from './support/fixtures';

const body = (values: object) => ({ id: 'body', type: 'collisionObject', ...values });

/** Spinning, bouncing bodies in a closed box, where a difference in the last bit soon shows. */
function chaos(nudge = 0) {
  const walls = [
    [0, -300, 700, 100],
    [0, 300, 700, 100],
    [-300, 0, 100, 700],
    [300, 0, 100, 700],
  ].map(([x, y, ...size], i) => ({
    id: `wall${i}`,
    position: [x, y, 0],
    components: [body({ bodyType: 'static', restitution: 0.9, shapes: [{ type: 'box', size }] })],
  }));
  const bodies = Array.from({ length: 64 }, (_, i) => ({
    id: `body${i}`,
    position: [(i % 8) * 55 - 195 + (i === 0 ? nudge : 0), Math.floor(i / 8) * 55 - 195, 0],
    rotation: i * 37,
    components: [
      { id: 'sprite', type: 'sprite', size: [24, 24] },
      body({
        restitution: 0.9,
        linearVelocity: [((i * 173) % 600) - 300, ((i * 311) % 600) - 300],
        angularVelocity: ((i * 97) % 720) - 360,
        shapes: [i % 2 ? { type: 'circle', radius: 14 } : { type: 'box', size: [34, 20] }],
      }),
    ],
  }));
  const follow = { id: 'follow', type: 'followTarget', target: 'body9', damping: 0.25 };
  return sceneFiles([...walls, ...bodies, { id: 'eye', components: [{ id: 'camera', type: 'camera' }, follow] }]);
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
