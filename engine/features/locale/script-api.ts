import { textValuesOf } from '../../assets/text/keys';
import { type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { runtimeOf } from '../../scripting/api/runtime';
import { LOCALE } from './service';

export const scriptApi: ScriptApi = {
  feature: 'locale',
  modules: [
    {
      name: 'locale',
      doc: "The game's language, and the texts of its string tables.",
      functions: {
        text: scriptFunction(
          "A key's text in the game's language, with these values in its placeholders. With markup, tags in the values are escaped.",
          { key: 'hash', values: 'table?', markup: 'boolean?' },
          'string',
          (context, { key, values, markup }) => {
            const text = context.game.services.get(LOCALE).text(key, textValuesOf(values), markup);
            if (text === undefined)
              runtimeOf(context.game).warn(context, `No string table has the key "${key}". Add it to one.`);
            return text ?? key;
          },
        ),
        has: scriptFunction(
          'Whether a string table has this key.',
          { key: 'hash' },
          'boolean',
          ({ game }, { key }) => game.services.get(LOCALE).text(key, {}) !== undefined,
        ),
        get: scriptFunction("The code of the game's language.", {}, 'string', ({ game }) =>
          game.services.get(LOCALE).get(),
        ),
        set: scriptFunction(
          'Changes the language to this one, or the closest. If none is close, it sets the first and returns false.',
          { code: 'hash' },
          'boolean',
          ({ game }, { code }) => game.services.get(LOCALE).set(code),
        ),
        get_languages: scriptFunction(
          'The codes of all languages, in the order of their columns.',
          {},
          'list',
          ({ game }) => [...game.services.get(LOCALE).languages()],
        ),
        get_name: scriptFunction(
          'What a language calls itself, such as "Deutsch".',
          { code: 'hash' },
          'string',
          ({ game }, { code }) => game.services.get(LOCALE).nameOf(code),
        ),
      },
    },
  ],
  messages: {
    language_changed: {
      doc: 'Tells every script that locale.set has changed the language.',
      fields: { language: 'string', previous: 'string' },
    },
  },
};
