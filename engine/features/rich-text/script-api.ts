import { escapeMarkup, formatMarkup } from '../../assets/text/markup';
import { type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { readArgument } from '../../scripting/api/arguments';

export const scriptApi: ScriptApi = {
  feature: 'rich-text',
  modules: [
    {
      name: 'markup',
      doc: 'Builds text for labels and text nodes that have markup on.',
      functions: {
        escape: scriptFunction(
          "Text that shows as it is written, whatever brackets it has. Use it on a player's words.",
          { text: 'string' },
          'string',
          (_, { text }) => escapeMarkup(text),
        ),
        format: scriptFunction(
          'Fills each {name} with the text or number of that name, escaped.',
          { template: 'string', values: 'table' },
          'string',
          (context, { template, values }) => {
            const used = Object.entries(values).filter(([name]) => template.includes(`{${name}}`));
            const texts = used.map(([name, value]) => [name, readArgument(context, name, 'string', value)]);
            return formatMarkup(template, Object.fromEntries(texts));
          },
        ),
        image: scriptFunction(
          'The tag for a picture, or for a frame of an atlas. A path that is written here is carried by the game.',
          { path: 'string', frame: 'string?' },
          'string',
          (_, { path, frame }) => `[img]${escapeMarkup(frame ? `${path}#${frame}` : path)}[/img]`,
        ),
      },
    },
  ],
};
