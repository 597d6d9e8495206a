import type { ScriptTypes } from '../../document/model/script-types';

const SHARED = {
  scale: 'Vec3Like | number',
  prototype: 'Named<ScenePath>',
  complete_function: '(url: Url, isLoaded: boolean) => void',
};

export const scriptTypes: ScriptTypes = {
  functions: {
    'factory.*': { ...SHARED, properties: 'object' },
    'collectionfactory.*': { ...SHARED, properties: 'Record<string, object>' },
    'collectionfactory.create': { returns: 'Record<string, string>' },
    'collectionproxy.get_resources': { returns: 'string[]' },
    'collectionproxy.missing_resources': { returns: 'string[]' },
    'collectionproxy.set_collection': { path: 'Named<ScenePath>' },
  },
};
