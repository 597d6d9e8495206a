import { expect, it } from 'vitest';
import { applyInput, createInput } from '../world/input';
import { eventsStillInEffect, releasesOf } from './recording';

it('hands a rewound game over with only what the user is holding now', () => {
  const input = createInput([640, 360]);
  applyInput(input, [
    { down: 'ArrowLeft' },
    { touch: { id: 0, at: [1, 1] } },
    { gamepad: { index: 0, input: 'GamepadStart', value: 1 } },
  ]);
  const piledUp = [{ down: 'Space' }, { text: ' ' }, { up: 'Space' }, { down: 'ArrowRight' }, { wheel: 1 }];
  applyInput(input, [...releasesOf(input), ...eventsStillInEffect(piledUp)]);
  expect([[...input.held], [...input.pressed], input.touches.size, input.gamepads.size]).toEqual([
    ['ArrowRight'],
    ['ArrowRight'],
    0,
    0,
  ]);
});
