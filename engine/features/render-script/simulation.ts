import { followsDefold } from '../../compat/defold/rules';
import { urlOfAddress } from '../../scripting/api/urls';
import { hash, matrix4 } from '../../scripting/api/values';
import { LUA_MACHINE } from '../../scripting/lua/service';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import { projectionMatrix, type View, viewMatrix } from '../../world/view';
import type { World } from '../../world/world';
import { mainCamera, peekDirector, viewOfCamera } from '../camera/api';
import { targetSize } from './recording';
import { RENDER_SETTINGS } from './schema';
import { RENDER_STATE, type RenderState } from './state';

/** A step in which the script fails records nothing, which leaves the default order to draw. */
function record(state: RenderState, work: () => boolean): void {
  state.isRecording = true;
  state.recorded = [];
  const isSound = work();
  state.isRecording = false;
  if (!isSound) state.recorded = [];
}

/** Older render scripts learn of the camera only by message. */
function mainViewOf({ worlds, state }: Game): View | undefined {
  for (const world of worlds.toReversed()) {
    const camera = world.state.enabled ? mainCamera(world, peekDirector(world).target) : undefined;
    if (camera) return viewOfCamera(world, camera, state.input.screen);
  }
  return undefined;
}

/** Runs `init`, unless the script has already started in this world. */
function startScript({ game, id }: World, file: string): void {
  const [lua, state] = [game.services.get(LUA_MACHINE), game.resource(RENDER_STATE)];
  if (state.world === id && state.instance !== undefined) return;
  // If it ran in a scene that has been changed for this one, it starts afresh like that scene's other scripts.
  Object.assign(state, { world: id, targets: new Map() });
  for (const { name, size, hasDepth } of game.settingsOf(RENDER_SETTINGS).renderTargets) {
    const target = { id: ++state.lastTargetId, size: targetSize(...size), isCrisp: false, hasDepth };
    state.targets.set(target.id, target);
    state.namedTargets = { ...state.namedTargets, [name]: target.id };
  }
  // It is made disabled, so that it does not also update with the scripts of objects.
  state.instance = lua.run('create', id, undefined, undefined, file, false, {})?.[0] as number;
  lua.run('start', state.instance);
}

function runScript(world: World, file: string, dt: number): void {
  const { game } = world;
  const lua = game.services.get(LUA_MACHINE);
  const state = game.resource(RENDER_STATE);
  const [width, height] = game.state.input.screen;
  if (state.screen && (state.screen[0] !== width || state.screen[1] !== height))
    state.inbox.push({ name: 'window_resized', data: { width, height } });
  state.screen = [width, height];
  const view = followsDefold(game, 'camerasPostTheirView') ? mainViewOf(game) : undefined;
  if (view) {
    const data = {
      id: hash('camera'),
      view: matrix4(viewMatrix(view)),
      projection: matrix4(projectionMatrix(view, [width, height])),
    };
    state.inbox.push({ name: 'set_view_projection', data });
  }
  record(state, () => {
    startScript(world, file);
    for (const { name, data, sender } of state.inbox.splice(0))
      lua.run('message', state.instance, hash(name), data ?? {}, urlOfAddress(game, sender));
    return lua.run('call', state.instance, 'update', dt) !== undefined;
  });
}

export const simulation: Simulation = {
  installWorld(world) {
    const { renderScript } = world.game.settingsOf(RENDER_SETTINGS);
    const run = (dt: number): unknown => world === world.game.worlds[0] && runScript(world, renderScript, dt);
    if (renderScript !== '') world.addSystem('view', { name: 'Render script', run });
  },

  prepareScene(world) {
    const { game } = world;
    const { renderScript } = game.settingsOf(RENDER_SETTINGS);
    if (renderScript === '' || world !== game.worlds[0] || !followsDefold(game, 'renderScriptStartsFirst')) return;
    record(game.resource(RENDER_STATE), () => {
      startScript(world, renderScript);
      return false;
    });
  },

  reload(game, { texts }) {
    const { renderScript } = game.settingsOf(RENDER_SETTINGS);
    if (renderScript === '') return;
    const state = game.resource(RENDER_STATE);
    if (state.instance === undefined) return;
    state.isRecording = true;
    game.services.get(LUA_MACHINE).run('reload_instance', state.instance, texts.includes(renderScript), {});
    state.isRecording = false;
  },
};
