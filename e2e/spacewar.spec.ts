import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from './support/fixtures';
import { Pixels, type Rgb } from './support/pixels';

const BLUE: Rgb = [89, 191, 255];
const RED: Rgb = [255, 107, 107];

test('the SpaceWar export plays from a file, and repeats the replay as Node does', async ({
  cli,
  makeProject,
  page,
  scratch,
}) => {
  const project = makeProject({ example: 'spacewar' });
  const path = '/replays/curve.replay.json';
  const [{ json: report }] = await Promise.all([
    cli.run('run', project.dir, '--frames', '300', '--replay', join(project.dir, path), '--json'),
    cli.run('export', project.dir, '--out', 'game.html'),
  ]);
  expect(report.problems).toEqual([]);
  expect(report.objects.find(({ id }) => id === '/red').components.body.enabled, 'red was shot down').toBe(false);

  await page.setViewportSize({ width: 640, height: 360 });
  await page.goto(pathToFileURL(join(scratch, 'game.html')).href);
  const inPage = await page.evaluate(
    `diorama.run({ frames: 300, replay: ${project.read(path)} }).then(JSON.stringify)`,
  );
  expect(JSON.parse(inPage as string)).toEqual(report);

  /** How many pixels of a rectangle are about this colour. */
  const count = async (color: Rgb, [x, y, width, height]: number[], tolerance = 30) =>
    new Pixels(await page.screenshot({ clip: { x, y, width, height } })).find(color, tolerance).count;
  await expect.poll(() => count([255, 255, 255], [310, 170, 20, 20]), 'the pulsar').toBeGreaterThan(300);
  expect(await count(BLUE, [20, 15, 40, 40]), "blue's score").toBeGreaterThan(50);
  expect(await count(RED, [580, 15, 40, 40]), "red's score").toBeGreaterThan(50);

  // The first key clears the title, and lights its picture in the legend.
  const title = () => count([237, 242, 255], [220, 12, 200, 30]);
  const leftKey = () => count([255, 255, 255], [148, 334, 18, 18], 50);
  expect(await title()).toBeGreaterThan(800);
  expect(await leftKey()).toBe(0);
  await page.keyboard.down('ArrowLeft');
  await expect.poll(leftKey).toBeGreaterThan(3);
  await expect.poll(title).toBeLessThan(50);
  await page.keyboard.up('ArrowLeft');

  // Nothing white comes to the sides of the arena but blue's shots, which a spinning ship sends every way.
  await page.keyboard.down('ArrowRight');
  const shotPixels = async () => {
    await page.keyboard.press('Space');
    return count([235, 255, 255], [0, 70, 170, 250], 20);
  };
  await expect.poll(shotPixels, { intervals: [50], timeout: 20_000 }).toBeGreaterThan(25);
});
