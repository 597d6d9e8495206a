import { type ScriptApi, scriptFunction } from '../../scripting/api';
import { fieldProperty } from '../../scripting/properties';
import { materialProperty } from '../material/properties';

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
          (context, { url, text }) => fieldProperty(context, url, 'text').set(text),
        ),
        get_text: scriptFunction('What a label says.', { url: 'component:label' }, 'string', (context, { url }) =>
          fieldProperty(context, url, 'text').get(),
        ),
      },
    },
  ],
  properties: { label: materialProperty },
};
