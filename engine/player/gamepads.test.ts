import { afterEach, expect, test, vi } from 'vitest';
import { GamepadWatcher } from './gamepads';

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['standard', ['GamepadRpadDown', 'GamepadStart', 'GamepadLstickRight', 'GamepadRstickLeft']],
  ['', ['GamepadRpadDown', 'GamepadLstickRight']],
])('a gamepad with the mapping "%s" gives only the inputs that are known', (mapping, inputs) => {
  const buttons = Array.from({ length: 12 }, (_, i) => ({ value: Number(i === 0 || i === 9) }));
  vi.stubGlobal('navigator', { getGamepads: () => [{ mapping, buttons, axes: [1, 0, -1, 0] }] });
  expect(new GamepadWatcher().take().map(({ gamepad }) => gamepad.input)).toEqual(inputs);
});
