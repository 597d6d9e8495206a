import type { Vec2 } from '../../base/math/quaternion';
import type { Component } from '../../world/component';
import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';
import type { MachineData, Parameter, State } from './fields';

/** How a machine came to its state. */
export interface Arrival {
  from: string;
  /** The transition's index among those of `from`, or of the any state. It is -1 when a script set the state. */
  transition: number;
  isFromAny: boolean;
}

export interface Running {
  /** Empty while it has no states. */
  current: string;
  /** How long it has been in that state. */
  seconds: number;
  arrival?: Arrival;
  /** By parameter, once it has left its starting value. A boolean or a trigger is 0 or 1, and a direction is in degrees. */
  values: Map<string, number>;
  /** By trigger: whether its source was on in the last step. */
  wasOn: Map<string, boolean>;
  /** By parameter that reads a movement: the object's world position after the last step. */
  places: Map<string, Vec2>;
  /** The direction that it last showed, in degrees, and the animation that it last started. */
  heading: number;
  animation: string;
  /** How far through that animation it was after the last step, from 0 to 1. */
  phase: number;
}

export type Machine = Component<MachineData, Running>;

export const stateOf = ({ data, state }: Machine): State | undefined =>
  data.states.find(({ name }) => name === state.current);

export const parameterOf = ({ data }: Machine, name: string): Parameter | undefined =>
  data.parameters.find((each) => each.name === name);

export function numberOf({ state }: Machine, { name, type, value, isOn }: Parameter): number {
  return state.values.get(name) ?? (type === 'trigger' ? 0 : type === 'boolean' ? Number(isOn) : value);
}

function freeze(value: unknown): void {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value))
    for (const part of Object.values(Object.freeze(value))) freeze(part);
}

/** The graph is most of a machine's data, and is only ever replaced whole. Snapshots share what is frozen. */
export function freezeGraph({ data }: Machine): void {
  for (const part of [data.states, data.anyState]) freeze(part);
}

/** What scripts call. Each function throws for a name that the machine lacks. */
export interface MachineControls {
  set(machine: Machine, parameter: string, value: unknown): void;
  get(machine: Machine, parameter: string): number | boolean;
  setState(world: World, machine: Machine, state: string): void;
}

export const MACHINE_CONTROLS: ServiceKey<MachineControls> = { name: 'state machines' };
