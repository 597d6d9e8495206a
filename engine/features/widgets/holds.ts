// Fingers on on-screen sticks and buttons. Unlike a press on any other widget, there can be several at once.

import type { Vec2 } from '../../base/math/quaternion';
import { bindingsOf } from '../../scripting/stdlib/input/actions';
import type { Game } from '../../world/game';
import type { InputEvent } from '../../world/input';
import type { Holder } from '../../world/input-claims';
import { behaviourOf } from './behaviours';
import type { Interaction } from './state';
import type { Surface } from './surface';
import { unboundControlFault } from './unheard';
import { interactionOf, type Widget } from './widget';

/** A stick that drifts by less is not being used. */
const DELIBERATE_VALUE = 0.5;

export function followTouchUse(interaction: Interaction, events: readonly InputEvent[]): void {
  // A finger also presses the left mouse button, and a phone's back button is Escape.
  const isOther = ({ down, gamepad }: InputEvent): boolean =>
    (down !== undefined && down !== 'Escape') || (gamepad?.value ?? 0) > DELIBERATE_VALUE;
  if (events.some(({ touch, touchScreen }) => touch?.at ?? touchScreen)) interaction.usesTouch = true;
  else if (interaction.usesTouch && events.some(isOther)) interaction.usesTouch = undefined;
}

/** Says whether it has shown or hidden the widget. */
export function showForTouch(widget: Widget): boolean {
  const { node, data, state } = widget;
  const isShown = interactionOf(widget)?.usesTouch === true;
  if (!data.onlyOnTouch || state.preview || node.enabled === isShown) return false;
  node.enabled = isShown;
  return true;
}

/** The controls that each game has warned of. It is no part of the simulation, so a rewind does not repeat a warning. */
const warned = new WeakMap<Game, Set<number>>();

function warnIfUnheard({ world, node, type, data }: Widget): void {
  const { game } = world;
  const known = warned.get(game) ?? new Set<number>();
  const fault = !known.has(node.handle) && unboundControlFault(type, data, bindingsOf(game), game.bundle.features);
  if (!fault) return;
  warned.set(game, known.add(node.handle));
  game.problems.emit({ severity: 'warning', file: world.options.path, message: `${node.id}: ${fault}` });
}

/** Says whether it has used the event. The game always hears where the pointer is. */
export function takeHold(surface: Surface, { touch, pointer, down, up }: InputEvent, holder: Holder): boolean {
  const { interaction, game } = surface;
  const flipped = ([x, y]: Vec2): Vec2 => [x, game.state.input.screen[1] - y];
  const hold = interaction.holds?.find(({ finger, isLifted }) => finger === touch?.id && !isLifted);
  const at = touch?.at ?? pointer;
  if (hold && at) hold.last = flipped(at);
  else if (hold && (touch || up === 'MouseLeft')) hold.isLifted = true;
  if (hold) return touch !== undefined || up === 'MouseLeft';

  const isClick = down === 'MouseLeft' && interaction.isTouchUsed === undefined;
  if (holder !== 'nobody' || !(touch?.at ?? isClick) || interaction.popup) return false;
  const from = touch?.at ? flipped(touch.at) : (interaction.pointer ?? flipped(game.state.input.pointer));
  const widget = surface.at(from);
  if (!widget || !behaviourOf(widget).signals) return false;
  const { handle: node } = widget.node;
  if (!interaction.holds?.some((other) => other.node === node && !other.isLifted))
    interaction.holds = [...(interaction.holds ?? []), { finger: touch?.id, node, from, last: from, isNew: true }];
  warnIfUnheard(widget);
  if (touch) interaction.isTouchUsed = true;
  return true;
}

/** Ends a step's holding: lets go of what has been lifted, hidden or covered, and tells the game what the rest give. */
export function emitHeldInput(surface: Surface): void {
  const { interaction, game } = surface;
  if (!interaction.holds) return;
  const held = interaction.holds.flatMap(({ isNew, ...hold }) => {
    const widget = surface.find(hold.node);
    return widget && surface.isInReach(widget) && (isNew || !hold.isLifted) ? { widget, hold } : [];
  });
  interaction.holds = held.length > 0 ? held.map(({ hold }) => hold) : undefined;
  const signals = held.flatMap(({ widget, hold }) => behaviourOf(widget).signals?.(widget, hold) ?? []);
  game.state.input.onScreen = signals.length > 0 ? signals : undefined;
}
