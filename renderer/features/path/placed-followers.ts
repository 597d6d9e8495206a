// A viewport shows each follower where its progress puts it, not at its stored position.
import { invert } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { minus, plus } from '@diorama/engine/base/math/vec2';
import { componentAddress } from '@diorama/engine/document/model/ids';
import { type Follower, followedPath, place, placeOf } from '@diorama/engine/features/path/follower';
import { followerType } from '@diorama/engine/features/path/schema';
import { type Path, type Track, trackOf } from '@diorama/engine/features/path/track';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import type { Entity } from '@diorama/engine/world/entity';
import type { Editor } from '../../core/editor';
import { selectionIn, targetOf } from '../../core/selection';
import { roundTo } from '../../viewport/geometry';
import { toWorld } from '../../viewport/handles';
import type { Stage } from '../../viewport/stage';
import type { Movable } from '../../viewport/tools/movables';

/** For each follower's object, where it was sent and how it then lay. While both hold, the viewport has nothing to draw. */
const placements = new WeakMap<ScenePreview, Map<Entity, string>>();

export function placeFollowers(preview: ScenePreview): void {
  const { world } = preview;
  const [before, now] = [placements.get(preview), new Map<Entity, string>()];
  const tracks = new Map<Path, Track>();
  for (const follower of world.components.all(followerType) as Follower[]) {
    const { entity, enabled, data } = follower;
    const path = enabled && !now.has(entity) && followedPath(world, follower);
    if (!path) continue;
    const track = tracks.get(path) ?? trackOf(world, path);
    tracks.set(path, track);
    const { point, angle } = placeOf(world, follower, track);
    const describe = (): string => `${data.rotates} ${point} ${angle} ${world.transforms.worldMatrix(entity)}`;
    const last = before?.get(entity);
    if (!data.rotates && last?.startsWith('true')) preview.restore(entity);
    if (last !== describe()) place(world, follower, track);
    now.set(entity, describe());
  }
  for (const entity of before?.keys() ?? []) if (!now.has(entity)) preview.restore(entity);
  placements.set(preview, now);
}

/** Moving a follower slides it along its path. */
export function slidingMovable(movable: Movable, { preview }: Stage, editor: Editor): Movable | undefined {
  const { world, scene } = preview;
  const { object, component } = movable.item;
  const resolved = component ? undefined : object.components.find(({ type }) => type?.name === followerType.name);
  const address = resolved && componentAddress(object.address, resolved.key);
  const follower = address ? (preview.componentAt(address) as Follower | undefined) : undefined;
  const path = follower?.enabled && followedPath(world, follower);
  const toScene = invert(movable.toParent);
  if (!address || !follower || !path || !toScene) return undefined;
  const track = trackOf(world, path);
  // When its path is moved too, that carries it along.
  const isCarried = selectionIn(editor.store.getState(), scene.path).includes(preview.addressOf(path.entity) ?? '');
  const [x, y] = world.transforms.position(follower.entity);
  const { point } = track.spotAt(follower.data.progress * track.length);
  const progressAt = (position: Vec2): number => {
    const moved = plus(point, minus(toWorld(toScene, position), toWorld(toScene, [x, y])));
    return roundTo(track.nearestDistance(moved) / track.length || 0, 0.0001);
  };
  return {
    ...movable,
    position: [x, y, movable.position[2]],
    change({ position, ...rest }) {
      const commands = movable.change(rest);
      if (!position || isCarried) return commands;
      const target = targetOf({ object, component: resolved });
      return [...commands, { op: 'set', ...target, field: 'progress', value: progressAt([position[0], position[1]]) }];
    },
  };
}
