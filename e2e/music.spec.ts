import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from './support/fixtures';
import type { Outcome, Trial } from './support/music-bench';
import { noisyWav } from './support/synthetic-assets';

// Each sweep is 12 seconds of 0.4 sin(2π (200 t + 15 t²)), as FFmpeg encodes it. So no two stretches of it are alike.
const sweep = (ending: string) => readFileSync(join(import.meta.dirname, `support/sweeps/sweep.${ending}`));
const FILES = {
  WAV: { read: () => noisyWav('hiss', 12), rate: 44_100 },
  MP3: { read: () => sweep('mp3'), rate: 44_100 },
  Vorbis: { read: () => sweep('ogg'), rate: 44_100 },
  Opus: { read: () => sweep('opus'), rate: 48_000 },
};

for (const [name, { read, rate }] of Object.entries(FILES)) {
  test(`a streamed ${name} sounds as it does decoded whole, across its segments and its loop points`, async ({
    page,
  }) => {
    const entryPoints = [join(import.meta.dirname, 'support/music-bench.ts')];
    const { outputFiles } = buildSync({ entryPoints, bundle: true, write: false, globalName: 'bench' });
    await page.addScriptTag({ content: outputFiles[0].text });
    await page.evaluate(`window.bytes = [${read().join()}]; 0`);
    const compare = (trial: Partial<Trial>): Promise<Outcome> =>
      page.evaluate((trial) => bench.compare({ bytes: window.bytes, ...trial }), { sampleRate: rate, ...trial });

    for (const trial of [{ repeats: 1 }, { position: 3, loop: [1.25, 7.5], repeats: 2 }] satisfies Partial<Trial>[]) {
      const { difference, longestDecode } = await compare(trial);
      expect(difference).toBeLessThan(0.002);
      expect(longestDecode).toBeLessThan(7);
    }
    // Speakers at another rate shift a segment by up to a sample, which is 0.03 of this sweep. Noise has no such bound.
    if (name === 'WAV') return;
    expect((await compare({ sampleRate: rate === 44_100 ? 48_000 : 44_100 })).difference).toBeLessThan(0.04);
    // At double speed, the sweep itself steps by up to 0.06.
    const { largestStep, longestGap } = await compare({ isWarped: true });
    expect(largestStep).toBeLessThan(0.07);
    expect(longestGap).toBeLessThan(0.0001);
  });
}
