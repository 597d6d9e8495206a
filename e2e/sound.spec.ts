import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { toneWav } from '../engine/testing/sounds';
import { expect, sceneFiles, test } from './support/fixtures';

const RATE = 8000;

/** Gives the page a context that renders offline, whose clock is the game's step and which wakes when it is resumed. */
function useOfflineAudio(rate) {
  const context = new OfflineAudioContext(2, 5 * rate, rate);
  const clock = { step: 0, state: 'suspended', lines: [] };
  Object.defineProperty(context, 'currentTime', { get: () => clock.step / 60 });
  Object.defineProperty(context, 'state', { get: () => clock.state });
  context.resume = async () => {
    clock.state = 'running';
  };
  console.log = (line) => Object.assign(clock, { step: Number(line) });
  console.error = (line) => clock.lines.push(line);
  window.AudioContext = new Proxy(OfflineAudioContext, { construct: () => context });
  Object.assign(window, { clock, context });
}

const SCRIPT = `local step
local cues = {
	[0] = function() sound.play("#tone", { delay = 0.25, gain = 0.5 }) sound.play("#broken") end,
	[60] = function() sound.play("#tone", { pan = 1, speed = 2 }) end,
	[90] = function() sound.play("#tone") sound.play("#tone") end,
	[150] = function() sound.play("#music") end,
	[210] = function() sound.set_group_gain("music", 0.25) end,
	[240] = function() sound.stop("#music") end,
}
function init() sound.play("#tone", nil, function() was_heard = true end) end
function update()
	step = step and step + 1 or input.is_down("key_space") and 0 or nil
	if not step then return print(was_heard and -2 or -1) end
	print(step)
	if cues[step] then cues[step]() end
end`;

test('an export is silent until a key is pressed, and then renders delay, gain, pan, speed, overlap, loops and groups', async ({
  cli,
  makeProject,
  page,
}) => {
  const sound = (id, more) => ({ id, type: 'sound', sound: '/tone.wav', ...more });
  const components = [
    sound('tone'),
    sound('music', { looping: true, group: 'music' }),
    sound('broken', { sound: '/broken.ogg' }),
    { id: 'script', file: '/cues.lua' },
  ];
  const { dir } = makeProject({
    files: {
      ...sceneFiles([{ id: 'band', components }]),
      '/tone.wav': Buffer.from(toneWav(0.5)),
      '/broken.ogg': 'OggS',
      '/cues.lua': SCRIPT,
    },
  });
  expect(await cli.run('export', dir, '--out', join(dir, 'web'))).toMatchObject({ status: 0 });
  await page.setViewportSize({ width: 160, height: 90 });
  await page.addInitScript(useOfflineAudio, RATE);
  await page.goto(pathToFileURL(join(dir, 'web/index.html')).href);
  await page.waitForFunction(() => window.clock.step === -2);
  await page.keyboard.down('Space');
  await page.waitForFunction(() => window.clock.step > 250);
  const [left, right, errors] = await page.evaluate(async () => {
    const buffer = await window.context.startRendering();
    return [[...buffer.getChannelData(0)], [...buffer.getChannelData(1)], window.clock.lines];
  });

  const part = (samples, from, to) => samples.slice(from * RATE, to * RATE);
  const peaks = (from, to) => [left, right].map((samples) => Number(Math.max(...part(samples, from, to)).toFixed(1)));
  const hertz = (from, to) =>
    part(right, from, to).filter((value, i, all) => value > 0.01 && all[i - 1] <= 0.01).length / (to - from);
  expect(peaks(0, 0.24)).toEqual([0, 0]);
  expect(Math.max(...part(left, 0.26, 0.74))).toBeCloseTo(0.25, 2);
  expect(peaks(0.76, 0.99)).toEqual([0, 0]);
  expect(peaks(1.01, 1.24)).toEqual([0, 0.5]);
  expect([hertz(0.3, 0.7), hertz(1.02, 1.22)].map((value) => Math.round(value / 20) * 20)).toEqual([400, 800]);
  expect(peaks(1.26, 1.49)).toEqual([0, 0]);
  expect(peaks(1.51, 1.99)).toEqual([1, 1]);
  expect(peaks(3.1, 3.49)).toEqual([0.5, 0.5]);
  expect(Math.max(...part(left, 3.6, 3.99))).toBeCloseTo(0.125, 2);
  expect(peaks(4.05, 5)).toEqual([0, 0]);
  expect(errors[0]).toContain('/broken.ogg is damaged');
});
