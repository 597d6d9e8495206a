import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EditorPage } from './support/editor';
import { expect, test } from './support/fixtures';
import { pixelsOf, type Rgb } from './support/pixels';

const FRUSTUM: Rgb = [157, 180, 255];
/** The ball's red under a tint of pure red, which nothing else in the scene comes near. */
const TINTED_BALL: Rgb = [255, 0, 0];

test('open the example, edit it, play it, export it, and run the export from a file', async ({
  page,
  context,
  openEditor,
  scratch,
}) => {
  const project = await openEditor({ example: 'hillside' });
  const editor = new EditorPage(page);

  await test.step('drag a component onto another object', async () => {
    await editor.drag(editor.row('ball#sparkle'), editor.row('title'), () =>
      expect(page.getByTestId('drop-indicator')).toBeVisible(),
    );
    await editor.expectSelected('title#sparkle');
    await expect(editor.row('ball#sparkle')).toHaveCount(0);
    await expect(page.locator('[data-tab="/main.scene.json"]')).toHaveAttribute('data-dirty', 'true');
  });

  await test.step("edit properties, and see the camera's frustum follow", async () => {
    await editor.select('ball#sprite');
    await editor.type('Tint', '#ff0000');
    await editor.select('camera');
    await editor.type('Ortho size', '100*3');
    await page.keyboard.press('Enter');
    await expect(editor.field('Ortho size')).toHaveValue('300');
    const topEdge = await editor.at(-600, 110 + 300);
    await expect
      .poll(async () => (await pixelsOf(page)).at(topEdge.x, topEdge.y))
      .toEqual(FRUSTUM.map((n) => expect.closeTo(n, -1.5)));
  });

  await test.step('particles move in the viewport', async () => {
    const fire = await editor.at(1010, -300);
    const look = () => page.screenshot({ clip: { x: fire.x - 12, y: fire.y - 12, width: 24, height: 24 } });
    const first = await look();
    await expect.poll(async () => (await look()).equals(first)).toBe(false);
  });

  await test.step('play the unsaved scene: the camera follows the ball downhill', async () => {
    await page.getByRole('button', { name: 'Play', exact: true }).click();
    await expect.poll(() => editor.playSteps(), { timeout: 45_000 }).toBeGreaterThan(270);
    await page.getByRole('button', { name: 'Pause' }).click();
    await expect(page.getByText('Paused', { exact: true })).toBeVisible();
    // By now the ball is far outside what the camera saw at the start, so it shows only if the camera came along.
    const game = await pixelsOf(page.getByTitle('Game', { exact: true }));
    const ball = game.find(TINTED_BALL);
    expect(ball.count).toBeGreaterThan(800);
    expect(Math.abs(ball.x / game.width - 0.5)).toBeLessThan(0.3);
    const steps = await editor.playSteps();
    await page.getByRole('button', { name: 'Step', exact: true }).click();
    await expect.poll(() => editor.playSteps()).toBe(steps + 1);
    await page.getByRole('button', { name: 'Stop' }).click();
    await expect(editor.viewport).toBeVisible();
    const { ball: savedBall, camera } = await editor.saved(project);
    expect([savedBall.position, camera.position]).toEqual([
      [-800, 400, 2],
      [-330, 110, 0],
    ]);
  });

  await test.step('export one HTML file, and preview it', async () => {
    await page.getByRole('button', { name: 'Export' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('button', { name: 'Export' }).click();
    await expect(dialog.getByRole('table', { name: 'Size' })).toContainText('/art/ball.png');
    await dialog.getByRole('button', { name: 'Preview' }).click();
    await expect
      .poll(async () => (await pixelsOf(page.getByTitle('Exported game'))).find(TINTED_BALL).count)
      .toBeGreaterThan(800);
    await page.close();
  });

  await test.step('the export runs from file:// and asks for nothing else', async () => {
    const exported = await context.newPage();
    const url = pathToFileURL(join(scratch, 'hillside-web.html')).href;
    const requests: string[] = [];
    exported.on('request', (request) => requests.push(request.url()));
    await exported.goto(url);
    await expect.poll(async () => (await pixelsOf(exported)).find(TINTED_BALL).count).toBeGreaterThan(2500);
    const report = await exported.evaluate(() => window.diorama.run({ frames: 270 }));
    const [ballX] = report.objects.find(({ id }) => id === '/ball').position;
    expect(ballX).toBeGreaterThan(-330 + (300 * 16) / 9);
    expect(Math.abs(report.camera.x - ballX)).toBeLessThan(200);
    expect(requests.filter((request) => !/^(blob|data):/.test(request))).toEqual([url]);
  });
});
