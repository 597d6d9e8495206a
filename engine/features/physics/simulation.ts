import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { DEGREES_TO_RADIANS } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { tidy } from '../../base/math/scalar';
import { followsDefold } from '../../compat/defold/rules';
import { liveFieldsOf, type ScriptProperty } from '../../replay/script-properties';
import type { Component } from '../../world/component';
import type { Simulation } from '../../world/feature';
import type { World } from '../../world/world';
import { bodiesFromObjects, leadOf, objectsFromBodies } from './bodies';
import { buildChunks } from './chunks/chunks';
import { postContacts } from './contacts/contacts';
import { endDrops } from './contacts/one-way';
import { stepSolver } from './contacts/pair-filter';
import { CrossingWatch, hasTriggers } from './crossings';
import { connectJoints, jointKey, removeJoint } from './joints';
import { moveCharacter } from './mover/mover';
import type { CharacterMover } from './mover/mover-state';
import { applyForce } from './operations';
import { queries } from './queries';
import { QUERIES } from './query-service';
import { characterMoverType, collisionObjectType, type JointData, jointType } from './schema';
import { gravityOf, PHYSICS, SOLVER, type Solver, solverOf, toVec2, toVector } from './state';
import { pullTowardWells } from './wells';

/** Rapier's tolerances are made for metres; this scales them to pixels. */
const PIXELS_PER_METRE = 100;

/** Rapier's module is one for the whole page, and starting it again would drop the worlds of other games. */
let started: Promise<void> | undefined;

function createSolver(world: World): Solver {
  const solver: Solver = {
    library: RAPIER,
    space: new RAPIER.World({ x: 0, y: 0 }),
    shapes: new WeakMap(),
    shapesInBodies: new WeakMap(),
    save: () => solver.space.takeSnapshot(),
    restore(bytes) {
      solver.space.free();
      solver.space = RAPIER.World.restoreSnapshot(bytes);
    },
    // The saved bytes also hold caches, whose layout a restore may change.
    digest: () =>
      Array.from(world.resource(PHYSICS).bodies.values(), ({ handle }) => {
        const rigid = solver.space.getRigidBody(handle);
        return [rigid.linvel().x, rigid.linvel().y, rigid.angvel(), rigid.isSleeping()];
      }),
    dispose: () => solver.space.free(),
  };
  solver.space.lengthUnit = PIXELS_PER_METRE;
  return solver;
}

/**
 * Rapier 0.20 keeps a list of the fixed colliders that fast bodies may hit, and misses a change in any step that has no
 * fast body. A later one then panics on a removed collider. No snapshot holds the list, so it must never be out of date.
 */
function forgetFixedTargets(world: World): void {
  const { space } = solverOf(world);
  space.ccdSolver.free();
  space.ccdSolver = new RAPIER.CCDSolver();
}

function step(world: World, dt: number): void {
  // Also while time stands still, since an object is known to have teleported only in that step.
  bodiesFromObjects(world);
  if (dt <= 0) return;
  const { space } = solverOf(world);
  connectJoints(world);
  pullTowardWells(world, dt);
  space.gravity = toVector(gravityOf(world));
  space.timestep = dt;
  buildChunks(world, dt);
  const { unindexed, unindexedColliders } = world.resource(PHYSICS);
  if (unindexed.size + unindexedColliders.size > 0) forgetFixedTargets(world);
  endDrops(world, dt);
  const watch = hasTriggers(world) ? new CrossingWatch(world) : undefined;
  stepSolver(world, dt);
  unindexed.clear();
  unindexedColliders.clear();
  objectsFromBodies(world);
  const crossings = watch?.finish();
  for (const mover of world.components.all(characterMoverType))
    if (mover.enabled) moveCharacter(world, mover as CharacterMover, dt);
  postContacts(world, crossings);
}

function observeComponents(world: World): void {
  const markStale = ({ entity }: Component): void => {
    world.resource(PHYSICS).stale.add(entity);
  };
  world.components.observe(collisionObjectType, {
    added: markStale,
    removed: markStale,
    changed: markStale,
    enabledChanged(component) {
      markStale(component);
      // Box2D stops a body as it is disabled.
      if (!component.enabled && followsDefold(world.game, 'anyBodyTakesMotion'))
        Object.assign(component.data, { linearVelocity: [0, 0], angularVelocity: 0 });
    },
    message(component, { name, data }) {
      if (name !== 'apply_force') return;
      // Sent to a whole object, it reaches each collision object, and must push the one body once.
      const lead = leadOf(world, component.entity);
      const { force, position } = (data ?? {}) as { force: Vec2; position?: Vec2 };
      if (lead === component) applyForce(world, component.entity, force, position);
    },
  });

  const renewJoint = ({ entity, id, data, enabled }: Component<JointData>): void => {
    removeJoint(world, jointKey(entity, id));
    if (enabled) world.resource(PHYSICS).joints.set(jointKey(entity, id), { entity, data });
  };
  world.components.observe(jointType, {
    added: renewJoint,
    changed: renewJoint,
    enabledChanged: renewJoint,
    removed: ({ entity, id }) => void removeJoint(world, jointKey(entity, id)),
  });
}

/** It looks only at a body that exists, since making one early would change the game. */
function liveVelocity(world: World, component: Component, name: string): ScriptProperty | undefined {
  if (name !== 'linearVelocity' && name !== 'angularVelocity') return undefined;
  const body = world.resource(PHYSICS).bodies.get(component.entity);
  if (body?.kind !== 'dynamic' || body.lead !== component) return undefined;
  const rigid = solverOf(world).space.getRigidBody(body.handle);
  return name === 'linearVelocity'
    ? { get: () => toVec2(rigid.linvel()).map(tidy), set: (live) => rigid.setLinvel(toVector(live as Vec2), true) }
    : {
        get: () => tidy(rigid.angvel() / DEGREES_TO_RADIANS),
        set: (live) => rigid.setAngvel((live as number) * DEGREES_TO_RADIANS, true),
      };
}

export const simulation: Simulation = {
  load() {
    started ??= RAPIER.init();
    return started;
  },

  installGame(game) {
    game.services.provide(liveFieldsOf(collisionObjectType.name), liveVelocity);
    game.services.provide(QUERIES, queries);
  },

  installWorld(world) {
    world.memories.set(SOLVER, createSolver(world));
    observeComponents(world);
    world.addSystem('physics', { name: 'physics', run: (dt) => step(world, dt) });
  },
};
