import { clearWorld, startWorld } from '@diorama/engine/world/lifecycle';
import { own } from '../../base/json';
import { isProblemError, messageOf } from '../../base/problem';
import { followsDefold } from '../../compat/defold/rules';
import type { Component } from '../../world/component';
import { beginLoad, progressOfLoad } from '../../world/loads';
import type { Message } from '../../world/messages';
import type { World } from '../../world/world';
import type { ProxyData } from './schema';

interface Loaded {
  world: number;
  isStarted: boolean;
  /** Set while time passes in whole steps: the factor, and the part of a step that is owed. */
  discrete?: { factor: number; owed: number };
}

/** An `async_load` whose assets are on their way. */
interface Loading {
  world?: undefined;
  loadId: number;
  /** The last that the sender of `request` was told. */
  progress?: number;
  request: Message;
  /** What the proxy has been told since, which it does once it has loaded. */
  queued: Message[];
}

/** Its state is absent while nothing is loaded or loading. */
export type SceneProxy = Component<ProxyData, Loaded | Loading | undefined>;

const loadedOf = ({ state }: SceneProxy): Loaded | undefined => (state?.world === undefined ? undefined : state);
const loadingOf = ({ state }: SceneProxy): Loading | undefined => (state?.world === undefined ? state : undefined);

export interface TimeStep {
  factor: number;
  mode?: number;
}

function requireLoadable({ game }: World, proxy: SceneProxy): void {
  if (!own(game.bundle.scenes, proxy.data.collection))
    throw new Error('It has no scene. Choose one in its properties.');
  if (proxy.state) throw new Error('It is already loaded. Unload it first.');
}

function load(host: World, proxy: SceneProxy): void {
  host.game.loadScene(proxy.data.collection, {
    dormant: true,
    prepare(loading) {
      loading.state.enabled = false;
      proxy.state = { world: loading.id, isStarted: false };
    },
  });
}

function start(world: World, state: Loaded): void {
  if (state.isStarted) return;
  state.isStarted = true;
  startWorld(world);
}

export function unload(host: World, proxy: SceneProxy): void {
  const state = loadedOf(proxy);
  const world = state && host.game.world(state.world);
  proxy.state = undefined;
  if (!world) return;
  clearWorld(world);
  host.game.removeWorld(world);
}

function answer(host: World, proxy: SceneProxy, { sender, to }: Message, name: string, data?: object): void {
  if (sender) host.post({ to: sender, name, data, sender: { ...to, component: proxy.id } });
}

function obey(host: World, proxy: SceneProxy, message: Message): void {
  const { name, data, to } = message;
  if (name === 'load' || name === 'async_load') {
    requireLoadable(host, proxy);
    const loadId = name === 'async_load' ? beginLoad(host.game, proxy.data.collection) : undefined;
    if (loadId !== undefined) {
      proxy.state = { loadId, request: message, queued: [] };
      return;
    }
    load(host, proxy);
    answer(host, proxy, message, 'proxy_loaded');
    return;
  }
  const state = loadedOf(proxy);
  const world = state && host.game.world(state.world);
  // Enabling or disabling a whole object reaches its proxies too, loaded or not.
  if (!world && to.component !== undefined) throw new Error('It is not loaded. Post "load" first.');
  if (!state || !world) return;
  if (name === 'init' || name === 'enable') start(world, state);
  if (name === 'enable' || name === 'disable') world.state.enabled = name === 'enable';
  if (name === 'final') clearWorld(world);
  if (name === 'set_time_step') {
    const { factor, mode } = data as TimeStep;
    world.state.timeScale = factor;
    state.discrete = mode === 1 ? { factor, owed: 0 } : undefined;
  }
  if (name === 'unload') {
    unload(host, proxy);
    answer(host, proxy, message, 'proxy_unloaded');
  }
}

const COMMANDS = new Set(['load', 'async_load', 'init', 'enable', 'disable', 'final', 'set_time_step', 'unload']);

export function receive(host: World, proxy: SceneProxy, message: Message): void {
  if (!COMMANDS.has(message.name)) return;
  try {
    const loading = loadingOf(proxy);
    if (loading) loading.queued.push(message);
    else obey(host, proxy, message);
  } catch (error) {
    if (isProblemError(error)) throw error;
    const place = { file: host.options.path, object: host.idOf(proxy.entity).slice(1), component: proxy.id };
    host.game.problems.emit({
      severity: followsDefold(host.game, 'loggedFaultsWarn') ? 'warning' : 'error',
      ...place,
      message: `The proxy cannot take "${message.name}". ${messageOf(error)}`,
    });
  }
}

/** From 0, while it has no scene, to 1 once that is loaded. */
export function progressOf({ game }: World, proxy: SceneProxy): number {
  const loading = loadingOf(proxy);
  return loading ? progressOfLoad(game, loading.loadId) : Number(proxy.state !== undefined);
}

/** Tells how far an `async_load` has come, and ends it once its assets are there. */
export function continueLoading(host: World, proxy: SceneProxy): void {
  const loading = loadingOf(proxy);
  if (!loading) return;
  const progress = progressOf(host, proxy);
  if (progress !== loading.progress) answer(host, proxy, loading.request, 'proxy_loading', { progress });
  loading.progress = progress;
  if (progress < 1) return;
  proxy.state = undefined;
  for (const message of [{ ...loading.request, name: 'load' }, ...loading.queued]) receive(host, proxy, message);
}

/** A world in discrete time takes a whole step or none. */
export function paceWorld(host: World, proxy: SceneProxy): void {
  const state = loadedOf(proxy);
  const world = state && host.game.world(state.world);
  if (!world?.state.enabled || !state?.discrete) return;
  state.discrete.owed += state.discrete.factor;
  world.state.timeScale = Math.floor(state.discrete.owed + 1e-9);
  state.discrete.owed -= world.state.timeScale;
}
