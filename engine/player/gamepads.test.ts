import { afterEach, expect, test, vi } from 'vitest';
import { GamepadWatcher } from './gamepads';

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['standard', ['GamepadRpadDown', 'GamepadStart', 'GamepadLstickRight', 'GamepadRstickLeft']],
  ['', ['GamepadRpadDown', 'GamepadLstickRight']],
])('a gamepad with the mapping "%s" gives only the inputs that are known', (mapping, inputs) => {
  const buttons = Array.from({ length: 12 }, (_, i) => ({ value: Number(i === 0 || i === 9) }));
  vi.stubGlobal('navigator', { getGamepads: () => [{ mapping, buttons, axes: [1, 0, -1, 0] }] });
  expect(new GamepadWatcher().take().flatMap(({ gamepad }) => gamepad?.input ?? [])).toEqual(inputs);
});

test('a gamepad is reported once when it comes, and once when it goes', () => {
  const pads = [null, { id: 'Pad', mapping: 'standard', buttons: [], axes: [] }];
  vi.stubGlobal('navigator', { getGamepads: () => pads });
  const watcher = new GamepadWatcher();
  expect([watcher.take(), watcher.take()]).toEqual([[{ connection: { index: 1, name: 'Pad' } }], []]);
  pads[1] = null;
  expect([watcher.take(), watcher.take()]).toEqual([[{ connection: { index: 1 } }], []]);
});
