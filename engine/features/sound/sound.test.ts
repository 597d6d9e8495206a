import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startLua } from '../../testing/lua';
import { toneWav } from '../../testing/sounds';
import { authoring, readSoundFacts } from './authoring';
import { framingOf } from './formats';
import { gainOf, MAX_VOICES, SOUND } from './voices';

const ascii = (text) => [...new TextEncoder().encode(text)];
const little = (value, length) => Array.from({ length }, (_, i) => Math.floor(value / 256 ** i) % 256);
const oggPage = (samples, body) => [
  ...ascii('OggS'),
  0,
  0,
  ...little(samples, 8),
  ...Array(12).fill(0),
  1,
  body.length,
  ...body,
];
const VORBIS = Uint8Array.from([
  ...oggPage(0, [1, ...ascii('vorbis'), 0, 0, 0, 0, 1, ...little(22050, 4)]),
  ...oggPage(33075, [9, 9]),
]);
const OPUS = Uint8Array.from([...oggPage(0, [...ascii('OpusHead'), 1, 2, ...little(312, 2)]), ...oggPage(24312, [9])]);
/** 128 and 64 kilobits a second at 48 kHz, after a tag of 200 bytes. */
const mp3Frame = (rateBits, size) => [0xff, 0xfb, rateBits, 0, ...Array(size - 4).fill(0)];
const MP3 = Uint8Array.from([
  ...ascii('ID3'),
  4,
  0,
  0,
  0,
  0,
  1,
  72,
  ...Array(200).fill(0xff),
  ...Array(5)
    .fill([...mp3Frame(0x94, 384), ...mp3Frame(0x54, 192)])
    .flat(),
]);

test.each([
  [2, 4, 'Microsoft ADPCM'],
  [0x11, 4, 'IMA ADPCM'],
  [3, 64, '64-bit float'],
  [3, 32, undefined],
  [7, 8, undefined],
])('a WAV of code %i and %i bits is checked as a browser would decode it', (code, bits, name) => {
  const bytes = Buffer.from(toneWav(0.1));
  bytes.writeUInt16LE(code, 20);
  bytes.writeUInt16LE(bits, 34);
  const checking = expect(() => authoring.assets[0].check('/a.wav', bytes));
  if (name) checking.toThrow(`in ${name}, which browsers do not play`);
  else checking.not.toThrow();
});

describe('the length of a sound', () => {
  test.each([
    ['WAV', toneWav(0.25), 0.25],
    ['Ogg Vorbis', VORBIS, 1.5],
    ['Ogg Opus', OPUS, 0.5],
    ['MP3 of a variable rate', MP3, (10 * 1152) / 48000],
  ])('is read from %s', (_, bytes, seconds) => expect(framingOf(bytes)?.seconds).toBeCloseTo(seconds, 9));

  test('is finite or unknown, however the file is damaged', () => {
    fc.assert(
      fc.property(
        fc.constantFrom(toneWav(0.01), VORBIS, OPUS, MP3),
        fc.array(fc.tuple(fc.nat(60), fc.nat(255))),
        fc.nat(400),
        (whole, edits, cut) => {
          const bytes = whole.slice(0, whole.length - (cut % whole.length));
          for (const [at, value] of edits) bytes[at] = value;
          expect(Number.isFinite(readSoundFacts(bytes)?.seconds ?? 0)).toBe(true);
        },
      ),
      { seed: 3, numRuns: 300 },
    );
  });
});

test('a long sound streams in overlapping segments, and the start of a WAV tells as much as all of it', () => {
  const bytes = toneWav(30);
  const facts = readSoundFacts(bytes);
  const { segments } = facts.stream;
  expect(readSoundFacts(toneWav(10))).toEqual({ seconds: 10 });
  expect(readSoundFacts(bytes.subarray(0, 100), bytes.length)).toEqual(facts);
  expect(segments.at(-1).slice(1)).toEqual([bytes.length, 30]);
  for (const [i, [from]] of segments.slice(1).entries()) expect(segments[i][1] - from).toBeGreaterThan(4000);
});

const HEAR = `frame = 0
function update() frame = frame + 1 end
function on_message(self, id, message) print(frame, id, message.play_id) end`;
async function start(body, fields = {}, bytes = toneWav(0.5)) {
  const objects = [{ id: 'bean', components: [{ id: 'hoohoo', type: 'sound', sound: '/a.wav', ...fields }] }];
  const run = await startLua(`${HEAR}\nfunction init(self) ${body} end`, { objects, files: { '/a.wav': bytes } });
  const heard = (steps) => {
    run.step(steps);
    return run.log.map((line) => line.replace(/hash: |[[\]]/g, '').replaceAll('\t', ' '));
  };
  return { ...run, heard, state: () => run.game.resource(SOUND) };
}

describe('a headless game', () => {
  test('hears a sound end after its delay and its length', async () => {
    const { heard, state } = await start('sound.play("bean#hoohoo", { delay = 1, gain = 0.5 })', { gain: 0.5 });
    expect(gainOf(state(), state().voices[0])).toBe(0.25);
    // The message comes in step 90, before that step's update.
    expect(heard(200)).toEqual(['89 sound_done 1']);
  });

  test('voices overlap, each at its own speed, and a callback takes the place of the message', async () => {
    const { heard } = await start(`sound.play("bean#hoohoo") sound.play("bean#hoohoo", { speed = 2 })
      sound.play("bean#hoohoo", { start_time = 0.4 }, function(self, id, message, sender) print(frame, "called", sender.fragment) end)`);
    expect(heard(60)).toEqual(['5 called hoohoo', '14 sound_done 2', '29 sound_done 1']);
  });

  test('a loop plays its count, and pausing holds it', async () => {
    const { heard } = await start(
      'sound.play("bean#hoohoo") sound.pause("bean#hoohoo", true) timer.delay(1, false, function() sound.pause("bean#hoohoo", false) end)',
      { looping: true, loopCount: 2 },
    );
    expect(heard(300)).toEqual(['149 sound_done 1']);
  });

  test('only the part between the loop points repeats, or all of a file that has become too short for them', async () => {
    const play = async (points) =>
      (await start('sound.play("bean#hoohoo")', { looping: true, loopCount: 2, ...points })).heard(200);
    expect(await play({ loopStart: 0.1, loopEnd: 0.35 })).toEqual(['59 sound_done 1']);
    expect(await play({ loopStart: 0.4 })).toEqual(['41 sound_done 1']);
    expect(await play({ loopStart: 3, loopEnd: 4 })).toEqual(['89 sound_done 1']);
  });

  test('stopping one voice, or disabling the sound, is told as sound_stopped', async () => {
    const { heard } = await start(
      'local id = sound.play("bean#hoohoo") sound.play("bean#hoohoo") sound.stop("bean#hoohoo", { play_id = id }) msg.post("bean", "disable")',
    );
    expect(heard(60)).toEqual(['0 sound_stopped 1', '0 sound_stopped 2']);
  });

  test('an effect outlives its object, and an endless loop does not', async () => {
    const body = 'sound.play("bean#hoohoo") go.delete("bean")';
    expect(await (await start(body)).heard(60)).toEqual(['29 sound_done 1']);
    expect(await (await start(body, { looping: true })).heard(60)).toEqual(['0 sound_stopped 1']);
  });

  test('group and master gains multiply, and autoplay needs no script', async () => {
    const { state } = await start('sound.set_group_gain("music", 0.5) sound.set_group_gain("master", 0.2)', {
      autoplay: true,
      group: 'music',
    });
    expect(gainOf(state(), state().voices[0])).toBeCloseTo(0.1);
    expect((await start('sound.set_group_gain("musik", 1)', { group: 'music' })).problems[0]).toContain(
      'Did you mean "music"?',
    );
  });

  test('the oldest voice gives way at the limit', async () => {
    const { heard, state } = await start(`for i = 0, ${MAX_VOICES} do sound.play("bean#hoohoo") end`);
    expect([heard(1), state().voices.length]).toEqual([['0 sound_stopped 1'], MAX_VOICES]);
  });

  test('a damaged file is named once, and whoever waits for it goes on', async () => {
    const { heard, problems } = await start(
      'sound.play("bean#hoohoo") sound.play("bean#hoohoo")',
      {},
      Uint8Array.of(1, 2, 3),
    );
    expect(heard(2)).toEqual(['0 sound_done 1', '0 sound_done 2']);
    expect(problems).toEqual([expect.stringContaining('/a.wav is damaged')]);
  });
});
