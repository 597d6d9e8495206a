import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import type { Simulation } from '../../world/feature';
import { reloadComponents } from '../../world/reload-components';
import type { World } from '../../world/world';
import { isDriven, setVelocity } from '../physics/api';
import { type Agent, NAVIGATION, type Navigation, resetAgent, stateOf } from './agent';
import { avoidEachOther } from './crowd';
import { follow, type Walker, walkerOf } from './following';
import { nearestPoint } from './nearest';
import { findPath, isWalkable, navigatorOf } from './paths';
import { agentType, schema } from './schema';
import { targetsIn } from './targets';

/** An agent at rest leaves its body alone, so that scripts and collisions can move it. */
function setAgentVelocity(world: World, agent: Agent, velocity: Vec2): void {
  const state = stateOf(agent);
  const isChanged = [...velocity, ...state.velocity].some((part) => part !== 0);
  state.velocity = velocity;
  if (isChanged && isDriven(world, agent.entity)) setVelocity(world, agent.entity, velocity);
}

function move(world: World, { agent, state, from, x, y, dt, isDriven: hasBody }: Walker): void {
  const [dx, dy] = [x - from[0], y - from[1]];
  const length = hypot(dx, dy);
  setAgentVelocity(world, agent, length > 0 ? [dx / dt, dy / dt] : [0, 0]);
  if (!(length > 0)) return;
  if (state.status === 'moving') state.facing = [dx / length, dy / length];
  if (!hasBody) world.transforms.setWorldPosition(agent.entity, x, y);
}

function stepAgents(world: World): void {
  const agents = (world.components.all(agentType) as Agent[]).filter(({ enabled }) => enabled);
  if (agents.every(({ entity }) => world.dtOf(entity) === 0)) return;
  const navigator = navigatorOf(world);
  const targetOf = targetsIn(world);
  const walkers = agents.map((agent) =>
    walkerOf(world, agent, targetOf(agent), navigator.chunksFor(agent.data.radius)),
  );
  const running = walkers.filter(({ dt }) => dt > 0);
  for (const walker of running) follow(world, walker);
  avoidEachOther(world, walkers);
  for (const walker of running) move(world, walker);
}

const navigation: Navigation = {
  findPath(world, from, to, radius, isNearest) {
    const chunks = navigatorOf(world).chunksFor(radius);
    return chunks && findPath(chunks, from, to, isNearest);
  },
  nearestPoint(world, point, radius) {
    const chunks = navigatorOf(world).chunksFor(radius);
    return chunks && nearestPoint(chunks, point);
  },
  isWalkable(world, point, radius) {
    const chunks = navigatorOf(world).chunksFor(radius);
    return chunks !== undefined && isWalkable(chunks, point);
  },
};

export const simulation: Simulation = {
  installGame: (game) => game.services.provide(NAVIGATION, navigation),

  installWorld(world) {
    const halt = (agent: Agent): void => {
      setAgentVelocity(world, agent, [0, 0]);
      resetAgent(agent);
    };
    world.components.observe(agentType, { added: stateOf, enabledChanged: halt, removed: halt });
    // After scripts have chosen goals, and before physics moves bodies.
    world.addSystem('animate', { name: 'navigation', run: () => stepAgents(world) });
  },

  reload: (game, changes) => reloadComponents(game, changes, schema.components),
};
