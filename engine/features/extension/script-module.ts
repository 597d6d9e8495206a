import { materialProperty } from '../../assets/material/properties';
import {
  type ComponentTarget,
  type Parameters,
  type ScriptApi,
  type ScriptFunction,
  scriptFunction,
  type TypeName,
} from '../../scripting/api/api';
import type { Game } from '../../world/game';
import type { ServiceKey } from '../../world/services';
import type { Extensions } from './runner';

/** By name: what a function does, its parameters after the component's address, and what it returns. */
export type Signatures = Record<string, [doc: string, parameters: Parameters, returns?: TypeName]>;

export const EXTENSIONS: ServiceKey<Extensions> = { name: 'extensions' };

export const extensionsOf = ({ services }: Game): Extensions => services.get(EXTENSIONS);

/** The module and the properties that scripts reach an extension's type by. */
export function extensionApi(feature: string, type: string, doc: string, signatures: Signatures): ScriptApi {
  const functions = Object.entries(signatures).map(
    ([name, [text, parameters, returns = []]]): [string, ScriptFunction] => [
      name,
      scriptFunction(
        text,
        { url: `component:${type}`, ...parameters } as Parameters,
        returns,
        (context, { url, ...values }) =>
          extensionsOf(context.game).call(context, url as ComponentTarget, name, Object.values(values)),
      ),
    ],
  );
  return {
    feature,
    modules: [{ name: type, doc, functions: Object.fromEntries(functions) }],
    properties: {
      [type]: (target, name) =>
        extensionsOf(target.world.game).property(target, name) ?? materialProperty(target, name),
    },
  };
}
