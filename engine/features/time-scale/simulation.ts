import { TIME_TOLERANCE } from '../../base/math/scalar';
import { actionsOf } from '../../scripting/stdlib/input/actions';
import type { Component } from '../../world/component';
import { type Entity, indexOf } from '../../world/entity';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import { NONE } from '../../world/hierarchy';
import type { World } from '../../world/world';
import { ignoreTimeScaleType, type TimeScaleData, timeScaleType } from './schema';
import { MAX_TIME_SCALE, TIME } from './state';

/** Its state is the real seconds that it is still on for, and absent while it is off. */
type TimeScale = Component<TimeScaleData, number | undefined>;

function ignoresTimeScale({ state: { objects }, components }: World, entity: Entity): boolean {
  const scales = components.all(timeScaleType);
  const isIgnoring = ({ type, enabled }: Component): boolean => enabled && type === ignoreTimeScaleType.name;
  for (let at = objects.isAlive(entity) ? indexOf(entity) : NONE; at !== NONE; at = objects.hierarchy.parent[at])
    if (objects.components[at].some(isIgnoring) || scales.some(({ data }) => data.shows === objects.entities[at]))
      return true;
  return false;
}

function turn(world: World, component: TimeScale, isOn: boolean): void {
  const { seconds, shows } = component.data;
  component.state = isOn ? seconds || Infinity : undefined;
  for (const entity of world.isAlive(shows) ? [shows, ...world.descendantsOf(shows)] : [])
    for (const shown of world.components.of(entity)) if (shown !== component) world.components.setEnabled(shown, isOn);
}

/** The factor that a component puts on this step, which counts toward its time. */
function spend(world: World, component: TimeScale, dt: number): number {
  const { toggleAction, scale } = component.data;
  const isToggled = actionsOf(world.game).some(({ name, details }) => name === toggleAction && details.pressed);
  if (isToggled) turn(world, component, component.state === undefined);
  else if (component.state !== undefined && component.state <= TIME_TOLERANCE) turn(world, component, false);
  if (component.state === undefined) return 1;
  component.state -= dt;
  return scale;
}

function setTimeScale(game: Game, dt: number): void {
  const time = game.resource(TIME);
  // A pause menu that leaves for the title would otherwise leave that paused too.
  if (time.levelId !== game.state.levelId) Object.assign(time, { scale: 1, levelId: game.state.levelId });
  if (time.stop && time.stop.remaining <= TIME_TOLERANCE) time.stop = undefined;
  if (time.stop) time.stop.remaining -= dt;
  let scale = time.scale * (time.stop?.scale ?? 1);
  for (const world of game.worlds.filter(({ state }) => state.enabled))
    for (const component of [...world.components.all(timeScaleType)] as TimeScale[])
      if (component.enabled) scale *= spend(world, component, dt);
  game.state.timeScale = Math.min(scale, MAX_TIME_SCALE);
}

export const simulation: Simulation = {
  installGame: (game) => game.addSystem({ name: 'time scale', run: (dt) => setTimeScale(game, dt) }),

  installWorld(world) {
    world.ignoresTimeScale = (entity): boolean => ignoresTimeScale(world, entity);
    const reset = (component: TimeScale): void =>
      turn(world, component, component.enabled && component.data.toggleAction === '');
    world.components.observe<TimeScaleData, TimeScale['state']>(timeScaleType, {
      started: reset,
      enabledChanged: reset,
    });
  },
};
