import { own } from '../../base/json';
import { TRIGGERS } from '../../scripting/stdlib/input/triggers';
import type { Unit } from './unit';

/** Defold's inputs whose names do not follow from ours. */
const IRREGULAR: Record<string, string> = {
  KEY_ESC: 'Escape',
  KEY_DEL: 'Delete',
  KEY_EQUALS: 'Equal',
  KEY_MENU: 'ContextMenu',
  KEY_KP_NUM_LOCK: 'NumLock',
  KEY_LBRACKET: 'BracketLeft',
  KEY_RBRACKET: 'BracketRight',
  KEY_LSHIFT: 'ShiftLeft',
  KEY_RSHIFT: 'ShiftRight',
  KEY_LCTRL: 'ControlLeft',
  KEY_RCTRL: 'ControlRight',
  KEY_LALT: 'AltLeft',
  KEY_RALT: 'AltRight',
  KEY_LSUPER: 'MetaLeft',
  KEY_RSUPER: 'MetaRight',
  MOUSE_BUTTON_1: 'MouseLeft',
  MOUSE_BUTTON_2: 'MouseRight',
  MOUSE_BUTTON_3: 'MouseMiddle',
  TOUCH_MULTI: 'Touch',
};

/**
 * Defold hears keys by position too, so it never triggers the signs that need Shift. Only a phone's own system gives it
 * the Back key and marked text.
 */
const UNHEARD =
  /^(KEY_(EXCLAIM|QUOTEDBL|HASH|DOLLAR|AMPERSAND|[LR]PAREN|ASTERISK|PLUS|COLON|LESS|GREATER|QUESTION|AT|CARET|UNDERSCORE|[LR]BRACE|PIPE|TILDE|BACK)|MARKED_TEXT)$/;

const BY_LETTERS = new Map(
  TRIGGERS.map((trigger) => [trigger.replace(/^(Key|Digit|Arrow)/, '').toUpperCase(), trigger]),
);

function triggerOf(input: string): string | undefined {
  const letters = input.replace(/^KEY_KP_/, 'NUMPAD').replace(/^KEY_|^MOUSE_(?=WHEEL)|BUTTON|_/g, '');
  return TRIGGERS.includes(input) ? input : (own(IRREGULAR, input) ?? BY_LETTERS.get(letters));
}

export async function convertBindings(unit: Unit, out: string): Promise<void> {
  const file = await unit.project.message(unit.path);
  const lost = new Set<string>();
  const bindings = ['key', 'mouse', 'gamepad', 'touch', 'text']
    .flatMap((device) => file.blocks(`${device}_trigger`))
    .flatMap((entry) => {
      const [trigger, action] = [triggerOf(entry.text('input')), entry.text('action')];
      if (!trigger && !UNHEARD.test(entry.text('input'))) lost.add(entry.text('input').slice(0, 40));
      return trigger && action !== '' ? { trigger, action } : [];
    });
  if (lost.size > 0) unit.warn(`These inputs have no equal here, so they trigger nothing: ${[...lost].join(', ')}.`);
  unit.document(out, { bindings });
}
