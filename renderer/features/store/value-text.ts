import type { Json } from '@diorama/engine/base/json';
import type { TextForm } from '../../fields/use-draft';

/** A value of the store as people type it: JSON, or else plain text. What starts as a list, a record or a quote must be whole. */
export const VALUE_TEXT = {
  format: (value: Json): string => JSON.stringify(value),
  parse(text: string): Json | undefined {
    try {
      return JSON.parse(text);
    } catch {
      return /^\s*[[{"]/.test(text) ? undefined : text;
    }
  },
  expected: 'a whole list, record or quoted text',
} satisfies TextForm<Json>;
