import type { Component } from '../../world/component';
import type { Simulation } from '../../world/feature';
import { reloadComponents } from '../../world/reload-components';
import type { World } from '../../world/world';
import { type CollisionObjectData, isPathShape, PATH_SHAPES } from '../physics/api';
import { pathShapes } from './collision';
import { advance, type Follower, type FollowerState, followedPath, place } from './follower';
import { type FollowerData, followerType, pathType, schema } from './schema';
import { TRACKS } from './service';
import { type Path, type Track, trackOf } from './track';

function reportLost(world: World, { entity, id }: Follower): void {
  const object = world.idOf(entity).slice(1);
  world.game.problems.emit({
    severity: 'warning',
    file: world.options.path,
    object,
    component: id,
    message: `${object} has no path to follow, so it stays where it is. Set its follower's path to another object that has one.`,
  });
}

function stepFollower(world: World, follower: Follower, state: FollowerState, path: Path, track: Track): void {
  const { entity, data, id } = follower;
  const before = data.progress;
  const end = advance(data, state, track.length, world.dtOf(entity));
  place(world, follower, track);
  // A loop on an open path jumps from one end to the other.
  if (data.mode === 'loop' && !path.data.closed && (data.progress - before) * data.speed < 0)
    world.transforms.teleport(entity);
  if (end === undefined) return;
  const sender = { world: world.id, entity, component: id };
  world.post({ to: { world: world.id, entity }, name: 'path_end_reached', data: { at_start: end === 0 }, sender });
}

function stepFollowers(world: World): void {
  const tracks = new Map<Path, Track>();
  for (const follower of world.components.all(followerType) as Follower[]) {
    const { state, enabled } = follower;
    if (!enabled || !state) continue;
    const path = followedPath(world, follower);
    if (!path && !state.isLost) reportLost(world, follower);
    state.isLost = !path;
    if (!path) continue;
    const track = tracks.get(path) ?? trackOf(world, path);
    tracks.set(path, track);
    stepFollower(world, follower, state, path, track);
  }
}

export const simulation: Simulation = {
  installGame({ services }) {
    services.provide(TRACKS, trackOf);
    services.provide(PATH_SHAPES, pathShapes);
  },

  installWorld(world) {
    const renewBodies = ({ entity }: Component): void => {
      for (const part of world.components.of(entity))
        if (part.type === 'collisionObject' && (part.data as CollisionObjectData).shapes.some(isPathShape))
          world.components.touch(part);
    };
    world.components.observe(pathType, { added: renewBodies, changed: renewBodies, removed: renewBodies });
    world.components.observe<FollowerData, Follower['state']>(followerType, {
      added(follower) {
        follower.state = { isReturning: false, waiting: 0, isLost: false };
        const path = follower.enabled && followedPath(world, follower);
        if (!path) return;
        place(world, follower, trackOf(world, path));
        world.transforms.teleport(follower.entity);
      },
    });
    // After tweens and clips have set a progress, and before physics sweeps a kinematic body to its new place.
    world.addSystem('animate', { name: 'path followers', run: () => stepFollowers(world) });
  },

  reload: (game, changes) => reloadComponents(game, changes, schema.components),
};
