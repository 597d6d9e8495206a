import type { Vec2 } from '../../base/math/quaternion';
import { lengthOf, times } from '../../base/math/vec2';
import type { Component } from '../../world/component';
import type { Simulation } from '../../world/feature';
import type { World } from '../../world/world';
import { type CharacterMover, moverOf, moverState } from '../physics/api';
import { type PlatformerControls, runAndJump } from './platformer';
import { platformerControlsType, type TopDownData, topDownControlsType } from './schema';
import { faceSprites, steered, strengthOf } from './steering';

function walkAbout(world: World, controls: Component<TopDownData>, mover: CharacterMover, dt: number): void {
  const { game } = world;
  const { data } = controls;
  const way: Vec2 = [
    strengthOf(game, data, 'right') - strengthOf(game, data, 'left'),
    strengthOf(game, data, 'up') - strengthOf(game, data, 'down'),
  ];
  const body = moverState(mover);
  // Two keys at once are no faster than one.
  body.velocity = steered(data, body.velocity, times(way, data.speed / Math.max(1, lengthOf(way))), dt);
  faceSprites(world, controls, way[0]);
}

/** It runs before scripts update, so that they can change the velocity that it sets. */
function steerAll(world: World, dt: number): void {
  for (const controls of world.components.all(platformerControlsType)) {
    const mover = controls.enabled && moverOf(world, controls.entity);
    if (mover) runAndJump(world, controls as PlatformerControls, mover, dt);
  }
  for (const controls of dt > 0 ? world.components.all(topDownControlsType) : []) {
    const mover = controls.enabled && moverOf(world, controls.entity);
    if (mover) walkAbout(world, controls, mover, dt);
  }
}

export const simulation: Simulation = {
  installWorld: (world) => world.addSystem('input', { name: 'character controls', run: (dt) => steerAll(world, dt) }),
};
