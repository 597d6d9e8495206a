import type { Finding } from '../../base/problem';
import { isRemoval } from '../model/added-components';
import type { ExpandedScene } from '../model/expanded-scene';
import type { Expansion, ResolvedObject } from '../model/expansion';
import { BASE, baseIn, prefabContents } from '../model/prefab-contents';
import { TRANSFORM_FIELDS } from '../schema/schema';

/** The editor shows it, and a game has no such object. */
export const isDissolved = ({ values, components, asRoot }: ResolvedObject): boolean =>
  Boolean(values.prefab) && !asRoot && values.instancing === 'flat' && components.length === 0;

/** The editor shows a merged instance as two objects. These are the ways in which the one in the game would differ. */
export function mergeFindings({ objects: [instance, first] }: Expansion): Finding[] {
  if (instance.values.instancing !== 'merged' || instance.asRoot || !first) return [];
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

export const hiddenFindings = ({ removed = [] }: ResolvedObject): Finding[] =>
  removed
    .filter(({ own }) => !isRemoval(own))
    .map(({ id }) => ({
      severity: 'warning',
      message: `The prefab has a component "${id}" too, and the one that was added here takes its place. Remove this one to get the prefab's, or cut it and paste it back to have both.`,
    }));

/** What keeps a variant from having instances, though it can itself be edited. */
export function variantFindings(scene: ExpandedScene): Finding[] {
  const isOpen = baseIn(scene.scene) && !scene.expansionOf(BASE)?.fault;
  const fault = isOpen ? prefabContents(scene.project, scene.path)?.fault : undefined;
  return fault === undefined ? [] : [{ severity: 'error', message: fault }];
}
