import { jsonEqual, own } from '../../base/json';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import type { InputEvent } from '../../world/input';
import { unusedEvents } from '../../world/input-claims';
import { GUI_ARRANGER, GUI_SKINS, guisIn, nextSerial } from '../gui/api';
import { arrangeWidgets, widgetsOf } from './arranger';
import { catchUp, refresh, setFocus } from './focus';
import { emitHeldInput, followTouchUse, takeHold } from './holds';
import { repeatKeys, takeKeys } from './keys';
import { isCaretOn } from './kinds/text-field';
import { outdateRows } from './list-rows';
import { glide, takePointer } from './pointer';
import { schema } from './schema';
import { SCRIPTED } from './scripting';
import { WIDGETS } from './service';
import { skinOf } from './skins';
import { guisOf, type Surface } from './surface';
import { listType, textFieldType } from './types';
import { asType } from './widget';

const isOfPointer = ({ pointer, touch, wheel, down, up }: InputEvent): boolean =>
  (pointer ?? touch ?? wheel) !== undefined || (down ?? up ?? '').startsWith('Mouse');

/** All of the interaction that can be seen. */
function lookOf(surface: Surface): string {
  const { focus, hover, pointer, press, confirming, caret, popup, holds } = surface.interaction;
  const field = asType(surface.focus, textFieldType);
  const blink = field && caret && isCaretOn(field, caret);
  return JSON.stringify([focus, hover, hover && pointer, press, confirming, caret, popup, blink, ...(holds ?? [])]);
}

function redraw(game: Game): void {
  for (const { world, gui } of guisOf(game)) world.components.redraw(gui);
}

function takeInput(game: Game, events: readonly InputEvent[]): readonly InputEvent[] {
  let surface = refresh(game);
  const { interaction } = surface;
  const wanted = surface.find(interaction.wanted);
  if (wanted && surface.canFocus(wanted)) setFocus(surface, wanted);
  interaction.wanted = undefined;
  catchUp(surface);
  followTouchUse(interaction, events);
  let hasActed = false;
  const left = unusedEvents(game.state.input, schema.name, events, (event, holder) => {
    const isUsed = isOfPointer(event)
      ? takeHold(surface, event, holder) || takePointer(surface, event, holder)
      : takeKeys(surface, event, holder);
    if (!isUsed && holder !== 'filter') return false;
    hasActed = true;
    surface = refresh(game);
    return isUsed;
  });
  hasActed = [repeatKeys(surface), glide(surface), hasActed].includes(true);
  emitHeldInput(surface);
  const look = lookOf(surface);
  if (hasActed || look !== interaction.look) redraw(game);
  interaction.look = look;
  return left;
}

export const simulation: Simulation = {
  installGame(game) {
    game.services.provide(GUI_ARRANGER, arrangeWidgets);
    game.services.provide(GUI_SKINS, skinOf);
    game.services.provide(WIDGETS, SCRIPTED);
    game.inputFilters.push((events) => takeInput(game, events));
  },

  reload(game, { previous }) {
    for (const world of game.worlds) {
      for (const gui of guisIn(world)) {
        if (jsonEqual(own(previous.scenes, gui.data.file), game.bundle.scenes[gui.data.file])) continue;
        const scope = { world, gui, state: gui.state };
        for (const list of widgetsOf(scope).flatMap((widget) => asType(widget, listType) ?? [])) outdateRows(list);
        arrangeWidgets(scope, () => nextSerial(world));
      }
    }
  },
};
