// A path adds up to thousands of colliders. When it is reshaped, those of the pieces that have stayed are kept.
import type { Bounds } from '../../base/math/affine';
import { boundsAround } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import { mix32 } from '../../base/math/random';
import type { World } from '../../world/world';
import { interactionGroups, sharesBit } from './groups';
import { isPathShape, type Shape } from './shapes';
import type { Body, CollisionObject } from './state';

/**
 * All that its colliders depend on apart from the path. Undefined if they cannot be kept: it has other shapes, or its mass
 * is shared out among them.
 */
export function pathSettingsOf(
  world: World,
  { data }: CollisionObject,
  body: Pick<Body, 'kind' | 'stretch'>,
): string | undefined {
  if (body.kind === 'dynamic' || data.shapes.length === 0 || !data.shapes.every(isPathShape)) return undefined;
  return JSON.stringify([data, body.stretch, interactionGroups(world, data), sharesBit(world, data.group)]);
}

const float = new Float64Array(1);
const halves = new Uint32Array(float.buffer);

/** A 53-bit hash of a polygon or a capsule. As text, its numbers would take longer than all the rest. */
function keyOf({ type, points, position, rotation, height, radius }: Shape): number {
  let [high, low] = [1, 2];
  for (const numbers of type === 'polygon' ? points : [position, [rotation, height, radius]])
    for (const number of numbers) {
      float[0] = number;
      high = mix32(mix32(high ^ halves[0]) ^ halves[1]);
      low = mix32(mix32(low ^ halves[1]) ^ halves[0]);
    }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A box that holds them, without the cost of each capsule's outline. */
export function boundsOfPieces(shapes: readonly Shape[]): Bounds | undefined {
  const corners: Vec2[] = [];
  for (const { type, points, position, height } of shapes) {
    if (type === 'polygon') corners.push(...points);
    else for (const reach of [-height / 2, height / 2]) corners.push([position[0] + reach, position[1] + reach]);
  }
  return boundsAround(corners);
}

/** Makes its colliders those of `shapes`. `create` gives the handles of a new piece's, and `remove` takes one away. */
export function renewPieces(
  { state }: CollisionObject,
  settings: string,
  shapes: readonly Shape[],
  create: (shape: Shape) => number[],
  remove: (handle: number) => void,
): void {
  const wanted = new Map<number, Shape>();
  for (const shape of shapes) wanted.set(keyOf(shape), shape);
  const [keys, handles]: number[][] = [[], []];
  for (const [i, key] of state.pieces?.keys.entries() ?? []) {
    if (wanted.has(key)) {
      keys.push(key);
      handles.push(state.colliders[i]);
    } else {
      remove(state.colliders[i]);
    }
  }
  for (const key of keys) wanted.delete(key);
  for (const [key, shape] of wanted)
    for (const handle of create(shape)) {
      keys.push(key);
      handles.push(handle);
    }
  state.colliders = handles;
  state.pieces = { settings, keys: Object.freeze(keys) };
}
