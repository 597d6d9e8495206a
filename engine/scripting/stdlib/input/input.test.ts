import { describe, expect, it } from 'vitest';
import { checkReplay } from '../../../document/schema/replay';
import { scripted, startLua } from '../../../testing/lua';
import { createProject } from '../../../testing/projects';
import type { InputEvent } from '../../../world/input';
import { DEFAULT_BINDINGS } from './triggers';

const listener = (values: string) => `function init() msg.post(".", "acquire_input_focus") end
  function on_input(self, id, action) print(id and id.text, ${values}) end`;

async function heard(values: string, steps: InputEvent[][], files = {}) {
  const { game, log, problems } = await startLua(listener(values), { files });
  for (const events of steps) game.step(events);
  expect(problems).toEqual([]);
  expect(
    checkReplay({ events: JSON.parse(JSON.stringify(steps.flat().map((event) => ({ frame: 1, ...event })))) }),
  ).toEqual([]);
  return log.map((line) => line.replaceAll('\t', ' '));
}

const bound = (bindings: object) => ({
  '/diorama.json': { format: 1, inputBindings: '/a.bindings.json' },
  '/a.bindings.json': {
    format: 1,
    bindings: Object.entries(bindings).map(([trigger, action]) => ({ trigger, action })),
  },
});

describe('actions', () => {
  const STATE = 'action.pressed, action.released, action.value';

  it('are pressed once, held at every step, then released', async () => {
    expect(await heard(STATE, [[{ down: 'Space' }], [], [{ up: 'Space' }], []])).toEqual([
      'key_space true false 1',
      'key_space false false 1',
      'key_space false true 0',
    ]);
  });

  it('tell of gamepads that come, change and go, but only through a bindings file', async () => {
    const steps = [
      [{ connection: { index: 1, name: 'Pad' } }],
      [{ gamepad: { index: 1, input: 'GamepadLstickLeft', value: 0.5 } }],
      [{ gamepad: { index: 1, input: 'GamepadRpadRight', value: 1 } }],
      [],
      [{ connection: { index: 1 } }],
    ];
    const files = bound({ GamepadConnected: 'on', GamepadDisconnected: 'off', GamepadRaw: 'raw' });
    const values =
      'action.gamepad, action.gamepad_name, (action.gamepad_axis or {})[1], (action.gamepad_buttons or {})[2]';
    expect(await heard(values, steps, files)).toEqual([
      'on 1 Pad nil nil',
      'raw 1 nil -0.5 0',
      'raw 1 nil -0.5 1',
      'off 1 nil nil nil',
    ]);
    expect(await heard(values, [steps[0], steps[4]])).toEqual([]);
  });

  it('lose no tap, however quick', async () => {
    const tap = [{ down: 'KeyA' }, { up: 'KeyA' }];
    expect(await heard(STATE, [tap, tap, []])).toEqual([
      'key_a true false 1',
      'key_a false true 0',
      'key_a true false 1',
      'key_a false true 0',
    ]);
  });

  it('repeat after half a second, then five times a second', async () => {
    const lines = await heard('action.repeated', [[{ down: 'KeyA' }], ...Array(45).fill([])]);
    expect(lines.flatMap((line, step) => (line.endsWith('true') ? step : []))).toEqual([0, 30, 42]);
  });

  it('give the pointer from the bottom left, in design and in screen pixels', async () => {
    const steps: InputEvent[][] = [
      [{ screen: [960, 540] }, { pointer: [100, 40] }],
      [{ down: 'MouseLeft' }, { wheel: -1 }],
    ];
    expect(await heard('action.x, action.y, action.screen_y', steps)).toEqual(
      ['nil', 'mouse_button_left', 'touch', 'mouse_wheel_down'].map((id) => `${id} 200 1000 500`),
    );
  });

  it('carry text, fingers and gamepads', async () => {
    const steps: InputEvent[][] = [
      [{ text: 'h' }, { text: 'é' }],
      [{ touch: { id: 0, at: [1, 1] } }, { touch: { id: 1, at: [9, 9] } }],
      [{ touch: { id: 0 } }, { touch: { id: 1 } }],
      [{ gamepad: { index: 1, input: 'GamepadLstickLeft', value: 0.5 } }],
    ];
    expect(
      await heard('action.text or action.gamepad or action.touch[2].x, action.released, action.value', steps),
    ).toEqual(['text hé false 0', 'touch_multi 9 false 1', 'touch_multi 9 true 1', 'gamepad_lstick_left 1 false 0.5']);
  });

  it("follow the project's bindings, where two keys may share one", async () => {
    const steps = [[{ down: 'KeyW' }, { down: 'KeyQ' }], [{ down: 'ArrowUp' }, { up: 'KeyW' }], [{ up: 'ArrowUp' }]];
    expect(await heard(STATE, steps, bound({ KeyW: 'jump', ArrowUp: 'jump' }))).toEqual([
      'jump true false 1',
      'jump false false 1',
      'jump false true 0',
    ]);
  });

  it('can be asked about without the focus', async () => {
    const { game, log } = await startLua(
      'function update() print(input.is_down("key_left"), input.is_pressed("key_left")) end',
    );
    for (const events of [[], [{ down: 'ArrowLeft' }], []]) game.step(events);
    expect(log).toEqual(['false\tfalse', 'true\ttrue', 'true\tfalse']);
  });
});

it('the latest to take the focus hears first, and may consume', async () => {
  const menu = `function init() msg.post(".", "acquire_input_focus") end
    function on_input(self, id) print("menu") msg.post(".", "release_input_focus") return true end`;
  const { game, log } = await startLua(listener('1'), {
    objects: [scripted('menu', '/menu.lua')],
    files: { '/menu.lua': menu },
  });
  game.step([{ down: 'KeyA' }]);
  game.step();
  expect(log).toEqual(['menu', 'key_a\t1']);
});

it("the built-in bindings have Defold's names", () => {
  const names = {
    ArrowUp: 'key_up',
    Digit1: 'key_1',
    Escape: 'key_esc',
    ControlLeft: 'key_lctrl',
    BracketRight: 'key_rbracket',
    PageUp: 'key_pageup',
    Numpad4: 'key_numpad_4',
    MouseRight: 'mouse_button_right',
  };
  for (const [trigger, action] of Object.entries(names)) expect(DEFAULT_BINDINGS).toContainEqual({ trigger, action });
});

it('a misspelt trigger is an error with a suggestion', () => {
  expect(createProject([], bound({ Spcae: 'jump' })).index.problems()).toMatchObject([
    { field: 'bindings[0].trigger', message: expect.stringContaining('did you mean "Space"') },
  ]);
});
