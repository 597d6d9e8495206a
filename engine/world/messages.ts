import type { Entity } from './entity';
import type { World } from './world';

/** A component, or without `component` every component of an object. `world` is a world's id. */
export interface Address {
  world: number;
  entity: Entity;
  component?: string;
}

export interface Message {
  to: Address;
  name: string;
  /** Plain data, since a message can be waiting when a snapshot is taken. */
  data?: unknown;
  /** Set when a script posted it: what it posted, for other scripts. */
  scriptData?: unknown;
  sender?: Address;
}

/** Answers to answers are delivered for this many rounds; later ones wait for the next phase. */
const ROUNDS = 10;
export const MAX_WAITING_MESSAGES = 200_000;

function deliver(world: World, message: Message): void {
  const { entity, component: id } = message.to;
  const { components } = world;
  for (const component of components.of(entity)) {
    if (component.removed || (id !== undefined && component.id !== id)) continue;
    const isSwitch = message.name === 'enable' || message.name === 'disable';
    if (isSwitch && !world.game.typesIgnoringDisable.includes(component.type))
      components.setEnabled(component, message.name === 'enable');
    for (const observer of components.observersOf(component.type)) observer.message?.(component, message);
    for (const guest of component.guests ?? [])
      for (const observer of components.observersOf(guest.type)) if (!guest.removed) observer.message?.(guest, message);
  }
}

/** Delivers in the order of posting. A message to an object that has gone since is dropped. */
export function deliverMessages(world: World): void {
  for (let round = 0; round < ROUNDS && world.state.messages.length > 0; round++) {
    world.hooks?.beforePass();
    for (const message of world.state.messages.splice(0)) if (!world.hooks?.takes(message)) deliver(world, message);
  }
}
