import fc from 'fast-check';
import { expect, test } from 'vitest';
import { snapToPixel } from '../../base/math/scalar';
import { scripted, startLua } from '../../testing/lua';
import { createProject, startGame } from '../../testing/projects';
import { pixelBoxOf } from '../../world/pixel-art';
import { drawnViews } from '../camera/views';

const settings = (more = {}) => ({ '/diorama.json': { format: 1, designSize: [320, 180], pixelArt: true, ...more } });
const camera = (values = {}, ...more) => ({
  id: 'eye',
  components: [{ id: 'camera', type: 'camera', orthoSize: 90, ...values }, ...more],
});

test('the art takes the largest whole scale that fits, in the middle; only a smaller window shrinks it', () => {
  expect(pixelBoxOf([320, 180], [1000, 701])).toEqual({ scale: 3, size: [960, 540], corner: [20, 80] });
  expect(pixelBoxOf([320, 180], [160, 400])).toEqual({ scale: 0.5, size: [160, 90], corner: [0, 155] });
});

test('scripts get the pointer and the window in pixels of the art, whatever the window is', async () => {
  const { game, log } = await startLua(
    `function init() msg.post(".", "acquire_input_focus") end
    function on_input(_, id, action) if action.pressed then print(action.x, action.y, window.get_size()) end end`,
    { files: settings() },
  );
  game.step([{ screen: [1000, 700] }, { pointer: [50, 110] }, { down: 'MouseLeft' }]);
  expect(log[0].split('\t').map(Number)).toEqual([10, 170, 320, 180]);
});

test('a game carries pixel art only when its setting is on', async () => {
  const featuresWith = async (pixelArt) => (await startGame([], settings({ pixelArt }))).game.bundle.features;
  expect([await featuresWith(true), await featuresWith(false)]).toEqual([['pixel-art'], []]);
});

test('a camera whose zoom is not a whole number is named, with the nearest that is', () => {
  const problemsAt = (orthoSize) => createProject([camera({ orthoSize })], settings()).index.problems();
  expect([...problemsAt(90), ...problemsAt(30)]).toEqual([]);
  expect(problemsAt(540)).toMatchObject([{ object: 'eye', field: 'orthoSize', quickFix: { label: 'Make it 90' } }]);
  expect(problemsAt(50)).toMatchObject([{ quickFix: { label: 'Make it 45' } }]);
});

/** For each drawn frame: the pixel of the world at the left of the view, and the hero's column on the screen. */
async function followed({ speed, follow, screen, files, lens, hertz = 60 }) {
  const { world, step } = await startGame(
    [scripted('hero', '/hero.lua'), camera(lens, { id: 'follow', type: 'followTarget', target: 'hero', ...follow })],
    {
      ...files,
      '/hero.lua': `function update(_, dt) go.set(".", "position.x", go.get_position().x + ${speed} * dt) end`,
    },
  );
  let steps = 0;
  return Array.from({ length: 5 * hertz }, (_, frame) => {
    const time = ((frame + 1) * 60) / hertz;
    for (; steps < time; steps++) step();
    const [{ position, pixel }] = drawnViews(world, 1 - (steps - time), screen);
    const left = Math.round(position[0] / pixel - screen[0] / 2);
    return { left, column: Math.round(snapToPixel((speed * time) / 60, pixel) / pixel) - left };
  });
}

const reversals = (values) => {
  const moves = values.flatMap((value, i) =>
    i > 0 && value !== values[i - 1] ? Math.sign(value - values[i - 1]) : [],
  );
  return moves.filter((move, i) => i > 0 && move !== moves[i - 1]).length;
};

test('a followed sprite comes to rest on one column, and the background never steps back', async () => {
  const stages = fc.constantFrom(
    { files: settings(), screen: [320, 180] },
    { files: settings({ designSize: [321, 180] }), screen: [321, 180] },
    { files: settings({ smoothScrolling: true }), screen: [960, 540] },
    { files: {}, lens: { pixelPerfect: true }, screen: [960, 540] },
  );
  const follows = fc.record({ damping: fc.constantFrom(0, 0.1, 0.25), deadzone: fc.constantFrom(0, 0, 12.5) });
  await fc.assert(
    fc.asyncProperty(
      stages,
      fc.oneof(fc.integer({ min: -200, max: -9 }), fc.integer({ min: 9, max: 200 })),
      follows,
      fc.constantFrom(60, 144),
      async (stage, speed, follow, hertz) => {
        const frames = await followed({ ...stage, speed, follow, hertz });
        const steady = frames.slice(4 * hertz);
        expect(new Set(steady.map(({ column }) => column)).size).toBe(1);
        // A camera that rests on the edge between two pixels may change its mind once, as it starts to move.
        expect(reversals(frames.map(({ left }) => left))).toBeLessThanOrEqual(follow.deadzone > 0 ? 1 : 0);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

test('the view never passes the bounds of a follow', async () => {
  const follow = { useBounds: true, boundsMin: [-200, -90], boundsMax: [200, 90] };
  const frames = await followed({ speed: 37, follow, files: settings(), screen: [320, 180], hertz: 144 });
  const lefts = frames.map(({ left }) => left);
  expect({ last: lefts.at(-1), most: Math.max(...lefts), reversals: reversals(lefts) }).toEqual({
    last: -120,
    most: -120,
    reversals: 0,
  });
});
