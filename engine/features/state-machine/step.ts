import { hash } from '../../scripting/api/values';
import type { World } from '../../world/world';
import { facingIn } from './directions';
import type { Parameter, State } from './fields';
import { type Arrival, type Machine, numberOf, parameterOf, stateOf } from './machine';
import { readSources } from './parameters';
import { playerOf, spriteOf, stopClip } from './players';
import { dropTriggers, dueTransition, triggersOf } from './transitions';

export const firstStateOf = ({ data }: Machine): State | undefined =>
  data.states.find(({ name }) => data.start === '' || name === data.start);

export const facingParameterOf = ({ data }: Machine, { facing }: State): Parameter | undefined =>
  data.parameters.find(({ name, type }) => (facing === '' ? type === 'direction' : name === facing));

/** Turns a direction set to its parameter, and gives the animation that the state then plays. */
function face(world: World, machine: Machine, state: State): string {
  if (state.directions === 'one') return state.animation;
  const parameter = facingParameterOf(machine, state);
  const facing = facingIn(state, parameter ? numberOf(machine, parameter) : 0, machine.state.heading);
  if (!facing) return state.animation;
  machine.state.heading = facing.heading;
  const sprite = state.mirror ? spriteOf(world, machine) : undefined;
  if (sprite && sprite.data.flipX !== facing.isMirrored) {
    sprite.data.flipX = facing.isMirrored;
    world.components.touch(sprite);
  }
  return facing.animation;
}

/** Makes the sprite or the animator show the state. Unless it `startsOver`, a change of direction keeps the phase. */
export function show(world: World, machine: Machine, state: State, startsOver: boolean): void {
  const [running, player, animation] = [machine.state, playerOf(world, machine, state), face(world, machine, state)];
  if (animation !== '' && (startsOver || animation !== running.animation))
    player?.play(animation, startsOver ? undefined : player.progress()?.phase);
  running.animation = animation;
  running.phase = player?.progress()?.phase ?? 0;
  // A machine that has no speeds of its own leaves the speed to the component and to scripts.
  if (
    !machine.data.states.some(({ speed, speedBy, plays }) => plays === state.plays && (speed !== 1 || speedBy !== ''))
  )
    return;
  const factor = parameterOf(machine, state.speedBy);
  player?.setSpeed(state.speed * Math.abs(factor ? numberOf(machine, factor) : 1));
}

export function enter(world: World, machine: Machine, state: State, arrival: Arrival): void {
  if (stateOf(machine)?.plays === 'clip' && state.plays !== 'clip') stopClip(world, machine);
  Object.assign(machine.state, { current: state.name, seconds: 0, arrival });
  show(world, machine, state, true);
  const to = { world: world.id, entity: machine.entity };
  const data = { id: hash(state.name), previous: hash(arrival.from) };
  world.post({ to, name: 'state_changed', data, sender: { ...to, component: machine.id } });
}

/** A loop ends each time that it comes round, and a state with nothing that moves has always ended. */
function hasEnded(world: World, machine: Machine, state: State, dt: number): boolean {
  const progress = machine.state.animation === '' ? undefined : playerOf(world, machine, state)?.progress();
  if (!progress?.isLooping) return progress?.isDone ?? true;
  return progress.phase < machine.state.phase || progress.frequency * dt >= 1;
}

/** It takes transitions until none is due, but enters no state twice in one step, so a loop of them ends. */
export function stepMachine(world: World, machine: Machine): void {
  const dt = world.dtOf(machine.entity);
  // An edit during play may have taken its state away.
  const lost = stateOf(machine) ? undefined : firstStateOf(machine);
  if (lost) enter(world, machine, lost, { from: machine.state.current, transition: -1, isFromAny: false });
  let state = stateOf(machine);
  if (!state || dt === 0) return;
  readSources(world, machine);
  machine.state.seconds += dt;
  const entered = new Set<State>();
  let due = dueTransition(machine, state, hasEnded(world, machine, state, dt));
  while (due) {
    const [transition, arrival] = due;
    const next = machine.data.states.find(({ name }) => name === transition.to);
    if (!next || entered.has(next)) break;
    for (const trigger of triggersOf(machine, transition)) machine.state.values.delete(trigger);
    enter(world, machine, next, arrival);
    entered.add(next);
    state = next;
    due = dueTransition(machine, state, false);
  }
  dropTriggers(machine, state);
  if (entered.size === 0) show(world, machine, state, false);
}
