// What lets a text name a key of a string table. The tables themselves are a feature, which provides `TRANSLATOR`.

import { isJsonArray, isJsonObject, type Json } from '../../base/json';
import { secondArgumentOf } from '../../document/schema/field-walk';
import { type DataOf, field, type NameSet } from '../../document/schema/fields';
import { kindOf, type ScriptTable, textOf } from '../../scripting/api/values';
import type { Game } from '../../world/game';
import type { ServiceKey } from '../../world/services';

/** What fills a text's placeholders, by name. */
export type TextValues = Record<string, string | number>;

export const STRING_KEYS: NameSet = {
  namesIn: ({ keys }): Map<string, string> =>
    new Map(isJsonArray(keys) ? keys.map((key, i) => [String(i), String(key)]) : []),
  isNameAfter: (source) =>
    /\blocale\.(?:text|has)\s*\(\s*$/.test(source.slice(-100)) ||
    secondArgumentOf('(?:label|gui)\\.set_?text_?key')(source),
};

const valuesFault = (value: Json): string | undefined =>
  isJsonObject(value) && Object.values(value).every((each) => typeof each === 'string' || typeof each === 'number')
    ? undefined
    : 'must be like { "name": "Ada", "count": 3 }';

export const KEY_FIELDS = {
  textKey: field.string('', {
    doc: "A key of a string table. Its text, in the player's language, is shown in place of the text above.",
    format: 2,
    widget: 'textKey',
    refersTo: { names: STRING_KEYS, in: 'project' },
  }),
  textValues: field.custom<TextValues>(
    {},
    {
      doc: 'What fills the placeholders of that key, like { "name": "Ada" }.',
      widget: 'json',
      fault: valuesFault,
      shownWhen: ({ textKey }) => textKey !== '',
    },
  ),
};

type Keyed = DataOf<typeof KEY_FIELDS> & { text: string; markup?: boolean };

/** Undefined for a key that no table has. With `isMarkup`, the values are escaped. */
export const TRANSLATOR: ServiceKey<(key: string, values: TextValues, isMarkup?: boolean) => string | undefined> = {
  name: 'translator',
};

/** What a text says in the game's language. A key that no table has shows the plain text, or else itself. */
export function shownText({ services }: Game, { text, textKey, textValues, markup }: Keyed): string {
  return textKey ? (services.find(TRANSLATOR)?.(textKey, textValues, markup) ?? (text || textKey)) : text;
}

export function textValuesOf(table: ScriptTable = {}): TextValues {
  const entries = Object.entries(table).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const isNumber = typeof value === 'number' && Number.isFinite(value);
    const shown = isNumber ? value : typeof value === 'object' ? textOf(value) : String(value);
    if (shown === undefined) throw new Error(`The value "${name}" must be text or a number, not ${kindOf(value)}.`);
    return [[name, shown]];
  });
  return Object.fromEntries(entries);
}
