import { expect, test } from '@playwright/test';
import { buildSync } from 'esbuild';

const [bench] = buildSync({ entryPoints: ['e2e/support/particle-bench.ts'], bundle: true, write: false }).outputFiles;

const BUSY = {
  shape: 'square',
  emission: { rate: 24 },
  lifetime: [0.8, 1.3],
  spawnOffset: [10, -20],
  spawnRectSize: [80, 30],
  spawnPositionRadius: 25,
  direction: [1, 2],
  directionSpreadDegrees: 240,
  speed: [60, 190],
  gravity: [20, -90],
  friction: 0.4,
  initialRotationDegrees: [-40, 70],
  angularVelocityDegrees: [-200, 200],
  hueVariationDegrees: 120,
  sizeScale: [0.7, 1.3],
  colorOverLifetime: [
    [1, 0.2, 0.1, 1],
    [0.2, 1, 0.4, 0.7],
    [0.3, 0.3, 1, 1],
  ],
  sizeOverLifetime: [
    { at: 0.1, value: [40, 16] },
    { at: 0.4, value: [20, 30] },
    { at: 0.9, value: [34, 12] },
  ],
  fadeInSeconds: 0.1,
  fadeOutSeconds: 0.3,
};

test.beforeEach(({ page }) => page.addScriptTag({ content: bench.text }));

for (const [name, changes, time] of [
  ['while it fills its pool', {}, 0.7],
  ['after ten hours', {}, 36000.3],
  ['in a burst that faces its way', { emission: { burst: 24 }, faceDirection: true, friction: 1e-5 }, 0.6],
  ['in world space, on the move', { simulationSpace: 'world', prewarm: true, emission: { rate: 60 } }, 2],
]) {
  test(`the particle shader agrees with the sampler ${name}`, async ({ page }) => {
    const { lit, wrong, uploadedBytes } = await page.evaluate(
      ([desc, at]) => window.compare(desc, at),
      [{ ...BUSY, ...changes }, time],
    );
    expect(lit).toBeGreaterThan(4000);
    // Only pixels whose centre lies on an edge may fall the other way.
    expect(wrong).toBeLessThan(lit / 100);
    expect(uploadedBytes > 0, 'only world space uploads as it plays').toBe(changes.simulationSpace === 'world');
  });
}

test('every particle preset draws', async ({ page }, testInfo) => {
  const litPixels = await page.evaluate(() => window.gallery());
  await page.screenshot({ path: testInfo.outputPath('presets.png'), fullPage: true });
  expect(litPixels.map((count) => count > 50)).toEqual(Array(13).fill(true));
});
