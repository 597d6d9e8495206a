import type { Game } from '../../world/game';
import { deliverMessages } from '../../world/messages';
import { PHASES, type ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { collectionProxyType, paceWorld, type SceneProxy } from '../factory/api';

/** The ids of the loaded scenes that are enabled, and stopped only because the scene that holds their proxy is not. */
const SUSPENDED: ResourceType<Set<number>> = { name: 'suspendedScenes', create: () => new Set() };

const UPDATE_PHASES = PHASES.filter((phase) => phase !== 'input' && phase !== 'view');

const proxiesOf = (world: World): SceneProxy[] => [...world.components.all(collectionProxyType)] as SceneProxy[];
const worldOf = (game: Game, { state }: SceneProxy): World | undefined => game.world(state?.world ?? 0);

/** Runs all of a step but its last phase, and adds the world to `updated` after those that it holds. */
function update(world: World, fixedDt: number, timeScale: number, updated: World[]): void {
  const { game } = world;
  const dt = world.beginStep(fixedDt, timeScale);
  world.runPhase('input', dt);
  shareDisabling(world);
  for (const proxy of proxiesOf(world)) {
    const inner = worldOf(game, proxy);
    if (!inner?.state.enabled) continue;
    paceWorld(world, proxy);
    update(inner, world.state.unscaledDt, timeScale, updated);
  }
  deliverMessages(world);
  for (const phase of UPDATE_PHASES) world.runPhase(phase, dt);
  updated.push(world);
}

/** A scene is neither stepped nor drawn while one further out is disabled. */
function shareDisabling(host: World): void {
  const suspended = host.game.resource(SUSPENDED);
  for (const proxy of proxiesOf(host)) {
    const inner = worldOf(host.game, proxy);
    if (!inner) continue;
    if (host.state.enabled) {
      if (suspended.delete(inner.id)) inner.state.enabled = true;
    } else if (inner.state.enabled) {
      suspended.add(inner.id);
      inner.state.enabled = false;
    }
    shareDisabling(inner);
  }
}

/** Each loaded scene updates between its host's input and its host's scripts. All deletions come after all updates. */
export function stepFromInside(game: Game, timeScale: number): void {
  const loaded = new Set(game.worlds.flatMap((world) => proxiesOf(world).map((proxy) => worldOf(game, proxy))));
  const roots = game.worlds.filter((world) => !loaded.has(world));
  const updated: World[] = [];
  for (const world of roots)
    if (world.state.enabled && game.worlds.includes(world)) update(world, game.dt, timeScale, updated);
  for (const world of updated) {
    if (!game.worlds.includes(world)) continue;
    deliverMessages(world);
    world.runPhase('view', world.state.dt);
  }
  for (const world of roots) shareDisabling(world);
}
