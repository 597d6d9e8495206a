import type { Game } from '../../../world/game';
import type { InputEvent } from '../../../world/input';
import type { ResourceType } from '../../../world/systems';
import { bindingsOf } from './actions';

/** The keyboard and the mouse count as one, since a player uses both at once. */
export type Device = 'keyboard' | 'gamepad' | 'touch';

const DEVICE: ResourceType<{ last: Device }> = { name: 'inputDevice', create: () => ({ last: 'keyboard' }) };

/** A stick that drifts by less is not being used. */
const DELIBERATE_VALUE = 0.5;

/** The one that last sent input. It only reads, so drawing may ask too. */
export const deviceInUse = ({ state }: Game): Device =>
  (state.resources.get(DEVICE.name) as { last: Device } | undefined)?.last ?? 'keyboard';

function senderOf({ down, wheel, touch, gamepad }: InputEvent, isTouched: boolean): Device | undefined {
  if (touch?.at) return 'touch';
  if (gamepad && gamepad.value >= DELIBERATE_VALUE) return 'gamepad';
  // A finger also presses the left mouse button.
  return wheel || (down !== undefined && !(isTouched && down === 'MouseLeft')) ? 'keyboard' : undefined;
}

/** Keeps `deviceInUse` current. Several features may call it. It sees the events that filters added later keep from the game. */
export function followDevices(game: Game): void {
  game.inputFilters.push((events) => {
    const isTouched = events.some(({ touch }) => touch);
    for (const event of events) {
      const device = senderOf(event, isTouched);
      if (device && device !== deviceInUse(game)) game.resource(DEVICE).last = device;
    }
    return events;
  });
}

function isOn(device: Device, trigger: string): boolean {
  if (device === 'touch') return trigger === 'Touch' || trigger === 'MouseLeft';
  return trigger !== 'Touch' && trigger.startsWith('Gamepad') === (device === 'gamepad');
}

/** The first input of the device in use that gives an action, or else the first of any device. */
export function boundInput(game: Game, action: string): string | undefined {
  const device = deviceInUse(game);
  const triggers = bindingsOf(game).flatMap((binding) => (binding.action === action ? binding.trigger : []));
  return triggers.find((trigger) => isOn(device, trigger)) ?? triggers[0];
}
