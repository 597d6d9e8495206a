import type { Editable } from './binding';

/** A number that is in no document, and so has no undo. */
export function looseNumber(value: number, set: (value: number) => void): Editable<number> {
  return {
    value,
    begin: () => ({
      update: (update) => set(typeof update === 'function' ? update(value) : update),
      revert: () => set(value),
      commit: () => undefined,
    }),
  };
}
