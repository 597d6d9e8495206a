import type { Vec2 } from '../../../base/math/quaternion';
import { times, unit } from '../../../base/math/vec2';
import type { Component } from '../../../world/component';
import { type Entity, NO_ENTITY } from '../../../world/entity';
import type { World } from '../../../world/world';
import { type CharacterMoverData, characterMoverType } from '../schema';
import { gravityOf } from '../state';

/** What a character mover is to do, and what it met in its last step. */
export interface MoverState {
  velocity: Vec2;
  grounded: boolean;
  ground: Entity;
  /** Normals. Each is 0, 0 while it does not touch such a thing. */
  floor: Vec2;
  wall: Vec2;
  ceiling: Vec2;
  /** The direction in which it last moved by itself: along the ground, unless it has no gravity. */
  facing: Vec2;
  /** The normal of the steep face that it is sliding down. */
  slope?: Vec2 | undefined;
}

export type CharacterMover = Component<CharacterMoverData, MoverState>;

const atRest = (): MoverState => ({
  velocity: [0, 0],
  grounded: false,
  ground: NO_ENTITY,
  floor: [0, 0],
  wall: [0, 0],
  ceiling: [0, 0],
  facing: [1, 0],
});

export function moverState(mover: CharacterMover): MoverState {
  mover.state ??= atRest();
  return mover.state;
}

/** The object's character mover, if that is enabled. */
export function moverOf(world: World, entity: Entity): CharacterMover | undefined {
  const mover = world.components.first(entity, characterMoverType) as CharacterMover | undefined;
  return mover?.enabled ? mover : undefined;
}

export const moverGravity = (world: World, { mode, gravityScale }: CharacterMoverData): Vec2 =>
  times(gravityOf(world), mode === 'topDown' ? 0 : gravityScale);

/** Against its gravity; 0, 0 without any. */
export const upOf = (world: World, data: CharacterMoverData): Vec2 => unit(times(moverGravity(world, data), -1));
