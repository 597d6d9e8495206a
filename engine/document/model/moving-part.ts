import type { Finding } from '../../base/problem';
import type { ExpandedScene } from './expanded-scene';
import type { ResolvedObject } from './expansion';

const moves = ({ components }: ResolvedObject): boolean =>
  components.some(({ type, values }) => type?.movesObject?.(values));

/**
 * For a field that names an object to follow. A prefab's instance stays where it was put while the body in it walks off,
 * so naming the instance is nearly always a slip.
 */
export function stillTargetFinding(scene: ExpandedScene, field: string, id: unknown): Finding | undefined {
  const target = typeof id === 'string' ? scene.byId(id) : undefined;
  if (!target?.values.prefab || target.values.instancing === 'merged' || [...scene.lineage(target.address)].some(moves))
    return undefined;
  const tops = scene.childrenOf(target.address).flatMap((address) => scene.get(address) ?? []);
  const [part, ...others] = tops.filter(moves);
  if (!part || others.length > 0 || target.components.length > 0) return undefined;
  const [outer, inner] = [target, part].map((object) => object.id.slice(1));
  return {
    severity: 'warning',
    field,
    message: `"${outer}" stays where it was put, and it is "${inner}" in it that moves. Follow that instead.`,
    quickFix: { label: `Follow ${inner}`, set: [{ field, value: inner }] },
  };
}
