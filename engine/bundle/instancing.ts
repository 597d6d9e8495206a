import { type Pose, poseUnder } from '../base/math/affine';
import type { ObjectSpec } from '../world/bundle';

/** By flat id, the instances that are not simply the parent of their prefab's objects. */
export type Instancing = ReadonlyMap<string, 'flat' | 'merged'>;

const combined = (outer: Pose | undefined, inner: Pose | undefined): Pose | undefined =>
  outer ? poseUnder(outer, inner) : inner;

/**
 * Takes out each flat instance, whose children get its transform, and makes each merged one a single object with its
 * prefab's first. `renamed` has the id that each object which was merged away goes by now.
 */
export function applyInstancing(
  specs: readonly ObjectSpec[],
  instancing: Instancing,
): { objects: ObjectSpec[]; renamed: Map<string, string> } {
  const placed = new Map<string | undefined, ObjectSpec>();
  const renamed = new Map<string, string>();
  const [objects, taken] = [[] as ObjectSpec[], new Set<string>()];
  for (const given of specs) {
    const above = placed.get(given.parent);
    const mode = instancing.get(given.parent ?? '');
    const spec = { ...given, ...(above && { parent: above.id }) };
    if (above && mode === 'merged' && !taken.has(given.parent ?? '') && given.id.startsWith(`${given.parent}/`)) {
      taken.add(given.parent ?? '');
      Object.assign(above, {
        pose: combined(above.pose, spec.pose),
        components: [...spec.components, ...above.components],
      });
      placed.set(given.id, above);
      renamed.set(given.id, above.id);
      continue;
    }
    const isDissolved = above && mode === 'flat' && above.components.length === 0;
    if (isDissolved) Object.assign(spec, { parent: above.parent, pose: combined(above.pose, spec.pose) });
    placed.set(given.id, spec);
    if (instancing.get(given.id) !== 'flat' || spec.components.length > 0) objects.push(spec);
  }
  // A bundle is JSON, in which an absent part has no key.
  const tidy = (spec: ObjectSpec): ObjectSpec =>
    Object.fromEntries(Object.entries(spec).filter(([, value]) => value !== undefined)) as ObjectSpec;
  return { objects: objects.map(tidy), renamed };
}
