import { expect, test } from 'vitest';
import { shortcutOf } from './shortcut';

test.each([
  ['AZERTY', { key: 'z', code: 'KeyW', ctrlKey: true }, 'Mod+Z'],
  ['AZERTY', { key: 'a', code: 'KeyQ', ctrlKey: true }, 'Mod+A'],
  ['AZERTY', { key: '&', code: 'Digit1' }, '1'],
  ['QWERTZ', { key: 'Z', code: 'KeyY', metaKey: true, shiftKey: true }, 'Mod+Shift+Z'],
  ['Russian', { key: 'ы', code: 'KeyS', ctrlKey: true }, 'Mod+S'],
  ['US', { key: '+', code: 'Equal', shiftKey: true }, '+'],
  ['US', { key: 'F5', code: 'F5', shiftKey: true }, 'Shift+F5'],
])('on %s, %j is %s', (_layout, press, shortcut) => {
  expect(shortcutOf(press)).toBe(shortcut);
});
