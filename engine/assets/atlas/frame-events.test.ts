import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatFile } from '../../document/io/project-file';
import { ATLAS, atlasFiles, cells, flipbook, plainLines } from '../../testing/flipbooks';
import { startLua } from '../../testing/lua';
import { createProject, startGame } from '../../testing/projects';
import { readAtlas } from './atlas';
import { advanceClip } from './clip';
import { slotsOf, withSlots } from './frame-edits';
import { takeFrameEvents } from './frame-events';

const PLAYBACKS = ['onceForward', 'onceBackward', 'oncePingpong', 'loopForward', 'loopBackward', 'loopPingpong'];
const on = (cell, name, occurrence?) => ({ name, frame: `cell_${cell}`, occurrence });
const files = atlasFiles([{ name: 'walk', events: [on(1, 'left'), on(3, 'right')] }]);
const atlasOf = (animation) => readAtlas(JSON.parse(JSON.stringify(atlasFiles([animation])[ATLAS])));
const LISTEN = 'function on_message(self, id, message) print(id, message.id, message.clip, message.frame) end';

test('each event is told once for each showing of its frame, however time is cut into steps', () =>
  fc.assert(
    fc.property(
      fc.constantFrom(...PLAYBACKS),
      fc.array(fc.integer({ min: 10, max: 300 }), { minLength: 1, maxLength: 6 }),
      fc.array(fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 900 })), { minLength: 1, maxLength: 30 }),
      (playback, durations, steps) => {
        const numbers = durations.map((_, i) => i + 1);
        const events = numbers.map((number) => on(number, `e${number}`));
        const clip = atlasOf({ name: 'a', playback, durations, frames: cells(...numbers), events }).clips.get('a');
        const [playhead, told] = [{ seconds: 0 }, []];
        for (const milliseconds of steps) {
          told.push(...takeFrameEvents(clip, playhead, milliseconds / 1000).map(({ frame }) => frame));
          if (advanceClip(clip, playhead, milliseconds / 1000)) break;
        }
        // The same in whole milliseconds, one frame after another.
        const loops = playback.startsWith('loop');
        const back = playback.endsWith('Pingpong') ? numbers.slice(loops ? 1 : 0, -1).reverse() : [];
        const order = playback.endsWith('Backward') ? numbers.toReversed() : [...numbers, ...back];
        const [total, expected] = [steps.reduce((sum, each) => sum + each), []];
        for (let time = 0, i = 0; time <= total && (loops || i < order.length); i++) {
          expected.push(order[i % order.length]);
          time += durations[expected.at(-1) - 1];
        }
        expect(told).toEqual(expected);
      },
    ),
    { seed: 1, numRuns: 400 },
  ));

test('events stay with their frames through any inserting, removing and moving', () =>
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(2), fc.nat(9), fc.nat(9)), { maxLength: 12 }), (edits) => {
      let animation = atlasOf({
        frames: cells(1, 2, 1, 2),
        durations: [50],
        events: [on(1, 'a', 2), on(2, 'b'), on(2, 'c')],
      }).data.animations[0];
      let model = [['cell_1'], ['cell_2', 'b', 'c'], ['cell_1', 'a'], ['cell_2']];
      for (const [kind, a, b] of edits) {
        const [from, to, frame] = [a % model.length, b % model.length, `cell_${1 + (b % 2)}`];
        const edit = (list, added) =>
          kind === 0 || list.length === 1
            ? list.toSpliced(from, 0, added)
            : list.toSpliced(from, 1).toSpliced(to, 0, ...(kind === 1 ? [list[from]] : []));
        animation = { ...animation, ...withSlots(animation, edit(slotsOf(animation), { frame, events: [] })) };
        model = edit(model, [frame]);
        expect(slotsOf(animation).map((slot) => [slot.frame, ...slot.events])).toEqual(model);
      }
    }),
    { seed: 1 },
  ));

test('a script hears an event in the step in which its frame appears', async () => {
  const { log, step } = await startLua(LISTEN, { components: [flipbook()], files });
  step(11);
  expect(plainLines(log)).toEqual(['animation_event left walk 1']);
  step(1);
  expect(plainLines(log).at(-1)).toBe('animation_event right walk 3');
});

test('a rate that passes whole rounds in a step loses none, and an absurd one does not hang', async () => {
  const fast = await startLua(LISTEN, { components: [flipbook({ playbackRate: 60 })], files });
  fast.step(4);
  expect(fast.log).toHaveLength(21);
  const absurd = await startLua('', { components: [flipbook({ playbackRate: 1e300 })], files });
  absurd.step(2);
  expect(absurd.problems).toEqual([]);
});

test('setting the frame tells of that frame alone, and holding it tells once', async () => {
  const source = `function update() go.set("#sprite", "frame", 3) end ${LISTEN}`;
  const { log, step } = await startLua(source, { components: [flipbook({ playbackRate: 20 })], files });
  step(10);
  expect(plainLines(log)).toEqual(['animation_event right walk 3']);
});

test("TypeScript hears them, and so do a GUI's scripts", async () => {
  const node = { id: 'coin', components: [{ id: 'node', type: 'guiBox', atlas: ATLAS }] };
  const components = [flipbook(), { id: 'code', file: '/a.ts' }];
  const { log, step, problems } = await startGame(
    [
      { id: 'a', components },
      { id: 'ui', components: [{ id: 'hud', file: '/a.gui.json' }] },
    ],
    {
      ...files,
      '/a.ts': `import { defineScript } from 'diorama';
        export default defineScript({ onMessage(_, id, message) { console.log('ts', id, message.id, message.frame); } });`,
      '/a.gui.json': { format: 1, objects: [node, { id: 'gui', components: [{ id: 'script', file: '/hud.lua' }] }] },
      '/hud.lua': 'function on_message(self, id, message) print("gui", message.node, message.id, message.frame) end',
    },
  );
  step(12);
  expect(problems).toEqual([]);
  expect(plainLines(log)).toEqual([
    'ts animation_event left 1',
    'gui coin left 1',
    'ts animation_event right 3',
    'gui coin right 3',
  ]);
});

test('an event follows the renaming of its frame, and is reported once its frame has left', () => {
  const { project, index } = createProject([], files);
  const set = (field, value) => project.execute([{ op: 'setData', file: ATLAS, field, value }], { document: ATLAS });
  set('sheets[0].name', 'hero');
  expect(JSON.parse(formatFile(project.files.get(ATLAS)))).toMatchObject({
    format: 2,
    animations: [{ events: [{ frame: 'hero_1' }, { frame: 'hero_3' }] }],
  });
  set('animations[0].frames', ['hero_3', 'hero_2']);
  expect(index.problems()).toMatchObject([{ severity: 'warning', field: 'animations[0].events[0].frame' }]);
});
