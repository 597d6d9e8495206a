import { GAMEPAD_INPUTS } from '../base/key-codes';
import { clamp } from '../base/math/scalar';
import type { InputEvent } from '../world/input';

const DEAD_ZONE = 0.2;
const BUTTON_COUNT = 17;

/** Of a gamepad whose layout the browser does not know, only these are nearly always the face buttons and the left stick. */
const [SURE_BUTTONS, SURE_AXES] = [4, 2];

/** From 0 to 1, in the order of `GAMEPAD_INPUTS`. */
function valuesOf(pad: Gamepad): number[] {
  // Its other axes are often triggers, which rest at one end, and would hold a stick down for good.
  const [buttons, axes] =
    pad.mapping === '' ? [pad.buttons.slice(0, SURE_BUTTONS), pad.axes.slice(0, SURE_AXES)] : [pad.buttons, pad.axes];
  const beyondDeadZone = (tilt: number): number => clamp((tilt - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1);
  return [
    ...Array.from({ length: BUTTON_COUNT }, (_, i) => buttons[i]?.value ?? 0),
    ...[0, 1, 2, 3].flatMap((i) => [beyondDeadZone(-(axes[i] ?? 0)), beyondDeadZone(axes[i] ?? 0)]),
  ];
}

function connectedGamepads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // The page that embeds the game does not allow them.
    return [];
  }
}

export const isAnyButtonDown = (): boolean =>
  connectedGamepads().some((pad) => pad?.buttons.some(({ value }) => value > 0.5));

/** Gamepads send no events, so each step compares them with how they were. */
export class GamepadWatcher {
  private last: number[][] = [];

  take(): InputEvent[] {
    const pads = Array.from(connectedGamepads());
    // Hundredths keep a resting thumb from filling a replay with noise.
    const now = pads.map((pad) => (pad ? valuesOf(pad).map((value) => Math.round(value * 100) / 100) : []));
    const events: InputEvent[] = [];
    for (let index = 0; index < Math.max(now.length, this.last.length); index++) {
      const [pad, wasThere] = [pads[index], this.last[index]?.length > 0];
      if (Boolean(pad) !== wasThere) events.push({ connection: { index, ...(pad && { name: pad.id }) } });
      for (const [i, input] of GAMEPAD_INPUTS.entries()) {
        const value = now[index]?.[i] ?? 0;
        if (value !== (this.last[index]?.[i] ?? 0)) events.push({ gamepad: { index, input, value } });
      }
    }
    this.last = now;
    return events;
  }
}
