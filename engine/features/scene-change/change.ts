import { own } from '../../base/json';
import { clamp, TIME_TOLERANCE } from '../../base/math/scalar';
import { hasSuffix, SCENE_SUFFIX } from '../../base/paths';
import { didYouMean } from '../../base/suggest';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { Game } from '../../world/game';
import { clearWorld, isScript } from '../../world/lifecycle';
import { beginLoad } from '../../world/loads';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { sceneLinkType } from './schema';
import type { ChangeRequest } from './service';

export interface Transition {
  request?: ChangeRequest;
  /** The old scene is still there. */
  isLeaving: boolean;
  /** How much the fade's colour covers, from 0 to 1, now and a step ago. */
  cover: number;
  lastCover: number;
}

export const TRANSITION: ResourceType<Transition> = {
  name: 'sceneTransition',
  create: () => ({ isLeaving: false, cover: 0, lastCover: 0 }),
};

export function beginChange(game: Game, request: ChangeRequest): boolean {
  const { scenes, settings } = game.bundle;
  const { path, fade } = request;
  if (!own(scenes, path) || !hasSuffix(path, [SCENE_SUFFIX])) {
    const known = Object.keys(scenes).filter((each) => hasSuffix(each, [SCENE_SUFFIX]));
    const advice = ' Write its whole path as one string, or add it to Carried files in the settings.';
    throw new Error(`${path} is not a scene of this game.${didYouMean(path, known) || advice}`);
  }
  if (settings.globalScenes.includes(path)) throw new Error(`${path} is a global scene, which is always there.`);
  if (fade < 0) throw new Error('fade must be 0 or more.');
  const transition = game.resource(TRANSITION);
  if (transition.isLeaving) return false;
  Object.assign(transition, { request, isLeaving: true });
  // Its assets come while the old scene fades. The change does not wait for them, since the player does.
  if (fade > 0) beginLoad(game, path);
  return true;
}

function entranceIn(world: World, { entrance, door }: ChangeRequest, from: string | undefined): Entity {
  if (entrance !== undefined) return world.find(entrance);
  const back = world.components.all(sceneLinkType).find(({ data }) => data.scene === from && data.door === door);
  return back?.data.entrance ?? NO_ENTITY;
}

function travellerIn(world: World, { traveller = '', group }: ChangeRequest): Entity {
  if (world.find(traveller) !== NO_ENTITY) return world.find(traveller);
  const bodies = world.components
    .all<{ group: string; bodyType: string }>({ name: 'collisionObject' })
    .filter(({ data }) => data.group === group && (data.bodyType === 'kinematic' || data.bodyType === 'dynamic'));
  const entities = [...new Set(bodies.map(({ entity }) => entity))];
  const characters = entities.filter((entity) => world.components.first(entity, { name: 'characterMover' }));
  return [entities, characters].find(({ length }) => length === 1)?.[0] ?? NO_ENTITY;
}

/** Puts the traveller at its entrance. What follows it, as a camera does, is moved as far. */
function arrive(world: World, request: ChangeRequest, from: string | undefined): void {
  if (request.traveller === undefined) return;
  const { transforms, components } = world;
  const [traveller, entrance] = [travellerIn(world, request), entranceIn(world, request, from)];
  if (traveller === NO_ENTITY || entrance === NO_ENTITY) {
    if (request.entrance === undefined && entrance === NO_ENTITY) return;
    const missing = traveller === NO_ENTITY ? request.traveller : String(request.entrance);
    const message = `There is no object ${missing}, so nothing was moved to an entrance.${didYouMean(missing, world.state.objects.ids)}`;
    world.game.problems.emit({ severity: 'warning', file: request.path, message });
    return;
  }
  const [start, end] = [transforms.worldPosition(traveller), transforms.worldPosition(entrance)];
  const party = new Set([traveller, ...world.descendantsOf(traveller)]);
  const followers = components
    .all<{ target: Entity }>({ name: 'followTarget' })
    .flatMap(({ entity, data }) => (party.has(data.target) && !party.has(entity) ? entity : []));
  for (const entity of new Set([traveller, ...followers])) {
    const [x, y] = transforms.worldPosition(entity);
    transforms.setWorldPosition(entity, x + end[0] - start[0], y + end[1] - start[1]);
  }
}

function swap(game: Game, request: ChangeRequest): void {
  const old = game.world(game.state.levelId ?? 0);
  const previous = old?.options.path;
  if (old) {
    clearWorld(old);
    game.removeWorld(old);
  }
  // From here on, a script of the new scene may ask for the next change.
  game.resource(TRANSITION).isLeaving = false;
  const prepare = (world: World): void => {
    game.state.levelId = world.id;
    arrive(world, request, previous);
  };
  game.loadScene(request.path, { prepare }).settle();
  const data = { scene: request.path, ...(previous && { previous }) };
  for (const world of game.worlds.filter(({ options }) => options.isGlobal))
    for (const entity of world.descendantsOf())
      if (world.components.of(entity).some(isScript))
        world.post({ to: { world: world.id, entity }, name: 'scene_changed', data });
}

/** A fade keeps real time, so that a paused game can leave. */
export function stepTransition(game: Game, dt: number): void {
  const transition = game.resource(TRANSITION);
  const { request, cover } = transition;
  if (!request) return;
  transition.lastCover = cover;
  // It waits for one step under full cover, which is the frame that stays while the new scene's assets come.
  if (transition.isLeaving && (request.fade === 0 || cover === 1)) {
    if (request.fade === 0) transition.lastCover = transition.cover = 0;
    swap(game, request);
  } else if (transition.isLeaving || cover > 0) {
    const change = (dt + TIME_TOLERANCE) / request.fade;
    transition.cover = clamp(cover + (transition.isLeaving ? change : -change), 0, 1);
  } else transition.request = undefined;
}
