import { didYouMean } from '../../base/suggest';
import { scriptsOf } from '../../scripting/api/service';
import { projectBindingsOf } from '../../scripting/stdlib/input/actions';
import { deviceInUse } from '../../scripting/stdlib/input/devices';
import { TRIGGERS } from '../../scripting/stdlib/input/triggers';
import type { Game } from '../../world/game';
import { changedBindings, changesOf, deviceOf, loadChanges, saveChanges } from './changes';
import type { BindingDevice, Rebinding } from './service';

/** In seconds. A gamepad has no button to spare for giving up. */
const CAPTURE_TIME = 5;

export function endCapture(game: Game, ...answer: [input?: string]): void {
  const { callback } = changesOf(game).capture ?? {};
  changesOf(game).capture = undefined;
  scriptsOf({ game })?.finish(callback, ...answer);
}

export function createRebinding(game: Game): Rebinding {
  const actions = (): string[] => [
    ...new Set(projectBindingsOf(game).flatMap(({ trigger, action }) => (deviceOf(trigger) ? action : []))),
  ];
  const checked = (action: string): string => {
    if (actions().includes(action)) return action;
    throw new Error(`No key or button has the action "${action}".${didYouMean(action, actions())}`);
  };
  const deviceNamed = (name: string = deviceInUse(game) === 'gamepad' ? 'gamepad' : 'keyboard'): BindingDevice => {
    if (name === 'keyboard' || name === 'gamepad') return name;
    throw new Error(`The device must be "keyboard" or "gamepad", not "${name}".`);
  };
  const checkedSlot = (slot = 0): number => {
    if (Number.isInteger(slot) && slot >= 0) return slot;
    throw new Error('A slot is a whole number, from 1.');
  };
  const inputsOf = (action: string, device?: string): string[] => {
    const [name, wanted] = [checked(action), deviceNamed(device)];
    return changedBindings(game).flatMap((each) =>
      each.action === name && deviceOf(each.trigger) === wanted ? each.trigger : [],
    );
  };
  /** Two that share an input in the project, as "jump" and "confirm" may, are never wanted at the same moment. */
  const mayShare = (a: string, b: string): boolean => {
    const all = projectBindingsOf(game);
    return all.some(
      ({ trigger, action }) => action === a && all.some((other) => other.action === b && other.trigger === trigger),
    );
  };

  return {
    actions,
    inputsOf,

    set(action, input, slot) {
      const device = deviceOf(input);
      if (!device) throw new Error(`"${input}" is not a key or a button.${didYouMean(input, TRIGGERS)}`);
      const own = inputsOf(action, device);
      const replaced: string | undefined = own[checkedSlot(slot)];
      const others = actions().filter(
        (other) => other !== action && !mayShare(action, other) && inputsOf(other, device).includes(input),
      );
      const swapped = (inputs: string[]): string[] =>
        inputs.flatMap((each) => (each === input ? (replaced ?? []) : each));
      const give = (to: string, inputs: string[]): unknown =>
        changesOf(game).inputs[device].set(to, [...new Set(inputs)]);
      for (const other of others) give(other, swapped(inputsOf(other, device)));
      give(action, swapped(own).toSpliced(checkedSlot(slot), 1, input));
      return others;
    },

    clear: (action, device) => void changesOf(game).inputs[deviceNamed(device)].set(checked(action), []),

    capture(action, { device, slot, callback } = {}) {
      const capture = { action: checked(action), device: deviceNamed(device), slot: checkedSlot(slot) };
      endCapture(game);
      changesOf(game).capture = { ...capture, secondsLeft: CAPTURE_TIME, callback };
    },

    capturing: () => changesOf(game).capture,
    cancel: () => endCapture(game),

    reset(action) {
      for (const byAction of Object.values(changesOf(game).inputs)) {
        if (action === undefined) byAction.clear();
        else byAction.delete(checked(action));
      }
    },

    save: () => saveChanges(game),
    revert: () => loadChanges(game),
  };
}
