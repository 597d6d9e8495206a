import { expect, test } from 'vitest';
import { scripted } from '../../testing/lua';
import { startGame } from '../../testing/projects';
import { expectToRewind } from '../../testing/rewinding';
import { REBINDING } from './service';

const BOUND = { Space: 'jump', KeyW: 'jump', KeyX: 'fire', GamepadRpadDown: 'jump', Touch: 'touch' };

async function start(body, { bound = Object.entries(BOUND), saved = {} } = {}) {
  const run = await startGame(
    [scripted('hero', '/a.lua')],
    {
      '/diorama.json': { format: 1, inputBindings: '/a.bindings.json' },
      '/a.bindings.json': { format: 1, bindings: bound.map(([trigger, action]) => ({ trigger, action })) },
      '/a.lua': `local _ = rebind
      function init() msg.post(".", "acquire_input_focus") ${body} end
      function on_input(_, id, action) if action.pressed then print(id) end end`,
    },
    0,
    saved,
  );
  const tap = (code) => [run.game.step([{ down: code }]), run.game.step([{ up: code }])];
  return {
    ...run,
    tap,
    rebinding: run.game.services.get(REBINDING),
    heard: () => [...run.problems, ...run.log.splice(0)],
  };
}

test('a captured key is not heard as an action, and gives it from then on', async () => {
  const run = await start('rebind.capture("jump", function(_, input) print(input) end)');
  expectToRewind(run, 3);
  for (const code of ['KeyJ', 'Space', 'KeyJ', 'KeyW']) run.tap(code);
  expect(run.heard()).toEqual(['KeyJ', 'hash: [jump]', 'hash: [jump]']);
});

test('Escape and time give up, and a wait for a gamepad takes a stick only once it is pushed', async () => {
  const { tap, step, heard, game, rebinding } = await start(
    'local function again(_, input) print(input) rebind.capture("jump", again, { device = "gamepad" }) end again()',
  );
  tap('KeyJ');
  tap('Escape');
  step(301);
  for (const value of [0.3, 0.9]) game.step([{ gamepad: { index: 1, input: 'GamepadRstickUp', value } }]);
  expect(heard()).toEqual(['nil', 'nil', 'nil', 'GamepadRstickUp']);
  expect([rebinding.inputsOf('jump', 'gamepad'), rebinding.inputsOf('jump', 'keyboard')]).toEqual([
    ['GamepadRstickUp'],
    ['Space', 'KeyW'],
  ]);
});

test('two actions swap an input, unless the project has them share one', async () => {
  const { rebinding } = await start('', {
    bound: [...Object.entries(BOUND), ['Space', 'confirm'], ['Enter', 'confirm']],
  });
  const all = () => rebinding.actions().map((action) => `${action} ${rebinding.inputsOf(action)}`);
  expect([rebinding.set('jump', 'KeyX', 1), rebinding.set('jump', 'Enter')]).toEqual([['fire'], []]);
  expect(all()).toEqual(['jump Enter,KeyX', 'fire KeyW', 'confirm Space,Enter']);
  rebinding.revert();
  expect(all()).toEqual(['jump Space,KeyW', 'fire KeyX', 'confirm Space,Enter']);
});

test('what was saved applies to a later version that has other actions, and a damaged save is passed over', async () => {
  const first = await start(
    'rebind.set("jump", "KeyJ") rebind.set("fire", "KeyF") rebind.save() rebind.set("jump", "KeyQ")',
  );
  const bound = [
    ['Space', 'jump'],
    ['KeyD', 'dash'],
  ];
  const later = await start('', { bound, saved: first.game.state.saved });
  for (const code of ['KeyJ', 'KeyF', 'KeyD', 'KeyQ']) later.tap(code);
  expect(later.heard()).toEqual(['hash: [jump]', 'hash: [dash]']);
  for (const text of ['{', '{"keyboard":{"jump":["Nope"]}}'])
    expect((await start('', { saved: { 'diorama/bindings': text } })).rebinding.inputsOf('jump')).toEqual([
      'Space',
      'KeyW',
    ]);
});

test.each([
  ['rebind.set("jmup", "KeyA")', 'Did you mean "jump"'],
  ['rebind.set("jump", "Keya")', '"Keya" is not a key or a button'],
  ['rebind.get_inputs("jump", "mouse")', 'must be "keyboard" or "gamepad"'],
  ['rebind.set("jump", "KeyA", 0)', 'A slot is a whole number'],
])('%s says what is wrong', async (call, words) => {
  expect((await start(call)).problems).toEqual([expect.stringContaining(words)]);
});
