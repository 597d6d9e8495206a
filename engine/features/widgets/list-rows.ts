import type { TextValues } from '../../assets/text/keys';
import type { Bounds } from '../../base/math/affine';
import { hasSuffix, IMAGE_SUFFIXES, rooted } from '../../base/paths';
import { isTagged, numbersOf, type ScriptTable, type ScriptValue, textOf } from '../../scripting/api/values';
import { boxOf, cloneTree, deleteNode, extraOf, fitToPicture, type GuiNode, nodeAt, treeOf } from '../gui/api';
import { behaviourOf } from './behaviours';
import { itemAt, itemCount, keyOf, revisionOf } from './list-items';
import { heightOf, widthOf } from './parts';
import { gutterOf, scrollingOf } from './scrolling';
import { captionType, type DataOfType, type listType } from './types';
import { fitted } from './values';
import { interactionOf, postWidgetMessage, rowAround, themeOf, type Widget, widgetOf } from './widget';

export type List = Widget<DataOfType<typeof listType>>;

/** Stored in the `extras` of a row's top node. */
interface Row {
  index: number;
  /** Of the items, as it was filled. */
  revision: string;
}

/** A list makes no more rows than this at a time, however small they are. */
const MOST_ROWS = 2000;

const rowOf = (node: GuiNode): Row | undefined => node.extras?.row as Row | undefined;

function templateOf({ state, node }: List): GuiNode | undefined {
  return node.children.map((child) => nodeAt(state, child)).find((child) => !rowOf(child));
}

/** A template that is a group has the height of the first box in it. */
function rowHeight(list: List): number {
  const template = templateOf(list);
  const sized = template && treeOf(list.state, template).find(({ kind }) => kind !== 'group');
  return Math.max(1, (sized?.sizing?.own ?? sized?.size)?.[1] ?? 0);
}

/** An editor shows an empty list with a screenful of rows. */
function countOf(list: List): number {
  const { node, state, data } = list;
  const screenful = Math.max(1, Math.floor((node.size[1] - data.gap) / (rowHeight(list) + data.gap))) * data.columns;
  return itemCount(node) || (state.preview ? screenful : 0);
}

export function contentOf(list: List): Bounds {
  const { columns, gap } = list.data;
  const box = boxOf(list.node);
  return { ...box, bottom: box.top - gap - Math.ceil(countOf(list) / columns) * (rowHeight(list) + gap) };
}

export function cellOf(list: List, index: number): Bounds {
  const { columns, gap } = list.data;
  const [box, height, theme] = [boxOf(list.node), rowHeight(list), themeOf(list)];
  const gutter = heightOf(contentOf(list)) > heightOf(box) ? Math.max(0, gutterOf(theme) - gap / 2) : 0;
  const edge = (column: number): number =>
    box.left + theme.snap(gap + ((widthOf(box) - gutter - gap) * column) / columns);
  const top = box.top - gap - Math.floor(index / columns) * (height + gap);
  return { left: edge(index % columns), right: edge((index % columns) + 1) - gap, top, bottom: top - height };
}

export function slotInList(list: List, child: GuiNode): Bounds | undefined {
  const index = rowOf(child)?.index ?? (child === templateOf(list) ? 0 : undefined);
  return index === undefined ? undefined : cellOf(list, index);
}

/** Shows one value of an item on a node of its row. */
function show(list: List, node: GuiNode, value: ScriptValue): void {
  const widget = widgetOf(list, node);
  const own = widget && fitted(widget, behaviourOf(widget), value);
  const [text, color] = [typeof value === 'number' ? String(value) : textOf(value), numbersOf(value)];
  if (widget && own !== undefined) widget.data.value = own;
  else if (typeof value === 'boolean') node.enabled = value;
  else if (color) node.color = [color[0], color[1], color[2] ?? 0, color[3] ?? 1];
  else if (text === undefined) return;
  else if (node.kind === 'text' || widget) Object.assign(node, { text, textKey: '' });
  else if (hasSuffix(text, IMAGE_SUFFIXES)) Object.assign(node, { image: rooted(text), atlas: '' });
  else node.animation = text;
  fitToPicture(list.world.game.bundle, list.state, node);
}

function fillRow(list: List, top: GuiNode, index: number): void {
  const item = itemAt(list.node, index);
  if (item === undefined) return;
  const table: ScriptTable = typeof item === 'object' && !isTagged(item) ? (item as ScriptTable) : { text: item };
  const nodes = treeOf(list.state, top);
  const words = Object.entries(table).filter(([, value]) => typeof value === 'string' || typeof value === 'number');
  for (const node of nodes)
    if (node.textKey) node.textValues = { ...node.textValues, ...(Object.fromEntries(words) as TextValues) };
  for (const node of nodes) if (Object.hasOwn(table, keyOf(node))) show(list, node, table[keyOf(node)]);
  if (table.text === undefined || nodes.some((node) => keyOf(node) === 'text')) return;
  const first =
    nodes.find((node) => (node.kind === 'text' || extraOf(node, captionType)) && !Object.hasOwn(table, keyOf(node))) ??
    nodes.find((node) => widgetOf(list, node));
  if (first) Object.assign(first, { text: textOf(table.text) ?? String(table.text), textKey: '' });
}

/** The rows in view and next to it, so that the focus always has a neighbour to go to, and those about the focus. */
function wantedRows(list: List): Set<number> {
  const { columns, gap } = list.data;
  const [count, pitch, [, offset]] = [countOf(list), rowHeight(list) + gap, scrollingOf(list).offset];
  const focus = list.state.nodes.get(interactionOf(list)?.focus ?? 0);
  const focused = focus && rowAround(list, focus);
  const lines = [[Math.floor(offset / pitch), Math.floor((offset + list.node.size[1]) / pitch)]];
  if (focused?.list === list.node)
    lines.push([0, 0].map(() => Math.floor(Math.min(focused.index, count - 1) / columns)));
  const wanted = new Set<number>();
  for (const [first, last] of lines) {
    const start = Math.max(0, first - 1) * columns;
    for (let i = start; i < Math.min(count, (last + 2) * columns, start + MOST_ROWS); i++) wanted.add(i);
  }
  return wanted;
}

/** Makes, fills and drops rows, and says whether it has. */
export function syncRows(list: List, nextHandle: () => number): boolean {
  const { world, state, node } = list;
  const template = templateOf(list);
  if (!template) return false;
  const [wanted, revision] = [wantedRows(list), revisionOf(node)];
  let hasChanged = false;
  // In an editor the template is the first row, so that it can be picked and resized.
  if (state.preview) {
    wanted.delete(0);
  } else template.enabled = false;
  for (const child of node.children.map((handle) => nodeAt(state, handle))) {
    const row = rowOf(child);
    if (!row) continue;
    const isKept = row.revision === revision && wanted.delete(row.index);
    if (isKept) continue;
    hasChanged = true;
    // Made afresh, so that nothing of another item stays. The handles are kept, and with them the focus.
    const handles = treeOf(state, child).map(({ handle }) => handle);
    deleteNode(world, state, child);
    if (wanted.delete(row.index))
      makeRow(list, template, { index: row.index, revision }, () => handles.shift() ?? nextHandle());
  }
  for (const index of wanted) makeRow(list, template, { index, revision }, nextHandle);
  if (!hasChanged && wanted.size === 0) return false;
  node.children.sort((a, b) => (rowOf(nodeAt(state, a))?.index ?? -1) - (rowOf(nodeAt(state, b))?.index ?? -1));
  return true;
}

function makeRow(list: List, template: GuiNode, row: Row, nextHandle: () => number): void {
  const copies = cloneTree(list.state, template, nextHandle);
  for (const [{ id }, copy] of copies) {
    copy.id = id;
    const widget = widgetOf(list, copy);
    // Or every row that comes into view would take the focus.
    if (widget?.data.focused && (row.index > 0 || interactionOf(list)?.focus !== undefined))
      widget.data.focused = false;
  }
  const top = copies.get(template) as GuiNode;
  Object.assign(top, { enabled: true, extras: { ...top.extras, row } });
  fillRow(list, top, row.index);
  postWidgetMessage(list, 'row_shown', { index: row.index + 1, row: top.handle });
}

/** In an editor, once the other rows have been copied from it. */
export function fillTemplate(list: List): void {
  const template = templateOf(list);
  if (template && list.state.preview) fillRow(list, template, 0);
}

/** Has the rows made again, as after an edit of the template. */
export function outdateRows({ state, node }: List): void {
  for (const child of node.children) Object.assign(rowOf(nodeAt(state, child)) ?? {}, { revision: 'outdated' });
}
