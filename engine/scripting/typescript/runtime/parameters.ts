import { KEY_CODES } from '../../../base/key-codes';
import type { Entity } from '../../../world/entity';
import type { ResourceType } from '../../../world/systems';
import type { World } from '../../../world/world';
import type { ScriptValue } from '../../api/values';
import { cancelTweens, type TweenOptions, tweenTo } from '../../stdlib/tween/api';
import { TYPESCRIPT_HOST } from '../service';
import type { ComponentKey, ResourceKey, SystemParameter } from './definitions';
import { createQuery, type Query } from './query';
import { promiseOfEnd } from './waits';
import { requireType, WorldAccess } from './world-access';

export interface Letter {
  entity: Entity;
  name: string;
  data: ScriptValue;
}

/** Messages to objects with the game's own components. Those that arrive in one step are read in the next. */
export const INBOX: ResourceType<{ arriving: Letter[]; current: Letter[] }> = {
  name: 'moduleInbox',
  create: () => ({ arriving: [], current: [] }),
};

const MOUSE_BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight'];

function inputOf({ game }: World): object {
  const { held, pressed, released, pointer, screen } = game.state.input;
  const key =
    (keys: Set<string>) =>
    (code: string): boolean => {
      if (!KEY_CODES.has(code)) throw new Error(`"${code}" is not a key. Name keys like "KeyW", "ArrowUp" or "Space".`);
      return keys.has(code);
    };
  const button =
    (keys: Set<string>) =>
    (index = 0): boolean =>
      keys.has(MOUSE_BUTTONS[index]);
  return {
    isKeyDown: key(held),
    isKeyPressed: key(pressed),
    isKeyReleased: key(released),
    isMouseButtonDown: button(held),
    isMouseButtonPressed: button(pressed),
    isMouseButtonReleased: button(released),
    mouseX: pointer[0],
    mouseY: pointer[1],
    screenWidth: screen[0],
    screenHeight: screen[1],
  };
}

export const BUILT_IN_RESOURCES = {
  Input: { get: inputOf },
  Time: {
    get: ({ state, game }) => ({
      delta: state.dt,
      unscaledDelta: state.unscaledDt,
      elapsed: state.time,
      frameCount: game.state.frame,
    }),
  },
  Tween: {
    get: (world) => ({
      to: (entity: Entity, target: string, to: number, duration: number, options?: TweenOptions) =>
        promiseOfEnd(
          world.game.services.get(TYPESCRIPT_HOST),
          world,
          tweenTo(world, entity, target, to, duration, options),
        ),
      cancel: (entity: Entity, target?: string) => cancelTweens(world, entity, target),
    }),
  },
  Messages: {
    get: (world) => ({
      read: (name?: string) => world.resource(INBOX).current.filter((letter) => (name ?? letter.name) === letter.name),
    }),
  },
} satisfies Record<string, ResourceKey>;

export function requireResource(resource: ResourceKey | undefined): ResourceKey {
  if (typeof resource?.get !== 'function')
    throw new Error('This is not a resource. Import one, or make one with defineResource.');
  return resource;
}

export const PARAMETERS = {
  Query: (...types: ComponentKey[]): Query =>
    createQuery({ wanted: types.map(requireType), required: [], excluded: [] }),
  Res: requireResource,
  GetWorld: (): SystemParameter => ({ get: (world) => new WorldAccess(world) }),
  Commands: (): SystemParameter => ({
    get(world) {
      const access = new WorldAccess(world);
      return {
        spawn: (name?: string) => access.entity(access.spawn(name)),
        entity: (entity: Entity) => access.entity(entity),
        despawn: (entity: Entity) => access.despawn(entity),
      };
    },
  }),
};
