// The TypeScript form of the script API's functions.

import { camelCase } from '../../../base/letter-case';
import type { FunctionTypes, ScriptTypes } from '../../../document/model/script-types';
import type { ScriptFunction, TypeName } from '../../api/api';
import { baseTypeOf, isOptional } from '../../api/arguments';
import type { SignatureSource } from '../../api/reference';

/** By a script type: what game code may pass for it, and what it gets back. */
const SCRIPT_TYPES: Record<string, [given: string, returned: string]> = {
  hash: ['string', 'string'],
  url: ['Address', 'Url'],
  object: ['Address', 'Url'],
  vector3: ['Vec3Like', 'Vec3'],
  vector4: ['Vec4Like', 'Vec4'],
  quat: ['Vec4Like', 'Vec4'],
  matrix4: ['Matrix4', '{ elements: number[] }'],
  table: ['object', 'Loose'],
  list: ['readonly unknown[]', 'Loose[]'],
  callback: ['(...values: Loose[]) => void', 'unknown'],
  any: ['unknown', 'Loose'],
};

export function plainType(type: TypeName, side: 'given' | 'returned'): string {
  const base = baseTypeOf(type);
  return SCRIPT_TYPES[base.startsWith('component:') ? 'url' : base]?.[side === 'given' ? 0 : 1] ?? base;
}

function orUndefined(type: string): string {
  if (type === 'unknown' || type === 'Loose') return type;
  return `${type.includes('=>') ? `(${type})` : type} | undefined`;
}

const isWhole = (types: FunctionTypes | undefined): types is readonly string[] => Array.isArray(types);

function signatureOf(
  { parameters, returns, lasts }: ScriptFunction,
  precise: Readonly<Record<string, string>>,
): string {
  const entries = Object.entries(parameters);
  const typeParameters: string[] = [];
  const list = entries.map(([key, type], i) => {
    // A parameter may be named after a keyword, such as "default" or "function".
    const name = camelCase(key).replace(/^(default|function|new|in|for|delete|var|class|case)$/, '$1Value');
    if (key.startsWith('...')) return `${name}: unknown[]`;
    const written = (precise[key] ?? plainType(type, 'given')).replace(/\bNamed</, () => {
      const parameter = `Name${typeParameters.length || ''}`;
      typeParameters.push(`${parameter} extends string`);
      return `Named<${parameter}, `;
    });
    // An `any` takes nil too, and a precise type that ends in `?` keeps that.
    const isOmissible = (each: string, its: TypeName): boolean => isOptional(its) || precise[each]?.endsWith('?');
    const bare = written.replace(/\?$/, '');
    if (entries.slice(i).every(([each, its]) => isOmissible(each, its))) return `${name}?: ${bare}`;
    return `${name}: ${isOmissible(key, type) ? orUndefined(bare) : bare}`;
  });
  const results = returns.map((type) =>
    isOptional(type) ? orUndefined(plainType(type, 'returned')) : plainType(type, 'returned'),
  );
  const result =
    precise.returns ??
    (results.length > 1 ? `[${results.join(', ')}]` : (results[0] ?? (lasts ? 'Promise<boolean>' : 'void')));
  return `${typeParameters.length > 0 ? `<${typeParameters.join(', ')}>` : ''}(${list.join(', ')}): ${result}`;
}

export function signatureSource(types: readonly ScriptTypes[]): SignatureSource {
  const byName = new Map(types.flatMap(({ functions = {} }) => Object.entries(functions)));
  return (module, name, definition) => {
    const [shared, own] = [byName.get(`${module}.*`), byName.get(`${module}.${name}`)];
    return isWhole(own) ? own : [signatureOf(definition, { ...(isWhole(shared) ? {} : shared), ...own })];
  };
}
