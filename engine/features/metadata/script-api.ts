import { own } from '../../base/json';
import { type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { hash } from '../../scripting/api/values';
import type { MetadataData } from './schema';

export const scriptApi: ScriptApi = {
  feature: 'metadata',
  modules: [
    {
      name: 'metadata',
      doc: 'Classes and named values that objects were given in the editor, or in the tool that they were imported from.',
      functions: {
        find: scriptFunction(
          "The ids of this scene's objects whose enabled metadata has a class.",
          { class_name: 'hash' },
          'list',
          ({ world }, { class_name: name }) =>
            world.components
              .all<MetadataData>({ name: 'metadata' })
              .filter(({ enabled, data }) => enabled && data.class === name)
              .map(({ entity }) => hash(world.idOf(entity))),
        ),
        get: scriptFunction(
          'A copy of one value, or nil; without a name, of them all.',
          { url: 'component:metadata', name: 'hash?' },
          'any',
          (_, { url, name }) => {
            const { values } = url.component.data as MetadataData;
            return JSON.parse(
              JSON.stringify([name === undefined ? values : own(values, name)]),
              (_key, value) => value ?? undefined,
            )[0];
          },
        ),
      },
    },
  ],
};
