// What the keyboard and gamepads do to widgets.

import type { InputEvent } from '../../world/input';
import type { Holder } from '../../world/input-claims';
import { isActive, lineageOf } from '../gui/api';
import { widgetsOf } from './arranger';
import { behaviourOf, popupOf } from './behaviours';
import { setFocus } from './focus';
import { turnBy } from './kinds/tabs';
import { neighbourOf, nextInOrder } from './navigation';
import { scrollBy, scrollersAround } from './scrolling';
import type { Direction } from './state';
import { guisOf, type Surface } from './surface';
import { editByKey, setCaret, typeText } from './text-editing';
import { panelType, tabsType, textFieldType } from './types';
import { asType, isInside, playSound, type Widget, widgetsAround } from './widget';

type Command = Direction | 'confirm' | 'cancel' | 'pause' | 'next' | 'pageUp' | 'pageDown' | 'lastTab' | 'nextTab';

const INPUTS: Record<Command, string[]> = {
  up: ['ArrowUp', 'GamepadLpadUp', 'GamepadLstickUp'],
  down: ['ArrowDown', 'GamepadLpadDown', 'GamepadLstickDown'],
  left: ['ArrowLeft', 'GamepadLpadLeft', 'GamepadLstickLeft'],
  right: ['ArrowRight', 'GamepadLpadRight', 'GamepadLstickRight'],
  confirm: ['Enter', 'NumpadEnter', 'Space', 'GamepadRpadDown'],
  cancel: ['Escape', 'GamepadRpadRight'],
  pause: ['GamepadStart'],
  next: ['Tab'],
  pageUp: ['PageUp', 'GamepadLtrigger'],
  pageDown: ['PageDown', 'GamepadRtrigger'],
  lastTab: ['GamepadLshoulder'],
  nextTab: ['GamepadRshoulder'],
};

const commandOf = (input: string): Command | undefined =>
  (Object.keys(INPUTS) as Command[]).find((command) => INPUTS[command].includes(input));

const isDirection = (command: Command | undefined): command is Direction =>
  ['up', 'down', 'left', 'right'].includes(command ?? '');

/** In seconds: how long a key is held before it repeats, and then between repeats. */
const [REPEAT_DELAY, REPEAT_INTERVAL] = [0.4, 0.07];
const REPEATING = /^(Arrow|Page|Tab$|Backspace$|Delete$|GamepadL(pad|stick)(Up|Down|Left|Right)$)|trigger$/;
/** A stick counts as pushed beyond the first, until it is back within the second. */
const [PUSHED, RELEASED] = [0.6, 0.35];

function moveFocus(surface: Surface, to: Widget | undefined): void {
  if (!to || to === surface.focus) return;
  setFocus(surface, to);
  playSound(to, 'focusSound');
}

function steer(surface: Surface, focus: Widget, direction: Direction): void {
  if (behaviourOf(focus).steer?.(focus, direction)) return;
  const neighbour = neighbourOf(surface, focus, direction);
  const [scroller] = scrollersAround(focus);
  // Words may lie beyond the last widget of a scroll view.
  if (neighbour || !scroller) moveFocus(surface, neighbour);
  else behaviourOf(scroller).steer?.(scroller, direction);
}

function close(panel: Widget): boolean {
  panel.node.enabled = false;
  playSound(panel, 'cancelSound');
  return true;
}

function togglePause(surface: Surface): boolean {
  const open = surface.panels.findLast(({ data }) => data.isPauseMenu);
  if (open) return surface.isInReach(open) && close(open);
  const closed = guisOf(surface.game)
    .flatMap(widgetsOf)
    .findLast((widget) => {
      const [, parent] = lineageOf(widget.state, widget.node);
      return asType(widget, panelType)?.data.isPauseMenu && (!parent || isActive(widget.state, parent));
    });
  if (!closed || surface.modal) return false;
  closed.node.enabled = true;
  playSound(closed, 'pressSound');
  return true;
}

function cancel(surface: Surface, isEscape: boolean): boolean {
  const { interaction, focus } = surface;
  if (interaction.isBorrowed) {
    setFocus(surface, undefined);
    return true;
  }
  const closing = surface.panels.findLast(
    (panel) =>
      (panel.data.closesOnCancel || panel.data.isPauseMenu) &&
      surface.isInReach(panel) &&
      (!focus || panel.data.modal || isInside(focus, panel)),
  );
  return closing ? close(closing) : isEscape && togglePause(surface);
}

function turnTabs(surface: Surface, focus: Widget, step: number): boolean {
  const tabs = [...widgetsAround(focus, focus.node), ...surface.focusable()]
    .map((widget) => asType(widget, tabsType))
    .find((each) => each && !each.data.disabled && surface.isInReach(each));
  if (!tabs) return false;
  const before = tabs.data.value;
  turnBy(tabs, step);
  if (tabs.data.value !== before && isInside(focus, tabs)) setFocus(surface, tabs);
  return true;
}

function turnPage(surface: Surface, focus: Widget, step: number): boolean {
  const [scroller] = scrollersAround(focus);
  if (!scroller) return turnTabs(surface, focus, step);
  scrollBy(scroller, [0, step * scroller.node.size[1] * 0.9]);
  surface.interaction.isFocusLeftBehind = scroller.node !== focus.node;
  return true;
}

function inPopup(surface: Surface, command: Command): boolean {
  const owner = surface.find(surface.interaction.popup?.node);
  const popup = popupOf(owner);
  if (!owner || !popup) return false;
  if (isDirection(command)) popup.steer(command);
  else if (command === 'pageUp' || command === 'pageDown') popup.steer(command === 'pageUp' ? 'up' : 'down', 8);
  else if (command === 'confirm') popup.pick();
  else {
    surface.interaction.popup = undefined;
    playSound(owner, 'cancelSound');
  }
  return true;
}

/** Does what a key or a gamepad's input is for, and says whether widgets have used it. */
function press(surface: Surface, input: string): boolean {
  const { interaction, focus } = surface;
  const isKey = !input.startsWith('Gamepad');
  const field = isKey ? asType(focus, textFieldType) : undefined;
  const command = field && input === 'Space' ? undefined : commandOf(input);
  if (command && inPopup(surface, command)) return true;
  if (field && editByKey(field, input, interaction.held)) return true;
  if (command === 'cancel') return cancel(surface, isKey);
  if (command === 'pause') return togglePause(surface);
  // Whatever is typed into a field must not also steer the hero.
  if (!command || !focus) return field !== undefined;
  if (isDirection(command)) steer(surface, focus, command);
  else if (command === 'next') {
    const isBack = interaction.held.has('ShiftLeft') || interaction.held.has('ShiftRight');
    moveFocus(surface, nextInOrder(surface, focus, isBack ? -1 : 1));
  } else if (command === 'confirm') {
    if (!field) interaction.confirming = input;
    behaviourOf(focus).activate?.(focus, isKey ? 'key' : 'gamepad');
    if (field && interaction.isBorrowed) setFocus(surface, undefined);
  } else if (command === 'pageUp' || command === 'pageDown')
    return turnPage(surface, focus, command === 'pageUp' ? -1 : 1);
  else return turnTabs(surface, focus, command === 'lastTab' ? -1 : 1);
  return true;
}

function follow(surface: Surface, input: string, isDown: boolean, holder: Holder): boolean {
  const { interaction } = surface;
  const { held } = interaction;
  if (isDown === held.has(input)) return false;
  if (!isDown) {
    held.delete(input);
    if (interaction.repeat?.input === input) interaction.repeat = undefined;
    if (interaction.confirming === input) interaction.confirming = undefined;
    return false;
  }
  held.add(input);
  const isUsed = holder !== 'game' && press(surface, input);
  if (isUsed && REPEATING.test(input)) interaction.repeat = { input, seconds: REPEAT_DELAY };
  return isUsed;
}

/** Says whether widgets have used the event. */
export function takeKeys(
  surface: Surface,
  { down, up, gamepad, text, compose, hidden }: InputEvent,
  holder: Holder,
): boolean {
  const { interaction, focus, game, panels } = surface;
  if (hidden && game.bundle.settings.pauseWhenHidden && !panels.some(({ data }) => data.isPauseMenu))
    togglePause(surface);
  const code = down ?? up;
  if (code !== undefined) return follow(surface, code, down !== undefined, holder);
  if (gamepad) {
    const { input, value } = gamepad;
    const isUsed = follow(surface, input, value > (interaction.held.has(input) ? RELEASED : PUSHED), holder);
    // A stick is claimed as it leaves the middle, before it has gone far enough to do anything.
    return isUsed || (isDirection(commandOf(input)) && (focus ?? interaction.popup) !== undefined);
  }
  const field = asType(focus, textFieldType);
  if (field && text !== undefined) typeText(field, text);
  if (field && compose !== undefined) setCaret(field, { composing: compose });
  // The space that has pressed a button is typed too.
  return field ? (text ?? compose) !== undefined : text === ' ' && interaction.confirming === 'Space';
}

/** Says whether a held key has acted again. It keeps real time, so menus work while the game is paused. */
export function repeatKeys(surface: Surface): boolean {
  const { interaction, game } = surface;
  const { repeat } = interaction;
  if (!repeat) return false;
  repeat.seconds -= game.dt;
  if (repeat.seconds > 0) return false;
  repeat.seconds += REPEAT_INTERVAL;
  return press(surface, repeat.input);
}
