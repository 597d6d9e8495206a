import type { Parameters, ScriptApi } from '../../scripting/api/api';
import type { Bundle } from '../../world/bundle';
import { extensionApi } from './script-module';

/** A project's own functions declare no parameters, so they take this many of any type. */
const ANY_VALUES: Parameters = Object.fromEntries([...'abcdefgh'].map((name) => [name, 'any?']));

/** The modules of a project's own extensions. */
function declaredApis({ declaredTypes = {} }: Bundle): ScriptApi[] {
  return Object.entries(declaredTypes).flatMap(([type, { extension }]) =>
    extension
      ? extensionApi(
          'extension',
          type,
          '',
          Object.fromEntries(extension.functions.map((name) => [name, ['', ANY_VALUES, 'any']])),
        )
      : [],
  );
}

export const scriptApi: ScriptApi = { feature: 'extension', modules: [], declaredApis };
