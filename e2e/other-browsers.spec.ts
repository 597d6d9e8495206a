import { join } from 'node:path';
import { expect, test } from './support/fixtures';
import { OTHER_BROWSERS, SCREEN_SERVER, withBrowser } from './support/other-browsers';
import { Pixels, type Rgb } from './support/pixels';
import { chaoticBodies, GREEN, RED, squaresProject } from './support/scenes';
import { serveFolder } from './support/site';

const [FIRST, LATER]: Rgb[] = [
  [255, 255, 0],
  [0, 255, 255],
];

/** Its square is yellow at the first launch, and cyan once there is a save. */
const LUA = `function init()
  local is_first = not sys.exists("slot")
  sys.save("slot", {})
  go.set("#sprite", "tint", is_first and vmath.vector4(1, 1, 0, 1) or vmath.vector4(0, 1, 1, 1))
end
function update() go.set_position(go.get_position() + vmath.vector3(math.sin(math.random()) / 1000, 0, 0)) end`;

const TYPESCRIPT = `import { defineScript, go } from 'diorama';
export default defineScript({
  update() {
    go.set('.', 'position.x', Math.tan(Math.random()) ** 1.3 + new Date(Date.now()).getSeconds());
  },
});`;

const FILES = {
  ...squaresProject([
    {
      id: 'saver',
      position: [480, 270],
      components: [
        { id: 'sprite', type: 'sprite', size: [60, 60] },
        { id: 'script', file: '/save.lua' },
      ],
    },
    { id: 'sums', components: [{ id: 'script', file: '/sums.ts' }] },
    { id: 'box', position: [-2000, 0] },
    ...chaoticBodies().map((body) => ({ ...body, parent: 'box' })),
  ]),
  '/save.lua': LUA,
  '/sums.ts': TYPESCRIPT,
};

for (const other of OTHER_BROWSERS) {
  test(`in ${other.name} an export has Node's hash, draws and keeps its save, and the editor opens and plays`, async ({
    cli,
    makeProject,
    scratch,
  }) => {
    test.skip(!other.program || !SCREEN_SERVER, `${other.name} or Xvfb is not installed`);
    test.slow();
    const { dir } = makeProject({ files: FILES });
    const { json: report } = await cli.run('run', dir, '--frames', '300', '--seed', '7', '--json');
    expect(report).toMatchObject({ frame: 300, problems: [] });
    await cli.run('export', dir, '--out', join(scratch, 'web'));
    const site = await serveFolder(scratch);
    await withBrowser(other, scratch, async (browser) => {
      const expectToSee = (...colors: Rgb[]) =>
        expect(async () => {
          const pixels = new Pixels(await browser.screenshot());
          expect(
            colors.filter((color) => pixels.find(color).count < 200),
            'colours that are not drawn',
          ).toEqual([]);
        }).toPass({ timeout: 45_000 });

      await browser.goto(`${site.url}/web/`);
      await expectToSee(RED, GREEN, FIRST);
      expect(await browser.evaluate('window.diorama.run({ frames: 300, seed: 7 }).then(({ hash }) => hash)')).toBe(
        report.hash,
      );
      await browser.goto(`${site.url}/web/index.html`);
      await expectToSee(LATER);

      await browser.goto((await cli.serve('open', dir, '--no-window')).url);
      const middleOfPlay = `(({ x, y, width, height }) => [x + width / 2, y + height / 2])(
        [...document.querySelectorAll('button')].find((each) => each.textContent.trim() === 'Play' && each.querySelector('svg')).getBoundingClientRect())`;
      await expect
        .poll(() => browser.evaluate('document.querySelector("[data-view]") !== null'), { timeout: 45_000 })
        .toBe(true);
      await expect.poll(async () => new Pixels(await browser.screenshot()).find(RED).count).toBeGreaterThan(20);
      await browser.click(...((await browser.evaluate(middleOfPlay)) as [number, number]));
      // Only the script makes the square yellow.
      await expectToSee(RED, FIRST);
    }).finally(site.stop);
  });
}
