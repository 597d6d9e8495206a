import { own } from '../../base/json';
import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { didYouMean } from '../../base/suggest';
import {
  type CallContext,
  type ComponentTarget,
  type Property,
  type ScriptApi,
  scriptFunction,
} from '../../scripting/api/api';
import { hash, type ScriptTable, type ScriptValue, type Vector3, vector3 } from '../../scripting/api/values';
import { NO_ENTITY } from '../../world/entity';
import { type Agent, type AgentState, NAVIGATION, type Navigation, pathAhead, resetAgent, stateOf } from './agent';

const AGENT = { url: 'component:navigationAgent' } as const;
const PLACE = { position: 'vector3', options: 'table?' } as const;

const navigationOf = ({ game }: CallContext): Navigation => game.services.get(NAVIGATION);

const flat = ({ x, y }: Vector3): Vec2 => [x, y];

function radiusIn(options: ScriptTable = {}, known = ['radius']): number {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no option "${unknown}".${didYouMean(unknown, known)}`);
  const radius = options.radius ?? 0;
  if (typeof radius === 'number' && radius >= 0) return radius;
  throw new Error('radius must be a number, 0 or more.');
}

/** One that is already on its way keeps to it until its next search, so a script may call this in every step. */
function send({ component }: ComponentTarget, target: number, point?: Vec2): void {
  const agent = component as Agent;
  const state = stateOf(agent);
  const shift = point && state.point ? hypot(point[0] - state.point[0], point[1] - state.point[1]) : Infinity;
  const isSame = point
    ? shift === 0 || (state.status !== 'arrived' && shift < agent.data.radius)
    : target !== NO_ENTITY;
  if (!isSame) resetAgent(agent);
  Object.assign(agent.data, { target, targetGroup: '' });
  state.point = point;
}

const READINGS: Record<string, (state: AgentState) => ScriptValue> = {
  status: ({ status }) => hash(status),
  moving: ({ status }) => status === 'moving',
  velocity: ({ velocity }) => vector3(velocity),
  facing: ({ facing }) => vector3(facing),
};

function agentProperty({ component }: ComponentTarget, name: string): Property | undefined {
  const read = own(READINGS, name);
  const set = (): never => {
    throw new Error(`The ${name} of a navigation agent is read-only.`);
  };
  return read && { get: () => read(stateOf(component as Agent)), set };
}

export const scriptApi: ScriptApi = {
  feature: 'navigation',
  modules: [
    {
      name: 'navigation',
      doc: "Paths around obstacles, and agents that walk them. A scene with no navigation area uses the level's.",
      functions: {
        find_path: scriptFunction(
          'A list of points that starts at from and ends at to, or nil. Options are radius, which it keeps from obstacles, and nearest = true, which ends it at the walkable point nearest to the goal.',
          { from: 'vector3', to: 'vector3', options: 'table?' },
          'list?',
          (context, { from, to, options }) => {
            const radius = radiusIn(options, ['radius', 'nearest']);
            const ends = [flat(from), flat(to)] as const;
            return navigationOf(context)
              .findPath(context.world, ...ends, radius, options?.nearest === true)
              ?.map(([x, y], i, { length }) => vector3([x, y, i < length - 1 ? from.z : to.z]));
          },
        ),
        nearest_point: scriptFunction(
          'The walkable point that is nearest, or nil. The only option is radius.',
          PLACE,
          'vector3?',
          (context, { position, options }) => {
            const at = navigationOf(context).nearestPoint(context.world, flat(position), radiusIn(options));
            return at && vector3([...at, position.z]);
          },
        ),
        is_walkable: scriptFunction(
          'Whether there is room to stand at a point. The only option is radius.',
          PLACE,
          'boolean',
          (context, { position, options }) =>
            navigationOf(context).isWalkable(context.world, flat(position), radiusIn(options)),
        ),
        move_to: scriptFunction(
          'Sends an agent to a point, in place of its target.',
          { ...AGENT, position: 'vector3' },
          [],
          (_, { url, position }) => send(url, NO_ENTITY, flat(position)),
        ),
        follow: scriptFunction(
          'Makes an agent follow an object of its own scene.',
          { ...AGENT, target: 'object' },
          [],
          (_, { url, target }) => {
            if (target.world !== url.world)
              throw new Error('An agent can follow only an object of its own scene. Use navigation.move_to.');
            send(url, target.entity);
          },
        ),
        stop: scriptFunction('Takes away the goal of an agent.', AGENT, [], (_, { url }) => send(url, NO_ENTITY)),
        get_path: scriptFunction('The points that an agent has yet to pass.', AGENT, 'list', (_, { url }) =>
          pathAhead(stateOf(url.component as Agent)).map((point) => vector3(point)),
        ),
      },
    },
  ],
  messages: {
    navigation_arrived: {
      doc: "An agent has reached its goal; or with crowded, the edge of the crowd around that. It goes to the agent's object.",
      fields: { crowded: 'boolean' },
    },
    navigation_failed: {
      doc: "An agent has no way to its goal. It goes to the agent's object, and the agent keeps trying.",
    },
  },
  properties: { navigationAgent: agentProperty },
};
