import type { Bounds } from '../../base/math/affine';
import { boundsAround } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import type { DataOf } from '../../document/schema/fields';
import { hash, type ScriptTable } from '../../scripting/api/values';
import type { OnScreenSignal } from '../../world/input';
import {
  type CAPTION_FIELDS,
  fromScreen,
  type GuiNode,
  type GuiScope,
  lineageOf,
  placeNode,
  type Skin,
} from '../gui/api';
import { PLAY_FILE } from '../sound/api';
import { type Direction, type Hold, type Interaction, interactionIn, type Popup } from './state';
import { type Theme, themeIn } from './theme';
import type { SoundName, WidgetState } from './theme-format';
import { type CommonData, WIDGET_TYPES } from './types';

/** A node with a widget component. It is made afresh whenever it is needed, so it holds no state of its own. */
export interface Widget<Data = CommonData> extends GuiScope {
  node: GuiNode;
  type: string;
  data: Data & CommonData;
}

/** A grid of cells that hangs from a widget. */
export interface PopupContent {
  anchor: Bounds;
  columns: number;
  cells: readonly Caption[];
  /** The cell that is marked as the present choice. */
  chosen?: number;
  /** Says whether the popup stays open. */
  pick(cell: number): boolean;
}

/** Words, as a node, an option or a placeholder has them. */
export type Caption = Partial<DataOf<typeof CAPTION_FIELDS>>;

export type Value = boolean | number | string;

/** What one type of widget does. Points and bounds are in its node's own space. */
export interface Behaviour<Data = CommonData> {
  skin(widget: Widget<Data>, theme: Theme, state: WidgetState): Skin;
  /** It never takes the focus. */
  isPassive?: boolean;
  /** The pointer passes through it. */
  isInert?: boolean;
  /** The size that its words need. */
  measure?(widget: Widget<Data>, theme: Theme): Vec2;
  /** The part of it that the focus moves to and from. By default, its box. */
  focusBox?(widget: Widget<Data>, theme: Theme): Bounds;
  /** For one with a value: the nearest that it can hold. */
  fit?(widget: Widget<Data>, value: never): Value;
  /** A pointer has gone down on it, or has moved since. At first it says whether it wants to hear of the moves. */
  drag?(widget: Widget<Data>, point: Vec2, isFirst: boolean): boolean;
  /** For one that opens a popup: what is in that. */
  popup?(widget: Widget<Data>, popup: Popup): PopupContent;
  /** It was clicked at a point, or confirmed by a key or a gamepad. */
  activate?(widget: Widget<Data>, how: Vec2 | 'key' | 'gamepad'): void;
  /** For one that stands in for a gamepad: what it gives while it is held. */
  signals?(widget: Widget<Data>, hold: Hold): OnScreenSignal[];
  /** Says whether it has used the direction, which otherwise moves the focus. */
  steer?(widget: Widget<Data>, direction: Direction): boolean;
}

export function widgetOf({ world, state, gui }: GuiScope, node: GuiNode | undefined): Widget | undefined {
  const { extras } = node ?? {};
  const type = extras && WIDGET_TYPES.find(({ name }) => extras[name])?.name;
  return node && extras && type ? { world, state, gui, node, type, data: extras[type] } : undefined;
}

/** The widget if it is of this type. */
export function asType<Data extends object>(
  widget: Widget | undefined,
  type: { name: string; validate?(data: Data): unknown },
): Widget<Data> | undefined {
  return widget?.type === type.name ? (widget as Widget<Data>) : undefined;
}

/** The widgets that a node is, and is in, nearest first. */
export const widgetsAround = (scope: GuiScope, node: GuiNode): Widget[] =>
  lineageOf(scope.state, node).flatMap((each) => widgetOf(scope, each) ?? []);

export const themeOf = (widget: Widget): Theme =>
  themeIn(
    widget.world.game.bundle,
    widgetsAround(widget, widget.node).find(({ data }) => data.theme)?.data.theme ?? '',
  );

/** Undefined in an editor's viewport. */
export const interactionOf = ({ world, state }: GuiScope): Interaction | undefined =>
  state.preview ? undefined : interactionIn(world.game);

export const isInside = (widget: Widget, above: Widget): boolean =>
  widget.state === above.state && lineageOf(widget.state, widget.node).includes(above.node);

export const boundsContain = ({ left, bottom, right, top }: Bounds, [x, y]: readonly number[]): boolean =>
  x >= left && x <= right && y >= bottom && y <= top;

/** A point of the screen in a node's own space. One that is seen edge on holds no point. */
export function toLocal({ state, node }: Pick<Widget, 'state' | 'node'>, [x, y]: Vec2): Vec2 {
  const [localX, localY] = fromScreen(placeNode(state, node).matrix, x, y) ?? [Infinity, Infinity];
  return [localX, localY];
}

/** The screen's four edges in a node's own space. */
export function screenIn(widget: Widget): Bounds {
  const [width, height] = widget.state.screen;
  const corners = [0, width].flatMap((x) => [0, height].map((y) => toLocal(widget, [x, y])));
  return boundsAround(corners) as Bounds;
}

/** The list that a node is in a row of, with that row's place from 0. */
export function rowAround(scope: GuiScope, node: GuiNode): { list: GuiNode; row: GuiNode; index: number } | undefined {
  const lineage = lineageOf(scope.state, node);
  const at = lineage.findIndex(({ extras }) => extras?.row);
  return at < 0
    ? undefined
    : { list: lineage[at + 1], row: lineage[at], ...(lineage[at].extras?.row as { index: number }) };
}

/** Posts a message about a widget to its GUI's scripts. */
export function postWidgetMessage(widget: Widget, name: string, more: ScriptTable = {}): void {
  const { world, gui, node } = widget;
  if (!gui) return;
  const to = { world: world.id, entity: gui.entity, component: gui.id };
  const row = rowAround(widget, node);
  const data = { id: hash(node.id), node: node.handle, ...(row && { index: row.index + 1 }), ...more };
  world.post({ to, name, data, sender: to });
}

export function playSound(widget: Widget, name: SoundName): void {
  const { world, gui } = widget;
  const theme = themeOf(widget);
  if (gui && theme[name] !== '') world.game.services.find(PLAY_FILE)?.(world, gui, theme[name], theme.soundGroup);
}
