import { GAMEPAD_INPUTS, KEY_CODES } from '../../../base/key-codes';

const PLAYED: readonly string[] = [...KEY_CODES, 'WheelUp', 'WheelDown', 'Touch', 'Text', ...GAMEPAD_INPUTS];

/** These tell of a gamepad as a whole. Nobody presses them, so only a bindings file gives them an action. */
export const GAMEPAD_REPORTS: readonly string[] = ['GamepadConnected', 'GamepadDisconnected', 'GamepadRaw'];

/** All that a binding can name: keys by `KeyboardEvent.code`, the mouse, touch, typed text and gamepads. */
export const TRIGGERS: readonly string[] = [...PLAYED, ...GAMEPAD_REPORTS];

export interface Binding {
  trigger: string;
  action: string;
}

/** Defold's names for actions, where they do not follow from the trigger's. */
const IRREGULAR_NAMES: Record<string, string> = {
  Escape: 'key_esc',
  Delete: 'key_del',
  Equal: 'key_equals',
  Backquote: 'key_grave',
  ContextMenu: 'key_menu',
  NumpadAdd: 'key_numpad_plus',
  NumpadSubtract: 'key_numpad_minus',
  WheelUp: 'mouse_wheel_up',
  WheelDown: 'mouse_wheel_down',
  Touch: 'touch_multi',
  Text: 'text',
};

const MODIFIER_NAMES: Record<string, string> = { Control: 'ctrl', Meta: 'super' };

function defaultAction(trigger: string): string {
  if (Object.hasOwn(IRREGULAR_NAMES, trigger)) return IRREGULAR_NAMES[trigger];
  if (trigger.startsWith('Gamepad')) return trigger.replace(/\B[A-Z]/g, '_$&').toLowerCase();
  const [, name, side] = /^(Shift|Control|Alt|Meta|Bracket)([LR])/.exec(trigger) ?? [];
  const plain = side ? side + (MODIFIER_NAMES[name] ?? name) : trigger.replace(/^(Key|Digit|Arrow)/, '');
  return (
    trigger.startsWith('Mouse') ? plain.replace('Mouse', 'mouse_button_') : `key_${plain.replace('Numpad', 'numpad_')}`
  ).toLowerCase();
}

/** What a project with no bindings file has: an action for all that a player can press. */
export const DEFAULT_BINDINGS: readonly Binding[] = [
  ...PLAYED.map((trigger) => ({ trigger, action: defaultAction(trigger) })),
  { trigger: 'MouseLeft', action: 'touch' },
];
