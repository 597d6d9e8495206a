import { isJsonObject, type Json, own } from '../../base/json';
import { ENGINE_SAVES, savedValues } from '../../document/schema/saves';
import { projectBindingsOf } from '../../scripting/stdlib/input/actions';
import { type Binding, GAMEPAD_REPORTS, TRIGGERS } from '../../scripting/stdlib/input/triggers';
import type { Game } from '../../world/game';
import type { ResourceType } from '../../world/systems';
import type { BindingDevice, Capture } from './service';

const SAVE_NAME = `${ENGINE_SAVES}bindings`;

/** Only what the player has changed is kept, so the actions that an update adds have the project's bindings. */
interface Changes {
  /** By device and then by action. */
  inputs: Record<BindingDevice, Map<string, string[]>>;
  capture?: Capture;
}

const CHANGES: ResourceType<Changes> = {
  name: 'rebinding',
  create: () => ({ inputs: { keyboard: new Map(), gamepad: new Map() } }),
};

export const changesOf = (game: Game): Changes => game.resource(CHANGES);

/** Undefined for touch, typed text and reports of gamepads, which cannot be rebound. */
export function deviceOf(input: string): BindingDevice | undefined {
  if (!TRIGGERS.includes(input) || ['Touch', 'Text', ...GAMEPAD_REPORTS].includes(input)) return undefined;
  return input.startsWith('Gamepad') ? 'gamepad' : 'keyboard';
}

export function changedBindings(game: Game): readonly Binding[] {
  const original = projectBindingsOf(game);
  // Drawing asks too, so this must not create the resource.
  const { inputs } = (game.state.resources.get(CHANGES.name) as Changes | undefined) ?? {};
  if (!inputs || inputs.keyboard.size + inputs.gamepad.size === 0) return original;
  const kept = original.filter(({ trigger, action }) => {
    const device = deviceOf(trigger);
    return !(device && inputs[device].has(action));
  });
  const chosen = [...inputs.keyboard, ...inputs.gamepad]
    .filter(([action]) => original.some((binding) => binding.action === action))
    .flatMap(([action, triggers]) => triggers.map((trigger) => ({ trigger, action })));
  return [...chosen, ...kept];
}

export function saveChanges(game: Game): void {
  const { keyboard, gamepad } = changesOf(game).inputs;
  game.save(
    SAVE_NAME,
    JSON.stringify({ keyboard: Object.fromEntries(keyboard), gamepad: Object.fromEntries(gamepad) }),
  );
}

export function loadChanges(game: Game): void {
  const saved = savedValues(game.state.saved, SAVE_NAME);
  for (const device of ['keyboard', 'gamepad'] as const) {
    const byAction: Json | undefined = own(saved, device);
    const entries = Object.entries(isJsonObject(byAction) ? byAction : {}).filter(
      (entry): entry is [string, string[]] =>
        Array.isArray(entry[1]) && entry[1].every((input) => deviceOf(input) === device),
    );
    changesOf(game).inputs[device] = new Map(entries);
  }
}
