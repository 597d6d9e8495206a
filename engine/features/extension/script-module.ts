import { materialProperty } from '../../assets/material/properties';
import {
  type ComponentTarget,
  type Parameters,
  type ScriptApi,
  type ScriptFunction,
  scriptFunction,
  type TypeName,
} from '../../scripting/api/api';
import type { Bundle } from '../../world/bundle';
import type { Game } from '../../world/game';
import type { Extensions } from './runner';

/** By name: what a function does, its parameters after the component's address, and what it returns. */
export type Signatures = Record<string, [doc: string, parameters: Parameters, returns?: TypeName]>;

/** A project's own functions declare no parameters, so they take this many of any type. */
const ANY_VALUES: Parameters = Object.fromEntries([...'abcdefgh'].map((name) => [name, 'any?']));

export const extensionsOf = ({ services }: Game): Extensions => services.get('extension') as Extensions;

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

/** Those of a project's own extensions. */
export function declaredApis({ declaredTypes = {} }: Bundle): ScriptApi[] {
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
