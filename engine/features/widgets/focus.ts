import type { Game } from '../../world/game';
import { lineageOf } from '../gui/api';
import { startEditing } from './kinds/text-field';
import { isInView } from './navigation';
import { reveal, scrollersAround } from './scrolling';
import { focusBoxOf, guisOf, Surface, screenBoxOf } from './surface';
import { listType, panelType, textFieldType } from './types';
import { asType, isInside, postWidgetMessage, type Widget, widgetOf } from './widget';

const HISTORY_LENGTH = 16;

/** Undefined takes it away. With `scrolls`, the widget is brought into view. */
export function setFocus({ interaction }: Surface, widget: Widget | undefined, scrolls = true): void {
  interaction.provisionalUntil = undefined;
  if (widget?.node.handle === interaction.focus) return;
  Object.assign(interaction, {
    focus: widget?.node.handle,
    around: widget
      ? lineageOf(widget.state, widget.node)
          .slice(1)
          .map(({ handle }) => handle)
      : [],
    ...{ caret: undefined, popup: undefined, confirming: undefined, isBorrowed: undefined },
  });
  if (!widget) return;
  const field = asType(widget, textFieldType);
  if (field) startEditing(field);
  if (scrolls) reveal(scrollersAround(widget), widget.node, focusBoxOf(widget));
  postWidgetMessage(widget, 'focus_changed');
}

/** Where the focus goes when its widget has gone, or can no longer be reached. */
function heirOf(surface: Surface): Widget | undefined {
  const { history, around, isBorrowed } = surface.interaction;
  const candidates = surface.focusable();
  const within = (handle: number): Widget[] =>
    candidates.filter(({ state, node }) => lineageOf(state, node).some((each) => each.handle === handle));
  // It stays within a panel that is still open, as near as it can to where it was.
  const panels = around.filter((handle) =>
    guisOf(surface.game).some(({ state }) => state.nodes.get(handle)?.extras?.[panelType.name]),
  );
  const hasLeft = panels.length > 0 && !surface.find(panels[0]);
  const near = hasLeft || isBorrowed ? undefined : around.map(within).find(({ length }) => length > 0);
  const earlier = history.map((handle) => candidates.find(({ node }) => node.handle === handle)).findLast(Boolean);
  const asking = candidates.findLast(({ data }) => data.focused);
  // A list that has become shorter has lost its last rows.
  return (
    near?.at(surface.find(around.find((handle) => within(handle).length > 0))?.type === listType.name ? -1 : 0) ??
    earlier ??
    asking ??
    (surface.modal && candidates[0])
  );
}

function followFocus(surface: Surface, appeared: readonly Widget[]): void {
  const { interaction, focus, modal } = surface;
  const { history } = interaction;
  const isLost = focus ? !surface.canFocus(focus) : interaction.focus !== undefined;
  const asking = appeared.findLast((widget) => widget.data.focused && surface.canFocus(widget));
  // A menu that comes back after one that it opened has closed has the focus where it was.
  const last = surface.find(history.at(-1));
  const returning =
    isLost && !focus && last && surface.canFocus(last) && last.state === asking?.state ? last : undefined;
  const isOpening = modal !== undefined && appeared.includes(modal);
  if (!asking && !isLost && !(modal && !focus)) return;
  const next = returning ?? asking ?? (isOpening ? surface.focusable()[0] : heirOf(surface));
  const known = history.indexOf(next?.node.handle ?? 0);
  if (known >= 0) history.length = known;
  else if (interaction.focus !== undefined && !interaction.isBorrowed && (asking || isOpening))
    interaction.history = [...history, interaction.focus].slice(-HISTORY_LENGTH);
  if (!next) interaction.history = [];
  setFocus(surface, next);
  if (isOpening && !asking) interaction.provisionalUntil = surface.game.state.frame + 1;
}

/** A script that fills a list as its panel opens makes the rows a step later. The first of them then takes the focus. */
function settleFocus(surface: Surface): void {
  const { interaction, game } = surface;
  const until = interaction.provisionalUntil;
  if (until === undefined) return;
  if (game.state.frame <= until) setFocus(surface, surface.focusable()[0]);
  interaction.provisionalUntil = game.state.frame < until ? until : undefined;
}

function followPause({ game: { state }, panels }: Surface): void {
  if (panels.some(({ data }) => data.pausesGame)) state.isPaused = true;
  else if (state.isPaused) delete state.isPaused;
}

/** Takes in whatever has opened, closed or gone since the last call, and returns what is shown now. */
export function refresh(game: Game): Surface {
  const surface = new Surface(game);
  const { interaction, widgets } = surface;
  const watched = widgets.filter(({ type, data }) => type === panelType.name || data.focused);
  const appeared = watched.filter(({ node }) => !interaction.shown.includes(node.handle));
  for (const handle of interaction.shown.filter((each) => !surface.find(each))) {
    for (const scope of guisOf(game)) {
      const closed = asType(widgetOf(scope, scope.state.nodes.get(handle)), panelType);
      if (closed) postWidgetMessage(closed, 'panel_closed');
    }
  }
  for (const widget of appeared) if (widget.type === panelType.name) postWidgetMessage(widget, 'panel_opened');
  interaction.shown = watched.map(({ node }) => node.handle);
  followFocus(surface, appeared);
  settleFocus(surface);
  followPause(surface);
  const owner = surface.find(interaction.popup?.node);
  if (!owner || !surface.canFocus(owner)) interaction.popup = undefined;
  return surface;
}

/** After a page has been turned, gives the focus to the nearest widget that is in view. */
export function catchUp(surface: Surface): void {
  const { interaction, focus } = surface;
  if (!interaction.isFocusLeftBehind) return;
  interaction.isFocusLeftBehind = undefined;
  const [scroller] = focus ? scrollersAround(focus) : [];
  if (!focus || !scroller || isInView(focus)) return;
  const inView = surface.focusable().filter((widget) => isInside(widget, scroller) && isInView(widget));
  const isBelow = screenBoxOf(focus).top < screenBoxOf(scroller).top;
  setFocus(surface, inView.at(isBelow ? -1 : 0) ?? focus);
}
