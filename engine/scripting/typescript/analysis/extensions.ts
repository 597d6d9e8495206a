import type { CallExpression } from '@babel/types';
import { messageOf } from '../../../base/problem';
import type { ComponentType, ScriptVocabulary } from '../../../document/schema/schema';
import { type Declarations, nameOf, propertyOf } from './declarations';
import { DeclarationError } from './syntax';

/** Lua's own, which no description of the script API lists. */
const LUA_GLOBALS = [
  'string',
  'table',
  'math',
  'os',
  'coroutine',
  'utf8',
  'type',
  'print',
  'pairs',
  'ipairs',
  'next',
  'select',
  'error',
  'assert',
  'require',
  'hash',
];

/** The component type that a call of `defineExtension` declares. Nothing of it is run. */
export function declaredExtension(
  declarations: Declarations,
  call: CallExpression,
  doc: string,
  features: readonly ScriptVocabulary[],
): ComponentType {
  const definition = call.arguments[0] && declarations.resolve(call.arguments[0]);
  if (definition?.type !== 'ObjectExpression')
    throw new DeclarationError(call, "Write it in place, as in defineExtension({ name: 'gauge', ... }).");
  const text = (key: string): string | undefined => {
    const node = propertyOf(definition, key);
    return node && String(declarations.valueOf(node));
  };
  const name = text('name') ?? '';
  if (!/^[a-z]\w*$/.test(name))
    throw new DeclarationError(
      call,
      "Name the extension with one word that starts in lower case, as in name: 'gauge'.",
    );
  if (
    LUA_GLOBALS.includes(name) ||
    features.some(({ scriptModules, givesWay }) => !givesWay && scriptModules?.includes(name))
  )
    throw new DeclarationError(call, `Scripts already have a "${name}". Choose another name.`);

  const [fieldsNode, functionsNode] = ['fields', 'functions'].map((key) => propertyOf(definition, key));
  const fields = fieldsNode ? declarations.fieldsOf(fieldsNode) : {};

  const table = functionsNode && declarations.resolve(functionsNode);
  if (table && table.type !== 'ObjectExpression')
    throw new DeclarationError(table, 'Write the functions in { }, each by its name.');
  const functions = (table?.properties ?? []).map((property) => {
    const key = property.type === 'SpreadElement' || property.computed ? undefined : nameOf(property.key);
    if (key === undefined)
      throw new DeclarationError(property, 'Write each function by its name, so that the editor can read it.');
    return key;
  });
  const declaration = { name, label: text('label'), icon: text('icon'), doc: text('doc') ?? doc, fields, functions };
  try {
    const [type] = features.flatMap(({ createExtensionType }) => createExtensionType?.(declaration) ?? []);
    return type;
  } catch (error) {
    throw new DeclarationError(fieldsNode ?? call, messageOf(error));
  }
}
