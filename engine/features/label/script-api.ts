import { materialProperty } from '../../assets/material/properties';
import { shownText, textValuesOf } from '../../assets/text/keys';
import { MEASURE_OPTIONS, measureWithFont, scriptMetrics } from '../../assets/text/script-metrics';
import { characterCount } from '../../assets/text/shown-text';
import {
  type CallContext,
  type ComponentTarget,
  type Property,
  type ScriptApi,
  scriptFunction,
} from '../../scripting/api/api';
import { readArguments } from '../../scripting/api/arguments';
import { fieldProperty } from '../../scripting/api/properties';
import type { LabelData } from './schema';

/** It reads as what is shown, and setting it clears the key. */
function textProperty(context: CallContext, target: ComponentTarget): Property {
  const data = target.component.data as LabelData;
  return {
    get: () => shownText(context.game, data),
    set(value) {
      fieldProperty(context, target, 'text').set(value);
      data.textKey = '';
    },
  };
}

export const scriptApi: ScriptApi = {
  feature: 'label',
  modules: [
    {
      name: 'label',
      doc: 'Text in the world. Its other fields are properties, as in go.set("#label", "color", color).',
      functions: {
        set_text: scriptFunction(
          'Changes what a label says. A number is taken too.',
          { url: 'component:label', text: 'string' },
          [],
          (context, { url, text }) => textProperty(context, url).set(text),
        ),
        set_text_key: scriptFunction(
          'Has a label show a key of a string table, with these values in its placeholders. It follows the language.',
          { url: 'component:label', key: 'hash', values: 'table?' },
          [],
          (context, { url, key, values }) => {
            Object.assign(url.component.data, { text: '', textValues: textValuesOf(values) });
            fieldProperty(context, url, 'textKey').set(key);
          },
        ),
        get_text: scriptFunction('What a label says.', { url: 'component:label' }, 'string', (context, { url }) =>
          textProperty(context, url).get(),
        ),
        get_text_metrics: scriptFunction(
          "The width, height, max_ascent, max_descent and line_count of a label's text.",
          { url: 'component:label' },
          'table',
          ({ game }, { url }) => {
            const data = url.component.data as LabelData;
            return scriptMetrics(game, data, data.size[0]);
          },
        ),
        get_character_count: scriptFunction(
          'How many characters a label has, as its visible_characters counts them.',
          { url: 'component:label' },
          'number',
          ({ game }, { url }) => {
            const data = url.component.data as LabelData;
            return characterCount(game, data, data.size[0]);
          },
        ),
      },
    },
    {
      name: 'resource',
      doc: 'Fonts.',
      functions: {
        get_text_metrics: scriptFunction(
          'Measures text in a font or a text style, or with "" in the default font. The options are width, line_break, leading, tracking, font_size, markup and unicode_layout.',
          { font: 'hash', text: 'string', options: 'table?' },
          'table',
          (context, { font, text, options = {} }) =>
            measureWithFont(
              context.game,
              font,
              text,
              readArguments(context, { ...MEASURE_OPTIONS, font_size: 'number?' }, options),
            ),
        ),
      },
    },
  ],
  properties: {
    label: (target, name) =>
      name === 'text'
        ? textProperty({ game: target.world.game, world: target.world }, target)
        : materialProperty(target, name),
  },
};
