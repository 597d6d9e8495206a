import { TIME_TOLERANCE } from '../../base/math/scalar';
import { messageOf } from '../../base/problem';
import { actionsOf } from '../../scripting/stdlib/input/actions';
import type { Component } from '../../world/component';
import type { Simulation } from '../../world/feature';
import type { Message } from '../../world/messages';
import type { World } from '../../world/world';
import { beginChange, stepTransition, TRANSITION } from './change';
import { type SceneLinkData, sceneLinkType } from './schema';
import { SCENE_CHANGES } from './service';

/** Its state is the seconds since it was enabled. A timer's is minus infinity once it has gone off. */
type SceneLink = Component<SceneLinkData, number>;

/** In seconds. What touches a link this soon began there, and has to leave and come back to set it off. */
const SETTLING_TIME = 0.1;

function follow(world: World, { entity, id, data }: SceneLink, traveller?: string, group?: string): void {
  const { scene: path, fade, color, door } = data;
  try {
    if (path === '') throw new Error('It has no scene. Choose one in its properties.');
    beginChange(world.game, { path, fade, color: [...color], traveller, group, door });
  } catch (error) {
    const place = { file: world.options.path, object: world.idOf(entity).slice(1), component: id };
    world.game.problems.emit({
      severity: 'error',
      ...place,
      message: `The link cannot be followed. ${messageOf(error)}`,
    });
  }
}

function hear(world: World, link: SceneLink, { name, data }: Message): void {
  if (!link.enabled) return;
  if (name === 'change_scene') follow(world, link);
  if (name !== 'trigger_response' || link.data.when !== 'touched' || world.state.unscaledTime < SETTLING_TIME) return;
  const { enter, other_id, other_group } = data as { enter: boolean; other_id: string; other_group: string };
  if (enter && ['', other_group].includes(link.data.group)) follow(world, link, other_id, other_group);
}

function stepLink(world: World, link: SceneLink): void {
  const { when, seconds, action } = link.data;
  link.state += world.dtOf(link.entity);
  if (when === 'timer' && link.state >= seconds - TIME_TOLERANCE) {
    link.state = -Infinity;
    follow(world, link);
  }
  // The press that led to this scene must not also lead out of it.
  if (when !== 'action' || world.state.unscaledTime === world.state.unscaledDt) return;
  if (actionsOf(world.game).some(({ name, details }) => details.pressed && (action === '' || name === action)))
    follow(world, link);
}

export const simulation: Simulation = {
  installGame(game) {
    game.addSystem({ name: 'scene changes', run: (dt) => stepTransition(game, dt) });
    game.services.provide(SCENE_CHANGES, {
      begin: (request) => beginChange(game, request),
      isChanging: () => game.resource(TRANSITION).request !== undefined,
    });
  },

  installWorld(world) {
    const restart = (link: SceneLink): void => {
      link.state = 0;
    };
    world.components.observe<SceneLinkData, number>(sceneLinkType, {
      added: restart,
      enabledChanged: restart,
      message: (link, message) => hear(world, link, message),
    });
    world.addSystem('lateUpdate', {
      name: 'scene links',
      run() {
        for (const link of world.components.all<SceneLinkData, number>(sceneLinkType))
          if (link.enabled) stepLink(world, link);
      },
    });
  },
};
