import type { Vec2 } from '../../base/math/quaternion';
import { clamp, snapToPixel } from '../../base/math/scalar';
import { type Entity, indexOf } from '../../world/entity';
import { halfExtent, type View } from '../../world/view';
import type { World } from '../../world/world';
import { fitOf } from './fit';
import { followTargetType } from './schema';
import { type Shot, viewOfShot } from './shot';

/** How far an object moved along an axis in the last step. A jump counts as none. */
function stepOf({ transforms }: World, entity: Entity, axis: number): number {
  const index = indexOf(entity);
  if (!transforms.hasMoved(index) || transforms.hasTeleported(entity)) return 0;
  return transforms.origins[index * 3 + axis] - transforms.previousOrigins[index * 3 + axis];
}

/**
 * Rounded apart, a camera and what it follows cross onto their next pixels at different moments, and the target shakes on
 * the screen. So the camera takes on the target's rounding, by the share of the target's speed that it has. It then
 * changes pixel only when the target does, and neither the target nor the background steps to and fro.
 */
function steadying(world: World, camera: Entity, view: View, half: Vec2, pixel: number, alpha: number): Vec2 {
  const follower = world.components.all(followTargetType).find(({ entity, enabled }) => entity === camera && enabled);
  const target = follower && world.isAlive(follower.data.target) ? follower.data.target : world.parentOf(camera);
  if (!world.isAlive(target)) return [0, 0];
  return half.map((reach, axis) => {
    const [moved, centre] = [stepOf(world, target, axis), view.position[axis]];
    const { useBounds, boundsMin, boundsMax } = follower?.data ?? {};
    const room = useBounds && boundsMin && boundsMax && [centre - boundsMin[axis], boundsMax[axis] - centre];
    if (moved === 0 || (room && Math.min(...room) - reach < pixel)) return 0;
    const at = world.transforms.worldPosition(target)[axis] - (1 - alpha) * moved;
    return clamp(stepOf(world, camera, axis) / moved, 0, 1) * (snapToPixel(at, pixel) - at);
  }) as Vec2;
}

/** The view that is drawn. With pixel art or `pixelPerfect`, its edges lie on whole pixels of `screen`. */
export function drawnViewOf(world: World, { pov, tilt }: Shot, screen: Vec2, alpha: number): View {
  const view = viewOfShot({ pov: { ...pov, pixelPerfect: false }, tilt }, fitOf(world), screen);
  view.camera = { world: world.id, entity: pov.entity };
  if (view.fov !== undefined || !(pov.pixelPerfect || world.game.bundle.settings.pixelArt)) return view;
  const pixel = (2 * view.halfHeight) / (screen[1] * view.viewport.h);
  const half = halfExtent(view, screen);
  const shift = steadying(world, pov.entity, view, half, pixel, alpha);
  for (const axis of [0, 1])
    view.position[axis] = snapToPixel(view.position[axis] + shift[axis] - half[axis], pixel) + half[axis];
  return { ...view, pixel };
}
