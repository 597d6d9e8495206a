import { KEY_CODES } from '../../../base/key-codes';
import type { Vec2 } from '../../../base/math/quaternion';
import { createRandom, nextUint32 } from '../../../base/math/random';
import type { ProjectIndex } from '../../../document/project-index';
import type { Replay } from '../../../world/run';
import { bindingsIn } from './project-actions';

/** In steps. */
const [FIRST_PRESS, BETWEEN_PRESSES, HELD] = [60, 12, 8];
/** A longer run goes on with no input. */
const MAX_PRESSES = 10_000;
/** What most games start and play by. With every key bound, as by default, these would be lost among the rest. */
const USUAL_KEYS = [
  'Enter',
  'Space',
  'ArrowRight',
  'ArrowUp',
  'ArrowLeft',
  'ArrowDown',
  'KeyD',
  'KeyW',
  'KeyA',
  'KeyS',
];
/** It often quits, which would end the trial. */
const AVOIDED_KEY = 'Escape';

/**
 * The input of someone who does not know the game: its keys one after another, and clicks that start in the middle of the
 * window, where a menu's first button is, and then spread. It is the same each time.
 */
export function trialReplay({ project, settings }: ProjectIndex, frames: number): Replay {
  const bound = new Set(bindingsIn(project).map(({ trigger }) => trigger));
  const keys = [...bound].filter(
    (trigger) => KEY_CODES.has(trigger) && !trigger.startsWith('Mouse') && trigger !== AVOIDED_KEY,
  );
  const usual = USUAL_KEYS.filter((key) => bound.has(key));
  const random = createRandom(1);
  const fraction = (): number => nextUint32(random) / 2 ** 32;
  const [width, height] = settings.designSize;
  const events: NonNullable<Replay['events']> = [];
  for (let press = 0; press < MAX_PRESSES; press++) {
    const [frame, round] = [FIRST_PRESS + press * BETWEEN_PRESSES, Math.floor(press / 3)];
    if (frame + HELD > frames) break;
    const choices = [usual, [], keys][press % 3];
    const key = choices[round % choices.length] ?? 'MouseLeft';
    if (key === 'MouseLeft') {
      const spread = Math.min(1, round / 20);
      const pointer: Vec2 = [
        width * (0.5 + (fraction() - 0.5) * spread ** 2),
        height * (0.5 + (fraction() - 0.5) * Math.sqrt(spread)),
      ];
      events.push({ frame: frame - 2, pointer: [Math.round(pointer[0]), Math.round(pointer[1])] });
    }
    events.push({ frame, down: key }, { frame: frame + HELD, up: key });
  }
  return { frames, events };
}
