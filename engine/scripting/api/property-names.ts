/** A component's record in a file already uses these, so a script property of such a name is stored with `_` before it. */
const RESERVED_NAMES = ['id', 'key', 'type', 'file', 'enabled'];

export const storedPropertyName = (name: string): string => (RESERVED_NAMES.includes(name) ? `_${name}` : name);

export const scriptPropertyName = (stored: string): string =>
  stored.startsWith('_') && RESERVED_NAMES.includes(stored.slice(1)) ? stored.slice(1) : stored;
