import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { DEGREES_TO_RADIANS, hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { rotated } from '../../base/math/vec2';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { World } from '../../world/world';
import { stretched } from './frame';
import { type Body, type Joint, PHYSICS, solverOf, toVec2, toVector } from './state';

/** How hard a motor closes on its speed, each second. */
const MOTOR_GAIN = 1000;

export const jointKey = (entity: Entity, id: string): string => `${entity}#${id}`;

function toWorld(rigid: RAPIER.RigidBody, point: Vec2): Vec2 {
  const [x, y] = rotated(point, rigid.rotation());
  return [x + rigid.translation().x, y + rigid.translation().y];
}

function toLocal(rigid: RAPIER.RigidBody, [x, y]: Vec2): Vec2 {
  return rotated([x - rigid.translation().x, y - rigid.translation().y], -rigid.rotation());
}

/** Ties the bodies as they stand now. The far side is Rapier's first body, so that a motor drives this one forward. */
function connect(world: World, joint: Joint, body: Body, otherBody: Body | undefined): void {
  const { library, space } = solverOf(world);
  const { data } = joint;
  const own = space.getRigidBody(body.handle);
  const anchor = stretched(body.stretch, data.anchor);
  const start = toWorld(own, anchor);
  const other = otherBody
    ? space.getRigidBody(otherBody.handle)
    : space.createRigidBody(
        library.RigidBodyDesc.fixed()
          .setTranslation(...start)
          .setRotation(own.rotation()),
      );
  if (!otherBody) joint.peg = other.handle;

  const spans = data.jointType === 'spring' || data.jointType === 'rope';
  const spanEnd = otherBody
    ? stretched(otherBody.stretch, data.otherAnchor)
    : rotated(data.otherAnchor, -own.rotation());
  const [near, far] = [toVector(anchor), toVector(spans ? spanEnd : toLocal(other, start))];
  const end = toWorld(other, toVec2(far));
  const length = data.length || hypot(end[0] - start[0], end[1] - start[1]);
  const turn = own.rotation() - other.rotation();
  const twist = turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
  const { JointData } = library;
  const desc = {
    hinge: () => JointData.revolute(far, near),
    weld: () => JointData.fixed(far, twist, near, 0),
    spring: () => JointData.spring(length, data.stiffness, data.damping, far, near),
    rope: () => JointData.rope(length, far, near),
    slider: () => JointData.prismatic(far, near, toVector(rotated([1, 0], data.axis * DEGREES_TO_RADIANS))),
  }[data.jointType]();
  const made = space.createImpulseJoint(desc, other, own, true);
  made.setContactsEnabled(data.collideConnected);
  joint.handle = made.handle;

  if (data.jointType === 'slider' && Math.abs(twist) > 1e-3) {
    const message = `A slider keeps both bodies at one angle, so ${world.idOf(joint.entity)} and ${world.idOf(data.other)} are turned to match. Give them the same rotation, and turn their shapes instead.`;
    world.game.problems.emit({ severity: 'warning', file: world.options.path, message });
  }
  if (data.jointType !== 'hinge' && data.jointType !== 'slider') return;
  const [unit, rest] = data.jointType === 'hinge' ? [DEGREES_TO_RADIANS, twist] : [1, 0];
  const driven = made as RAPIER.UnitImpulseJoint;
  if (data.useLimits) driven.setLimits(rest + data.limits[0] * unit, rest + data.limits[1] * unit);
  if (data.motorSpeed !== 0) driven.configureMotorVelocity(data.motorSpeed * unit, MOTOR_GAIN);
  if (data.motorStrength > 0) driven.setMotorMaxForce(data.motorStrength);
}

function disconnect(world: World, joint: Joint): void {
  const { space } = solverOf(world);
  if (joint.handle !== undefined && space.impulseJoints.contains(joint.handle))
    space.removeImpulseJoint(space.getImpulseJoint(joint.handle), true);
  if (joint.peg !== undefined) space.removeRigidBody(space.getRigidBody(joint.peg));
  joint.handle = undefined;
  joint.peg = undefined;
}

/** Returns whether there was such a joint. */
export function removeJoint(world: World, key: string): boolean {
  const { joints } = world.resource(PHYSICS);
  const joint = joints.get(key);
  if (joint) disconnect(world, joint);
  return joints.delete(key);
}

/** Connects each joint whose bodies are both there, and forgets those that have lost an object. */
export function connectJoints(world: World): void {
  const { joints, bodies } = world.resource(PHYSICS);
  const { impulseJoints } = solverOf(world).space;
  for (const [key, joint] of joints) {
    if (joint.handle !== undefined && impulseJoints.contains(joint.handle)) continue;
    disconnect(world, joint);
    const { entity, data } = joint;
    const isPegged = data.other === NO_ENTITY;
    const [body, otherBody] = [bodies.get(entity), bodies.get(data.other)];
    if (!world.isAlive(entity) || !(isPegged || world.isAlive(data.other))) joints.delete(key);
    else if (body && body !== otherBody && (isPegged || otherBody)) connect(world, joint, body, otherBody);
  }
}
