/** The parts of a `KeyboardEvent` that a shortcut goes by. */
interface KeyPress {
  key: string;
  code: string;
  ctrlKey?: boolean;
  metaKey?: boolean;
  shiftKey?: boolean;
  altKey?: boolean;
}

/**
 * A letter goes by what the key types, so Ctrl+Z is where Z is printed on AZERTY and QWERTZ. On a layout with no Latin
 * letters, and for digits, which some layouts put behind Shift, it goes by the key's position.
 */
function keyName({ key, code }: KeyPress): string {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (/^Digit\d$/.test(code)) return code.slice(-1);
  return /^Key[A-Z]$/.test(code) && /^[^ -~]$/u.test(key) ? code.slice(-1) : key;
}

/** Like `Mod+Shift+Z`, where Mod is Control or Command. */
export function shortcutOf(press: KeyPress): string {
  const name = keyName(press);
  // Shift may be what types a symbol such as "+", and is then no part of the shortcut.
  const hasShift = press.shiftKey && /^\w/.test(name);
  return [(press.ctrlKey || press.metaKey) && 'Mod', press.altKey && 'Alt', hasShift && 'Shift', name]
    .filter(Boolean)
    .join('+');
}
