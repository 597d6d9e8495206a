import { atan2, hypot, RADIANS_TO_DEGREES } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { messageOf } from '../../base/problem';
import { findProperty } from '../../scripting/api/properties';
import { runtimeOf } from '../../scripting/api/runtime';
import { urlOf } from '../../scripting/api/urls';
import { kindOf, numbersOf, textOf } from '../../scripting/api/values';
import { actionsOf } from '../../scripting/stdlib/input/actions';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { Message } from '../../world/messages';
import type { World } from '../../world/world';
import { type Parameter, readsMotion } from './fields';
import type { Machine } from './machine';

/** In units a second. Anything slower counts as still, since a body at rest trembles a little. */
const LEAST_SPEED = 0.5;

type Reading = number | boolean | Vec2;

/** Undefined for a vector of no length. */
const headingOf = ([x, y]: Vec2): number | undefined =>
  x === 0 && y === 0 ? undefined : (atan2(y, x) * RADIANS_TO_DEGREES + 360) % 360;

/** A script's value, or a property's. */
export function readingOf(value: unknown, name: string): Reading {
  if (typeof value === 'boolean' || Number.isFinite(value)) return value as Reading;
  const [x, y] = numbersOf(value) ?? [];
  if (Number.isFinite(x) && Number.isFinite(y)) return [x, y];
  throw new Error(
    `"${name}" takes a finite number, a boolean or a vector, not ${typeof value === 'number' ? value : kindOf(value)}.`,
  );
}

/** A vector gives a direction its heading, and any other type its length. */
export function assign({ state }: Machine, { name, type }: Parameter, reading: Reading): void {
  const number = !Array.isArray(reading)
    ? Number(reading)
    : type === 'direction'
      ? headingOf(reading)
      : hypot(...reading);
  if (number === undefined) return;
  state.values.set(name, type === 'boolean' || type === 'trigger' ? Number(number !== 0) : number);
}

export const objectOf = (machine: Machine, { object }: { object: Entity }): Entity =>
  object === NO_ENTITY ? machine.entity : object;

/** Notes where the object is, and gives its velocity since the last time. Undefined after a jump, which is no movement. */
function velocityOf(world: World, { state }: Machine, name: string, entity: Entity): Vec2 | undefined {
  const [x, y] = world.transforms.worldPosition(entity);
  const [last, dt] = [state.places.get(name), world.dtOf(entity)];
  state.places.set(name, [x, y]);
  if (!last || dt === 0 || world.transforms.hasTeleported(entity)) return undefined;
  return [x - last[0], y - last[1]].map((moved) => (Math.abs(moved / dt) < LEAST_SPEED ? 0 : moved / dt)) as Vec2;
}

/** Notes where its objects start, so that their first step already counts as a movement. */
export function notePlaces(world: World, machine: Machine): void {
  for (const parameter of machine.data.parameters) {
    const entity = objectOf(machine, parameter);
    if (readsMotion(parameter) && world.isAlive(entity)) velocityOf(world, machine, parameter.name, entity);
  }
}

function readAction({ game }: World, parameter: Parameter): Reading {
  const detail = (action: string, key: 'value' | 'pressed'): number =>
    actionsOf(game).reduce(
      (most, { name, details }) => (name === action ? Math.max(most, Number(details[key])) : most),
      0,
    );
  const { type, action, left, right, up, down } = parameter;
  if (type !== 'direction') return detail(action, type === 'trigger' ? 'pressed' : 'value');
  return [detail(right, 'value') - detail(left, 'value'), detail(up, 'value') - detail(down, 'value')];
}

function readProperty(world: World, machine: Machine, parameter: Parameter, entity: Entity): Reading | undefined {
  const { name, component, property } = parameter;
  const context = { game: world.game, world, entity: machine.entity, component: machine.id };
  try {
    return readingOf(findProperty(context, urlOf(world, entity, component), property).get(), name);
  } catch (error) {
    runtimeOf(world.game).warn(
      context,
      `The parameter "${name}" of a state machine cannot read "${property}": ${messageOf(error)}`,
    );
    return undefined;
  }
}

function read(world: World, machine: Machine, parameter: Parameter): Reading | undefined {
  const { name, type, source } = parameter;
  const entity = objectOf(machine, parameter);
  if (source === 'action') return readAction(world, parameter);
  if (source === 'script' || source === 'message' || !world.isAlive(entity)) return undefined;
  if (source === 'property')
    return parameter.property === '' ? undefined : readProperty(world, machine, parameter, entity);
  const velocity = velocityOf(world, machine, name, entity);
  if (!velocity || source === 'speed') return velocity;
  // Seen from the side, a character that falls does not turn to face down.
  const mover = world.components.first<{ mode: string; gravityScale: number }>(entity, {
    name: 'characterMover',
  })?.data;
  const isSideOn = type === 'direction' && mover?.mode === 'platformer' && mover.gravityScale !== 0;
  if (source === 'heading' && !isSideOn) return type === 'number' ? headingOf(velocity) : velocity;
  const along: Vec2 = source !== 'velocityY' ? [velocity[0], 0] : [0, velocity[1]];
  return type === 'direction' ? along : along[0] + along[1];
}

/** Brings up to date each parameter that reads itself. A trigger fires when its source comes on. */
export function readSources(world: World, machine: Machine): void {
  const { wasOn } = machine.state;
  for (const parameter of machine.data.parameters) {
    const reading = read(world, machine, parameter);
    if (reading === undefined) continue;
    if (parameter.type !== 'trigger') {
      assign(machine, parameter, reading);
      continue;
    }
    const isOn = [reading].flat().some(Boolean);
    if (isOn && (parameter.source === 'action' || wasOn.get(parameter.name) === false))
      assign(machine, parameter, true);
    wasOn.set(parameter.name, isOn);
  }
}

/** Fires the triggers that wait for this message. The end of an overlap is no cause. */
export function fireTriggersFor(machine: Machine, { name, data }: Message): void {
  const { id, enter } = Object(data);
  const names = [name, name === 'animation_event' ? textOf(id) : name];
  if (name === 'trigger_response' && enter === false) return;
  for (const parameter of machine.data.parameters)
    if (parameter.source === 'message' && names.includes(parameter.message)) assign(machine, parameter, true);
}
