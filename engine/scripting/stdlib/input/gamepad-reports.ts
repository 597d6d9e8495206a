import { GAMEPAD_INPUTS } from '../../../base/key-codes';
import type { InputState } from '../../../world/input';
import type { ScriptTable } from '../../api/values';

/** `GAMEPAD_INPUTS` ends with two directions for each axis. */
const AXES = [0, 1, 2, 3];
const BUTTON_COUNT = GAMEPAD_INPUTS.length - 2 * AXES.length;

/** In the order of the browser's standard layout, where the D-pad is four buttons and no hat. */
function rawStateOf({ gamepads }: InputState, index: number): ScriptTable {
  const values = GAMEPAD_INPUTS.map((input) => gamepads.get(`${index} ${input}`)?.value ?? 0);
  return {
    gamepad: index,
    gamepad_buttons: values.slice(0, BUTTON_COUNT).map(Math.round),
    gamepad_axis: AXES.map((axis) => values[BUTTON_COUNT + 2 * axis + 1] - values[BUTTON_COUNT + 2 * axis]),
    gamepad_hats: [],
  };
}

/** The details of each action that a trigger gives in this step, if it is one of `GAMEPAD_REPORTS`. */
export function gamepadReportsOf(input: InputState, trigger: string): ScriptTable[] {
  if (trigger === 'GamepadRaw') {
    const changed = new Set(input.events.flatMap(({ gamepad }) => gamepad?.index ?? []));
    return Array.from(changed, (index) => rawStateOf(input, index));
  }
  if (trigger !== 'GamepadConnected' && trigger !== 'GamepadDisconnected') return [];
  return input.events
    .flatMap(({ connection }) => connection ?? [])
    .filter(({ name }) => (name !== undefined) === (trigger === 'GamepadConnected'))
    .map(({ index, name }) => ({ gamepad: index, gamepad_name: name }));
}
