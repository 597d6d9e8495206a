import { TIME_TOLERANCE } from '../../base/math/scalar';
import { angleBetween } from './directions';
import type { Condition, State, Transition } from './fields';
import { type Arrival, type Machine, numberOf, parameterOf } from './machine';

const TESTS: Record<Condition['is'], (actual: number, value: number) => boolean> = {
  true: (actual) => actual !== 0,
  false: (actual) => actual === 0,
  above: (actual, value) => actual > value,
  below: (actual, value) => actual < value,
  atLeast: (actual, value) => actual >= value,
  atMost: (actual, value) => actual <= value,
  equal: (actual, value) => actual === value,
  notEqual: (actual, value) => actual !== value,
  facing: (actual, value) => angleBetween(actual, value) <= 45 + 1e-6,
};

function holds(machine: Machine, { parameter: name, is, value }: Condition): boolean {
  const parameter = parameterOf(machine, name);
  return parameter !== undefined && TESTS[is](numberOf(machine, parameter), value);
}

export const triggersOf = (machine: Machine, { conditions }: Transition): string[] =>
  conditions.flatMap(({ parameter, is }) =>
    is === 'true' && parameterOf(machine, parameter)?.type === 'trigger' ? parameter : [],
  );

/**
 * The transition to take now, if any. One from the any state that leads to the present state starts that over only for a
 * trigger. Otherwise it holds the machine there, since leaving would only bring it back.
 */
export function dueTransition(machine: Machine, state: State, hasEnded: boolean): [Transition, Arrival] | undefined {
  const isDue = ({ atEnd, after, conditions }: Transition): boolean =>
    (hasEnded || !atEnd) &&
    machine.state.seconds + TIME_TOLERANCE >= after &&
    conditions.every((each) => holds(machine, each));
  for (const { transitions } of [machine.data.anyState, state]) {
    const index = transitions.findIndex(isDue);
    if (index < 0) continue;
    const [transition, isFromAny] = [transitions[index], transitions !== state.transitions];
    const isHeld = isFromAny && transition.to === state.name && triggersOf(machine, transition).length === 0;
    return isHeld ? undefined : [transition, { from: state.name, transition: index, isFromAny }];
  }
  return undefined;
}

/** A trigger lasts for one step, unless a transition that is still waiting for its time needs it. */
export function dropTriggers(machine: Machine, state: State): void {
  const { data, state: running } = machine;
  for (const { name, type } of data.parameters) {
    if (type !== 'trigger' || !running.values.has(name)) continue;
    const needsIt = (transition: Transition): boolean =>
      (transition.atEnd || running.seconds + TIME_TOLERANCE < transition.after) &&
      triggersOf(machine, transition).includes(name);
    if (!state.transitions.some(needsIt) && !data.anyState.transitions.some(needsIt)) running.values.delete(name);
  }
}
