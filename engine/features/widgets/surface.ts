import type { Bounds } from '../../base/math/affine';
import type { Vec2 } from '../../base/math/quaternion';
import type { Game } from '../../world/game';
import { boxOf, type Gui, type GuiScope, guisIn, layerOf, lineageOf, nodeAt } from '../gui/api';
import { behaviourOf } from './behaviours';
import type { Panel } from './kinds/panel';
import { canScroll, isScroller, onScreen } from './scrolling';
import { INTERACTION, type Interaction } from './state';
import { panelType } from './types';
import { asType, boundsContain, isInside, themeOf, toLocal, type Widget, widgetOf } from './widget';

/** The GUIs that are on the screen, from back to front. */
export function guisOf(game: Game): (GuiScope & { gui: Gui })[] {
  return game.worlds
    .filter(({ state }) => state.enabled)
    .flatMap((world) =>
      guisIn(world)
        .filter(({ enabled, state }) => enabled && state)
        .map((gui) => ({ world, gui, state: gui.state })),
    )
    .sort((a, b) => a.gui.data.renderOrder - b.gui.data.renderOrder);
}

/** In drawing order. */
function shownWidgets(scope: GuiScope): Widget[] {
  const { state } = scope;
  const found: { widget: Widget; layer: number }[] = [];
  const visit = (handles: readonly number[], inherited: number): void => {
    for (const node of handles.map((handle) => nodeAt(state, handle)).filter(({ enabled }) => enabled)) {
      const layer = layerOf(state, node, inherited);
      const widget = widgetOf(scope, node);
      if (widget) found.push({ widget, layer });
      visit(node.children, layer);
    }
  };
  visit(state.roots, 0);
  return found.sort((a, b) => a.layer - b.layer).map(({ widget }) => widget);
}

export const focusBoxOf = (widget: Widget): Bounds =>
  behaviourOf(widget).focusBox?.(widget, themeOf(widget)) ?? boxOf(widget.node);

export const screenBoxOf = (widget: Widget): Bounds => onScreen(widget, widget.node, focusBoxOf(widget));

/** Whether a point of the screen is on a widget, and not on a part of it that is clipped away. */
export function covers({ state, node }: Widget, point: Vec2): boolean {
  return lineageOf(state, node).every(
    (each) =>
      (each !== node && !each.clip) ||
      boundsContain(boxOf(each), toLocal({ state, node: each }, point)) !== (each !== node && each.clipInverted),
  );
}

/** The widgets that a game shows at one moment. Make another after anything has opened or closed. */
export class Surface {
  readonly game: Game;
  readonly interaction: Interaction;
  /** From back to front. */
  readonly widgets: Widget[];
  readonly panels: Panel[];
  /** The frontmost open modal panel. */
  readonly modal: Panel | undefined;

  constructor(game: Game) {
    this.game = game;
    this.interaction = game.resource(INTERACTION);
    this.widgets = guisOf(game).flatMap(shownWidgets);
    this.panels = this.widgets.flatMap((widget) => asType(widget, panelType) ?? []);
    this.modal = this.panels.findLast(({ data }) => data.modal);
  }

  get focus(): Widget | undefined {
    return this.find(this.interaction.focus);
  }

  find(handle: number | undefined): Widget | undefined {
    return handle === undefined ? undefined : this.widgets.find(({ node }) => node.handle === handle);
  }

  isInReach(widget: Widget): boolean {
    return !this.modal || isInside(widget, this.modal);
  }

  /** A scroll view takes the focus only so that keys can scroll what has no widgets of its own. */
  canFocus(widget: Widget): boolean {
    if (behaviourOf(widget).isPassive || widget.data.disabled || !this.isInReach(widget)) return false;
    if (!isScroller(widget)) return true;
    const hasOthers = this.widgets.some((other) => other !== widget && isInside(other, widget) && this.canFocus(other));
    return !hasOthers && (canScroll(widget, 0) || canScroll(widget, 1));
  }

  focusable(): Widget[] {
    return this.widgets.filter((widget) => this.canFocus(widget));
  }

  /** The frontmost widget under a point of the screen. */
  at(point: Vec2): Widget | undefined {
    return this.widgets.findLast(
      (widget) => !behaviourOf(widget).isInert && this.isInReach(widget) && covers(widget, point),
    );
  }
}
