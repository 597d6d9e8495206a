import type { Finding } from '../../base/problem';
import type { Expansion, ResolvedObject } from '../model/expansion';
import { TRANSFORM_FIELDS } from '../schema/schema';

/** The editor shows it, and a game has no such object. */
export const isDissolved = ({ values, components }: ResolvedObject): boolean =>
  Boolean(values.prefab) && values.instancing === 'flat' && components.length === 0;

/** The editor shows a merged instance as two objects. These are the ways in which the one in the game would differ. */
export function mergeFindings({ objects: [instance, first] }: Expansion): Finding[] {
  if (instance.values.instancing !== 'merged' || !first) return [];
  const name = first.record.id;
  const messages = instance.components
    .filter(({ id }) => first.components.some((other) => other.id === id))
    .map(({ id }) => `In the game it is one object with "${name}", and both have a component "${id}". Rename one.`);
  if (Object.keys(TRANSFORM_FIELDS).some((field) => first.values[field] !== undefined))
    messages.push(
      `In the game the transform of "${name}" also moves all else under this instance, unlike in the editor. Reset that transform, or choose nested.`,
    );
  return messages.map((message) => ({ severity: 'warning', field: 'instancing', message }));
}
