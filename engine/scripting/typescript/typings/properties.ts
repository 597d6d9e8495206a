// The types of what `go.get`, `go.set` and `go.animate` reach.

import { snakeCase } from '../../../base/letter-case';
import type { ScriptTypes } from '../../../document/model/script-types';
import type { Fields } from '../../../document/schema/fields';
import { type CustomTypes, scriptTypeOf } from '../../api/field-types';

export type PropertyEntry = [name: string, type: string];

export const customTypesOf = (types: readonly ScriptTypes[]): CustomTypes =>
  Object.assign({}, ...types.map(({ fields }) => fields));

/** A field is a property under its own name, and in snake_case. */
export const fieldProperties = (fields: Fields, custom?: CustomTypes): PropertyEntry[] =>
  Object.entries(fields).flatMap(([name, field]) =>
    [name, snakeCase(name)].map((each): PropertyEntry => [each, scriptTypeOf(name, field, custom)]),
  );

/**
 * The members of an interface, sorted. An address does not say which kind of component it has, so a name that has several
 * types gets a list of them.
 */
export function propertyMembers(entries: Iterable<PropertyEntry>): string[] {
  const typesByName = new Map<string, Set<string>>();
  for (const [name, type] of entries) typesByName.set(name, (typesByName.get(name) ?? new Set()).add(type));
  return Array.from(typesByName, ([name, types]) => `    ${JSON.stringify(name)}: [${[...types].join(', ')}];`).sort();
}
