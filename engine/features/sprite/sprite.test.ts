import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { cutsOf } from '../../assets/atlas/geometry';
import { startLua } from '../../testing/lua';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';

const png = (width, height) => new Uint8Array(PNG.sync.write(new PNG({ width, height })));
const frames = ['cell_1', 'cell_2', 'cell_3'];
const files = {
  '/cell.png': png(100, 24),
  '/coin.png': png(10, 14),
  '/a.atlas.json': {
    format: 1,
    images: ['/coin.png'],
    sheets: [{ image: '/cell.png', columns: 3, margin: 2, spacing: 3 }],
    animations: [
      { name: 'walk', frames, fps: 10 },
      { name: 'boom', frames, fps: 10, playback: 'onceForward' },
    ],
  },
};
const sprite = (more = {}) => ({ id: 'sprite', type: 'sprite', atlas: '/a.atlas.json', ...more });
const run = (source, more?) => startLua(source, { components: [sprite(more)], files });

describe('flipbooks', () => {
  test('three frames at 10 a second end at step 18, and say so once', async () => {
    const { log, step, problems } = await run(`
      function init(self) sprite.play_flipbook("#sprite", "boom") end
      function on_message(self, id, message, sender)
        print(id == hash("animation_done"), message.id == hash("boom"), message.current_tile, sender.fragment == hash("sprite"))
      end`);
    step(17);
    expect(log).toEqual([]);
    step(1);
    expect(log).toEqual(['true\ttrue\t3\ttrue']);
    step(60);
    expect([log.length, problems]).toEqual([1, []]);
  });

  test('a callback takes the place of the message, and the options halve the wait twice', async () => {
    const { log, step } = await run(`
      function init(self)
        sprite.play_flipbook("#sprite", "boom", function() print("done") end, { offset = 0.5, playback_rate = 3 })
      end
      function on_message() print("message") end`);
    step(2);
    expect(log).toEqual([]);
    step(1);
    expect(log).toEqual(['done']);
  });

  test('a loop wraps, and the cursor can be read and moved', async () => {
    const { log, step } = await run(`
      function update(self)
        self.n = (self.n or 0) + 1
        if self.n == 28 then
          print(string.format("%.3f", go.get("#sprite", "cursor")), go.get("#sprite", "frame_count"))
          go.set("#sprite", "cursor", 0.25)
          print(go.get("#sprite", "cursor"), go.get("#sprite", "animation") == hash("walk"))
        end
      end`);
    step(28);
    expect(log).toEqual(['0.500\t3', '0.25\ttrue']);
  });

  test('a size is known with no browser', async () => {
    const { log } = await run(`
      local function show() local size = go.get("#sprite", "size") print(size.x, size.y) end
      function init(self) show() sprite.play_flipbook("#sprite", "coin") show() end`);
    expect(log).toEqual(['30\t20', '10\t14']);
  });

  test('a misspelt name is an error with a suggestion, in a script and in a scene', async () => {
    const { problems } = await run('function init(self) sprite.play_flipbook("#sprite", "wolk") end');
    expect(problems).toEqual([expect.stringMatching(/hero.lua:1.*no animation or frame "wolk". Did you mean "walk"/)]);
    const { index, project } = createProject([{ id: 'a', components: [sprite({ animation: 'wolk' })] }], files);
    expect(index.problemsOfFile(MAIN)).toMatchObject([
      { field: 'animation', message: expect.stringContaining('"walk"?') },
    ]);
    project.execute([{ op: 'setData', file: '/a.atlas.json', field: 'animations[0].name', value: 'wolk' }], {
      document: MAIN,
    });
    expect(index.problemsOfFile(MAIN)).toEqual([]);
  });

  test('a snapshot holds the place in the animation', async () => {
    const { game, step } = await startGame([{ id: 'a', components: [sprite()] }], files);
    step(7);
    const snapshot = takeSnapshot(game);
    step(20);
    const hash = hashGame(game);
    restoreSnapshot(game, snapshot);
    step(20);
    expect(hashGame(game)).toBe(hash);
    expect(game.worlds[0].components.all({ name: 'sprite' })[0].state.seconds).toBeCloseTo(0.15);
  });

  test('TypeScript plays one too', async () => {
    const { world, problems } = await startGame(
      [{ id: 'a', components: [sprite(), { id: 'code', file: '/main.ts' }] }],
      {
        ...files,
        '/main.ts': `import { sprite } from 'diorama'; export function setup() { sprite.playFlipbook('/a#sprite', 'boom', undefined, { playbackRate: 2 }); }`,
      },
    );
    expect(problems).toEqual([]);
    expect(world.components.all({ name: 'sprite' })[0].data).toMatchObject({ animation: 'boom', playbackRate: 2 });
  });
});

describe('nine-slice cuts', () => {
  test('borders keep their size', () =>
    expect(cutsOf({ natural: 40, drawn: 200, borders: [10, 20], trim: [0, 40] })).toEqual([
      [0, 0],
      [0.05, 0.25],
      [0.9, 0.5],
      [1, 1],
    ]));

  test('borders that do not fit shrink together', () =>
    expect(cutsOf({ natural: 40, drawn: 8, borders: [4, 12], trim: [0, 40] }).map(([at]) => at)).toEqual([
      0, 0.25, 0.25, 1,
    ]));

  test('a trimmed frame covers only its part', () =>
    expect(cutsOf({ natural: 40, drawn: 80, borders: [0, 0], trim: [10, 20] })).toEqual([
      [0.25, 0],
      [0.75, 1],
    ]));
});
