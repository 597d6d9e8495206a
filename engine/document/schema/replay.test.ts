import { expect, it } from 'vitest';
import { checkReplay } from './replay';

it('takes keys, buttons, the pointer and the screen', () => {
  const events = [
    { frame: 1, down: 'KeyW', up: 'MouseLeft' },
    { frame: 9, pointer: [-1, 2.5], screen: [640, 360] },
  ];
  expect(checkReplay({ seed: 3, events })).toEqual([]);
});

it.each([
  [{ frame: 1, down: 'ARROWUP' }, 'such as "ArrowUp", not "ARROWUP"'],
  [{ frame: 1, up: 'w' }, 'such as "KeyW"'],
  [{ frame: 1.5, down: 'Space' }, 'needs a "frame"'],
  [{ frame: 1 }, 'needs one of'],
  [{ frame: 1, screen: [0, 360] }, 'above 0'],
  [{ frame: 1, constructor: 1 }, 'unknown key "constructor"'],
  ['Space', 'must be like'],
])('refuses the event %j', (event, cause) => {
  expect(checkReplay({ events: [event] })).toMatchObject([
    { severity: 'error', field: 'events[0]', message: expect.stringContaining(cause) },
  ]);
});
