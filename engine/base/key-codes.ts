const numbered = (prefix: string, from: number, to: number): string[] =>
  Array.from({ length: to - from + 1 }, (_, i) => `${prefix}${from + i}`);

const family = (prefix: string, endings: string): string[] => endings.split(' ').map((ending) => prefix + ending);

/** The values of `KeyboardEvent.code` that a game hears, and our names for the mouse buttons. */
export const KEY_CODES: ReadonlySet<string> = new Set([
  ...family('Key', 'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z'),
  ...numbered('Digit', 0, 9),
  ...numbered('Numpad', 0, 9),
  ...numbered('F', 1, 24),
  ...numbered('Lang', 1, 5),
  ...family('Arrow', 'Up Down Left Right'),
  ...family('Mouse', 'Left Middle Right'),
  ...family('Numpad', 'Add Subtract Multiply Divide Decimal Comma Enter Equal'),
  ...family('Intl', 'Backslash Ro Yen'),
  ...['Shift', 'Control', 'Alt', 'Meta', 'Bracket'].flatMap((name) => family(name, 'Left Right')),
  ...family('', 'Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown ContextMenu'),
  ...family('', 'Backquote Backslash Comma Equal Minus Period Quote Semicolon Slash'),
  ...family('', 'CapsLock NumLock ScrollLock Pause PrintScreen Convert NonConvert KanaMode'),
]);

/** The buttons of a standard gamepad in the browser's order, then two for each of its axes: negative and positive. */
export const GAMEPAD_INPUTS: readonly string[] = [
  ...family('GamepadRpad', 'Down Right Left Up'),
  ...family('Gamepad', 'Lshoulder Rshoulder Ltrigger Rtrigger Back Start LstickClick RstickClick'),
  ...family('GamepadLpad', 'Up Down Left Right'),
  'GamepadGuide',
  ...['GamepadLstick', 'GamepadRstick'].flatMap((stick) => family(stick, 'Left Right Up Down')),
];
