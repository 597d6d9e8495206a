// Runs in a page. It plays a file through the game's own playback, and compares that with the file decoded whole.
import { readSoundFacts } from '../../engine/features/sound/authoring';
import type { Loop } from '../../engine/features/sound/loop';
import { startPlayback } from '../../engine/features/sound/output/playback';
import { Track } from '../../engine/features/sound/output/track';

export interface Trial {
  bytes: number[];
  sampleRate: number;
  position?: number;
  loop?: Loop;
  repeats?: number;
  /** The speed swings between half and double. */
  isWarped?: boolean;
}

export interface Outcome {
  /** The largest difference in any sample, where full scale is 1. */
  difference: number;
  /** The largest change from one sample to the next, and the longest silence in seconds, in the first eight seconds. */
  largestStep: number;
  longestGap: number;
  /** The longest that was decoded at once, in seconds. */
  longestDecode: number;
}

export async function compare({
  bytes: list,
  sampleRate,
  position = 0,
  loop,
  repeats = 0,
  isWarped,
}: Trial): Promise<Outcome> {
  const bytes = Uint8Array.from(list);
  const facts = readSoundFacts(bytes)!;
  const frameOf = (seconds: number) => Math.round(seconds * sampleRate);
  const [start, stop] = loop ?? [0, facts.seconds];
  const end = facts.seconds + repeats * (stop - start);
  const context = new OfflineAudioContext(2, frameOf(end - position + 0.2), sampleRate);
  const whole = (await context.decodeAudioData(bytes.slice().buffer)).getChannelData(0);

  // The clock moves by hand, and waits for each decode as a fast machine would.
  const decode = context.decodeAudioData.bind(context);
  const decodes: Promise<AudioBuffer>[] = [];
  context.decodeAudioData = (data) => decodes[decodes.push(decode(data)) - 1];
  let now = 0;
  Object.defineProperty(context, 'currentTime', { get: () => now });
  const track = new Track(context, facts, async (from, to) => bytes.slice(from, to));
  await track.load();
  const voice = { position, end, loop };
  const playback = startPlayback({
    track,
    voice,
    output: context.destination,
    when: 0,
    rate: 1,
    onEnded() {},
    onFailed() {},
  });
  for (; now < end; now += 0.5) {
    playback.update(now, isWarped ? 2 ** Math.sin(now * 3) : 1);
    for (let waited = -1; waited < decodes.length; await new Promise((resolve) => setTimeout(resolve))) {
      waited = decodes.length;
      await Promise.allSettled(decodes);
    }
  }
  const heard = (await context.startRendering()).getChannelData(0);

  const parts = [whole.subarray(0, frameOf(stop))];
  for (let i = 0; i < repeats; i++) parts.push(whole.subarray(frameOf(start), frameOf(stop)));
  parts.push(whole.subarray(frameOf(stop), frameOf(facts.seconds)));
  const wanted = parts.flatMap((part) => [...part]).slice(frameOf(position));
  const lead = Math.ceil(0.03 * sampleRate);
  // Resampling has nothing to go by at the very ends of a file.
  const compared = wanted.slice(0, -64).map((sample, i) => (i < 64 ? 0 : Math.abs(sample - heard[lead + i])));
  let [largestStep, longestGap, gap] = [0, 0, 0];
  for (let i = lead + 64; i < frameOf(8); i++) {
    gap = heard[i] === 0 ? gap + 1 / sampleRate : 0;
    [largestStep, longestGap] = [Math.max(largestStep, Math.abs(heard[i] - heard[i - 1])), Math.max(longestGap, gap)];
  }
  return {
    largestStep,
    longestGap,
    difference: compared.reduce((most, each) => Math.max(most, each)),
    longestDecode: Math.max(...(await Promise.all(decodes)).map(({ duration }) => duration)),
  };
}
