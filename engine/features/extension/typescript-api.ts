import { own } from '../../base/json';
import { camelCase } from '../../base/letter-case';
import type { TypeScriptApi } from '../../scripting/typescript/api';
import type { ComponentKey } from '../../scripting/typescript/runtime/definitions';
import { scriptModules } from '../../scripting/typescript/runtime/script-modules';
import type { Extension } from './interface';

export const typescriptApi: TypeScriptApi = (host) => ({
  /** What it returns names the type, and has its functions as a script calls them. */
  defineExtension(extension: Extension): ComponentKey {
    const { name } = extension;
    if (!own(host.game.bundle.declaredTypes, name)?.extension)
      throw new Error(
        `The extension "${name}" was not declared where the editor can read it. Call defineExtension directly, with its name in quotes.`,
      );
    if (typeof extension.start !== 'function')
      throw new Error('An extension needs a start(self), which returns its state.');
    host.requireLoading('defineExtension').extensions.push(extension);
    const calls = scriptModules(host)[name];
    const functions = Object.keys(extension.functions ?? {}).map((key) => [key, calls?.[camelCase(key)]]);
    return Object.freeze({ ...Object.fromEntries(functions), name });
  },
});
