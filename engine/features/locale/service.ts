import type { TextValues } from '../../assets/text/keys';
import type { ServiceKey } from '../../world/services';

export interface Locale {
  get(): string;
  /** Returns whether the tables have that language or a close one. If not, the first is set. */
  set(code: string): boolean;
  languages(): readonly string[];
  nameOf(code: string): string;
  /** Undefined for a key that no table has. */
  text(key: string, values: TextValues, isMarkup?: boolean): string | undefined;
}

export const LOCALE: ServiceKey<Locale> = { name: 'string tables' };
