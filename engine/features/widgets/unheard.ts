// An on-screen control that names no action stands in for a gamepad, and does nothing unless the game listens to that.

import { NO_ACTION } from '../../scripting/stdlib/input/action-names';
import type { Binding } from '../../scripting/stdlib/input/triggers';
import { stickType, touchButtonType } from './types';

/** By a control's type and field, the trigger that it gives while the field is empty. */
export const STAND_INS: Record<string, Record<string, string>> = {
  [stickType.name]: {
    left: 'GamepadLstickLeft',
    right: 'GamepadLstickRight',
    up: 'GamepadLstickUp',
    down: 'GamepadLstickDown',
  },
  [touchButtonType.name]: { action: 'GamepadRpadDown' },
};

/** The feature whose characters follow a gamepad without any binding. */
const CHARACTER_CONTROLS = 'controls';

/** Says so if nothing hears the control. Many games leave some of a stick's directions unused, so one that is heard is enough. */
export function unboundControlFault(
  typeName: string,
  values: Readonly<Record<string, unknown>>,
  bindings: readonly Binding[],
  features: readonly string[],
): string | undefined {
  const isHeard = ([field, standIn]: [string, string]): boolean =>
    values[field]
      ? values[field] !== NO_ACTION
      : features.includes(CHARACTER_CONTROLS) || bindings.some(({ trigger }) => trigger === standIn);
  const fields = Object.entries(STAND_INS[typeName] ?? {});
  const standIns = fields.flatMap(([field, standIn]) => (values[field] ? [] : standIn));
  if (standIns.length === 0 || fields.some(isHeard)) return undefined;
  const { label } = typeName === stickType.name ? stickType : touchButtonType;
  return `This ${label} does nothing, since no action is bound to ${standIns.join(', ')}. Choose its actions in its fields, or add to the input bindings.`;
}
