import { PLAYER_BINDINGS } from '../../scripting/stdlib/input/actions';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import type { InputEvent } from '../../world/input';
import { type Holder, unusedEvents } from '../../world/input-claims';
import { changedBindings, changesOf, deviceOf, loadChanges } from './changes';
import { createRebinding, endCapture } from './rebinding';
import { schema } from './schema';
import { REBINDING } from './service';

/** A stick or a trigger is chosen once it has gone this far. */
const PUSHED = 0.6;

function inputOf({ down, wheel, gamepad }: InputEvent): string | undefined {
  if (wheel !== undefined) return wheel > 0 ? 'WheelUp' : 'WheelDown';
  return gamepad && gamepad.value > PUSHED ? gamepad.input : down;
}

/** A stick that a menu has had since before the wait began is no answer to it. */
function isAnothersClaim({ state }: Game, { gamepad }: InputEvent): boolean {
  const name = ` ${gamepad?.index} ${gamepad?.input}`;
  return [...(state.input.claimed?.keys() ?? [])].some((claim) => claim.endsWith(name) && claim !== schema.name + name);
}

function captureFrom(game: Game, events: readonly InputEvent[]): readonly InputEvent[] {
  const waiting = changesOf(game).capture;
  const uses = (event: InputEvent, holder: Holder): boolean => {
    const { down, wheel, text, touch, gamepad } = event;
    const isPress = (down ?? wheel ?? text ?? touch ?? gamepad) !== undefined;
    if (!waiting || !isPress || holder === 'game' || isAnothersClaim(game, event)) return false;
    // The rest of the step is kept too: the letter that a key types, and the mouse button that a finger presses.
    if (changesOf(game).capture !== waiting) return true;
    const input = inputOf(event);
    if (input === 'Escape' || touch?.at) endCapture(game);
    else if (input !== undefined && deviceOf(input) === waiting.device) {
      game.services.get(REBINDING).set(waiting.action, input, waiting.slot);
      endCapture(game, input);
    }
    return true;
  };
  const left = unusedEvents(game.state.input, schema.name, events, uses);
  if (waiting) waiting.secondsLeft -= game.dt;
  if (waiting && waiting === changesOf(game).capture && waiting.secondsLeft <= 0) endCapture(game);
  return left;
}

export const simulation: Simulation = {
  installGame(game) {
    game.services.provide(REBINDING, createRebinding(game));
    game.services.provide(PLAYER_BINDINGS, () => changedBindings(game));
    game.inputFilters.push((events) => captureFrom(game, events));
  },

  startGame: loadChanges,
};
