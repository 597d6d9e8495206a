// Requests to whatever store or site the game runs in. Their answers come back as input, so a replay repeats them.

import type { Json } from '../../base/json';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { type CallContext, type ScriptModule, scriptFunction } from '../api/api';
import { runtimeOf } from '../api/runtime';
import type { Callback, ScriptValue } from '../api/values';

const LAST_REQUEST: ResourceType<{ id: number }> = { name: 'lastRequest', create: () => ({ id: 0 }) };

/** By the number of the request. They end with their scene. */
const AWAITED: ResourceType<Map<number, { name: string; callback: Callback }>> = {
  name: 'awaitedAnswers',
  create: () => new Map(),
};

function request({ game, world }: CallContext, name: string, argument: ScriptValue, callback?: Callback): void {
  const id = ++game.resource(LAST_REQUEST).id;
  if (callback) world.resource(AWAITED).set(id, { name, callback });
  game.platform.request({ type: 'service', id, name, argument: JSON.parse(JSON.stringify(argument ?? null)) as Json });
}

export function deliverAnswers(world: World): void {
  if (!world.state.resources.has(AWAITED.name)) return;
  const { game } = world;
  const awaited = world.resource(AWAITED);
  for (const [id, { name, callback }] of [...awaited]) {
    const answer = game.platform.services.includes(name)
      ? game.state.input.events.find((event) => event.answer?.id === id)?.answer
      : { value: null, error: `There is no service "${name}" here.` };
    if (!answer) continue;
    awaited.delete(id);
    runtimeOf(game).finish(callback, (structuredClone(answer.value) ?? undefined) as ScriptValue, answer.error);
  }
}

export const servicesModule: ScriptModule = {
  name: 'sys',
  doc: 'The store or site that the game runs in.',
  functions: {
    has_service: scriptFunction(
      'Whether requests of this name are answered here.',
      { name: 'string' },
      'boolean',
      ({ game }, { name }) => game.platform.services.includes(name),
    ),
    request: scriptFunction(
      'Asks the store or site for something. At a later step it calls callback(self, value, error).',
      { name: 'string', argument: 'any?', callback: 'callback?' },
      [],
      (context, { name, argument, callback }) => request(context, name, argument, callback),
    ),
    unlock_achievement: scriptFunction(
      'The request "achievement.unlock", with this id. Where there is no store, nothing happens.',
      { id: 'string' },
      [],
      (context, { id }) => request(context, 'achievement.unlock', { id }),
    ),
  },
};
