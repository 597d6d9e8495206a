import { isJsonObject, type Json, type JsonObject } from '../../base/json';
import { NO_ENTITY } from '../../world/entity';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import type { World } from '../../world/world';
import { blendProgress, enabledCameras, isFullScreen, peekDirector, setViewTarget, shakeCamera } from './director';
import type { ActiveShake } from './shake';
import type { CameraPOV } from './shot';

/** What each request of the director panel answers. Ids are flat, like `/eye`. */
export type DirectorStatus = {
  cameras: { id: string; isActive: boolean; priority: number; isFullScreen: boolean }[];
  /** The camera that is showing, or being blended to. */
  current: string | null;
  /** Null while the choice goes by priority. */
  target: string | null;
  view: CameraPOV | null;
  /** `progress` runs from 0 to 1. */
  blend: { progress: number; duration: number; curve: number } | null;
  shakes: ActiveShake[];
};

/** The world whose cameras draw: the newest that has a view. */
export function directedWorld({ worlds }: Game): World | undefined {
  return worlds.findLast((world) => world.state.enabled && peekDirector(world).currentMain) ?? worlds[0];
}

function statusOf(world: World): DirectorStatus {
  const director = peekDirector(world);
  const { currentMain, target, blending, duration, curve, shakes } = director;
  return {
    cameras: enabledCameras(world).map((camera) => ({
      id: world.idOf(camera.entity),
      isActive: camera.data.isActive,
      priority: camera.data.priority,
      isFullScreen: isFullScreen(camera),
    })),
    current: currentMain && world.idOf(currentMain.entity),
    target: target === NO_ENTITY ? null : world.idOf(target),
    view: currentMain,
    blend: blending ? { progress: blendProgress(director, world.state.time), duration, curve } : null,
    shakes,
  };
}

function answerAfter(act?: (world: World, argument: JsonObject) => void): (game: Game, argument: Json) => Json {
  return (game, argument) => {
    const world = directedWorld(game);
    if (!world) return null;
    act?.(world, isJsonObject(argument) ? argument : {});
    return statusOf(world);
  };
}

export const requests: Simulation['requests'] = {
  directorStatus: answerAfter(),
  /** Takes `{ id, time?, curve? }`. An id of null goes back to priority. */
  setViewTarget: answerAfter((world, { id, ...options }) => {
    const target = typeof id === 'string' ? world.find(id) : NO_ENTITY;
    if (typeof id === 'string' && target === NO_ENTITY)
      throw new Error(`There is no object ${id} in the running game.`);
    setViewTarget(world, target, options);
  }),
  /** Takes any of the options of `shakeCamera`. */
  shakeCamera: answerAfter((world, options) => shakeCamera(world, options)),
};
