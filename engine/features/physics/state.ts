import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import type { Bounds } from '../../base/math/affine';
import type { Vec2 } from '../../base/math/quaternion';
import { lengthOf, times, unit } from '../../base/math/vec2';
import type { Component } from '../../world/component';
import type { Entity } from '../../world/entity';
import type { Memory, ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import type { TileChunks } from './chunks/chunk-state';
import type { Convex } from './convex';
import type { Frame } from './frame';
import { type CollisionObjectData, type JointData, PHYSICS_SETTINGS } from './schema';

/** Only the simulation imports Rapier. All else reaches it through this, so that no other script carries a copy. */
export interface Solver extends Memory {
  readonly library: typeof RAPIER;
  /** A restore replaces it. */
  space: RAPIER.World;
  /** Caches of each collider's shape: about its own origin, and about its body's. */
  readonly shapes: WeakMap<RAPIER.Collider, Convex>;
  readonly shapesInBodies: WeakMap<RAPIER.Collider, Convex>;
}

export const SOLVER = 'physics';

export function solverOf(world: World): Solver {
  const solver = world.memories.get(SOLVER);
  if (!solver) throw new Error('This game has no physics. Add a collision object to one of its scenes.');
  return solver as Solver;
}

/** What a trigger message tells of the other side. It outlives that object, for the message that it has left. */
export interface Overlap {
  other: Entity;
  other_id: string;
  other_group: string;
}

export type CollisionObject = Component<
  CollisionObjectData,
  {
    colliders: RAPIER.ColliderHandle[];
    overlaps: Map<string, Overlap>;
    chunks?: TileChunks | undefined;
    /** If its colliders come from a path: what they were built with, and the piece that each of them stands for. */
    pieces?: { settings: string; keys: readonly number[] };
  }
>;

/** An object has one body, which carries the shapes of all of its enabled collision objects. */
export interface Body {
  handle: RAPIER.RigidBodyHandle;
  kind: 'dynamic' | 'kinematic' | 'static';
  /** The component whose settings it has. */
  lead: CollisionObject;
  /** The object's flat world matrix when the two last agreed. A difference means that something else moved it. */
  seen: number[];
  /** The scale and skew that are baked into its shapes. */
  stretch: Frame['stretch'];
  /** Around its shapes in its object's space, apart from those that are built by chunks. Undefined with none. */
  bounds: Bounds | undefined;
  /** In a world with one-way shapes: where it was as the last step began. */
  cameFrom?: Vec2 | undefined;
  /** In a world with triggers, of a kinematic body: its last move, and the way that a character mover has sent it since. */
  lastMove?: { by: Vec2; isSwept: boolean };
  route?: Vec2[] | undefined;
}

export interface Joint {
  entity: Entity;
  data: JointData;
  /** Absent while either body is. */
  handle?: RAPIER.ImpulseJointHandle;
  /** The fixed body that stands for the world. */
  peg?: RAPIER.RigidBodyHandle;
}

export interface PhysicsState {
  bodies: Map<Entity, Body>;
  owners: Map<RAPIER.ColliderHandle, CollisionObject>;
  /** By `entity#id`. */
  joints: Map<string, Joint>;
  /** Objects whose collision objects have changed since their body was built. */
  stale: Set<Entity>;
  /** Bodies that were built, moved or removed since the last step, which Rapier's search tree does not know of yet. */
  unindexed: Set<Entity>;
  /** Colliders that chunks have added or removed, which the search tree does not know of yet either. */
  unindexedColliders: Set<RAPIER.ColliderHandle>;
  /** The collision objects that are built by chunks. */
  chunked: Set<CollisionObject>;
  /** The colliders of triggers, and those that block only from above. */
  sensors: Set<RAPIER.ColliderHandle>;
  oneWay: Set<RAPIER.ColliderHandle>;
  /** Pairs of a one-way collider and one that has come down into it, and is being pushed out again. */
  sunken: Map<string, RAPIER.ColliderHandle[]>;
  /** The objects that are dropping through one-way shapes, with the seconds that each has left for it. */
  dropping: Map<Entity, number>;
  /** The groups in use, in the order in which they got their bits. */
  groups: string[];
  /** Set once a script has replaced the project's. */
  gravity?: Vec2;
}

export const PHYSICS: ResourceType<PhysicsState> = {
  name: 'physics',
  create: () => ({
    bodies: new Map(),
    owners: new Map(),
    joints: new Map(),
    stale: new Set(),
    unindexed: new Set(),
    unindexedColliders: new Set(),
    chunked: new Set(),
    sensors: new Set(),
    oneWay: new Set(),
    sunken: new Map(),
    dropping: new Map(),
    groups: [],
  }),
};

export const toVector = ([x, y]: readonly number[]): RAPIER.Vector => ({ x, y });
export const toVec2 = ({ x, y }: RAPIER.Vector): Vec2 => [x, y];

export const allows = (mask: readonly string[], group: string): boolean => mask.length === 0 || mask.includes(group);

export const gravityOf = (world: World): Vec2 =>
  world.resource(PHYSICS).gravity ?? world.game.settingsOf(PHYSICS_SETTINGS).gravity;

/** The cosine of the steepest face that counts as the top of a one-way shape, which is 60 degrees. */
export const LEAST_TOP = 0.5 - 1e-4;

/** Against gravity, or up the screen where there is none. */
export const aboveFor = (gravity: Vec2): Vec2 => (lengthOf(gravity) > 0 ? unit(times(gravity, -1)) : [0, 1]);

export const aboveOf = (world: World): Vec2 => aboveFor(gravityOf(world));
