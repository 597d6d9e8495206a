import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { test as base, expect, sceneFiles } from './fixtures';
import { pixelsOf, type Rgb } from './pixels';

export const [RED, GREEN, BLUE, WHITE, BLACK]: Rgb[] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];

export const object = (id, position, ...components) => ({ id, position, components });
export const sprite = (more = {}) => ({ id: 'sprite', type: 'sprite', ...more });
/** One world unit is one pixel, and the origin is at 320, 180. */
export const EYE = object('eye', [0, 0], { id: 'camera', type: 'camera', orthoSize: 180 });

/** A pixel that is given no colour is transparent. */
export function paintedPng(width: number, height: number, colorAt: (x: number, y: number) => Rgb | undefined): Buffer {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const color = colorAt(i % width, Math.floor(i / width));
    png.data.set(color ? [...color, 255] : [0, 0, 0, 0], i * 4);
  }
  return PNG.sync.write(png);
}

export const test = base.extend({
  viewport: { width: 640, height: 360 },
  /** Exports a scene, waits until these pixels have these colours, and returns the project's folder. */
  expectPicture: async ({ cli, makeProject, page }, use) => {
    await use(async (objects, files, probes, settings = {}) => {
      const { dir } = makeProject({
        files: { ...sceneFiles(objects, { background: [0, 0, 0], ...settings }), ...files },
      });
      expect(await cli.run('export', dir, '--out', join(dir, 'web'))).toMatchObject({ status: 0 });
      await page.goto(pathToFileURL(join(dir, 'web/index.html')).href);
      const read = async () => {
        const pixels = await pixelsOf(page);
        return probes.map(([x, y]) => [x, y, pixels.at(x, y)]);
      };
      await expect.poll(read).toEqual(probes);
      return dir;
    });
  },
});
