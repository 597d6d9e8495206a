import { shownLayout } from '../../assets/text/shown-text';
import type { Vec2 } from '../../base/math/quaternion';
import { liveData } from '../../document/schema/field-values';
import { adjustingOf, extraOf, type GuiNode, type GuiScope, nodeAt, PIVOTS, type ScreenAdjustment } from '../gui/api';
import { itemType, type LayoutData, layoutType } from './schema';
import type { Containers } from './service';
import { type Axis, distribute, neededBy, type SizeRequest } from './tracks';

/** From the lower to the higher coordinate. */
type Range = [from: number, to: number];

/** A node, while its GUI is being arranged. */
interface Item {
  node: GuiNode;
  adjusting: ScreenAdjustment;
  layout: LayoutData | undefined;
  children: Item[];
  /** In its own space, on the axis that is being worked on: where its box would be if its parent had no say. */
  wanted: Range;
  /** In its own space, on each axis: how far what it holds reaches. */
  content: [Range, Range];
}

/** A group about one node, as a template mostly is, hands the room that it gets on to that node. */
const HANDING_ON = liveData(layoutType.fields, { direction: 'grid', columns: 1 }) as LayoutData;

const lengthOf = ([from, to]: Range): number => to - from;

function boxRange({ pivot }: GuiNode, axis: Axis, length: number): Range {
  const from = -PIVOTS[pivot][axis] * length;
  return [from, from + length];
}

/** Along one axis, the length in its parent's space of one unit of an item's size, and of one unit of its position. */
function unitsOf({ node, adjusting: { around, adjustment, factors } }: Item, axis: Axis): Vec2 {
  return [(node.scale[axis] * adjustment[axis]) / around[axis], factors[axis] / around[axis]];
}

function inParent(item: Item, axis: Axis, range: Range): Range {
  const [perUnit, perPosition] = unitsOf(item, axis);
  const [a, b] = range.map((at) => item.node.position[axis] * perPosition + at * perUnit);
  return a < b ? [a, b] : [b, a];
}

const union = (ranges: readonly Range[]): Range =>
  ranges.length === 0 ? [0, 0] : ranges.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);

const isIgnored = ({ node }: Item): boolean => extraOf(node, itemType)?.ignored === true;

/** A group has no box of its own, unless a layout gives it one. */
const hasBox = ({ node, layout }: Item): boolean => node.kind !== 'group' || layout !== undefined;

/** Widths are settled before heights, since the height of wrapped text depends on its width. */
class Arrangement {
  hasChanged = false;
  private readonly scope: GuiScope;
  private readonly containers: Containers | undefined;
  private readonly isPixelArt: boolean;

  constructor(scope: GuiScope, containers: Containers | undefined) {
    this.scope = scope;
    this.containers = containers;
    this.isPixelArt = scope.world.game.bundle.settings.pixelArt;
  }

  run(): void {
    const roots = this.itemsOf(this.scope.state.roots);
    for (const axis of [0, 1] as const) {
      for (const item of roots) {
        this.measure(item, axis);
        this.place(item, axis, lengthOf(item.wanted));
      }
    }
  }

  private itemsOf(handles: readonly number[], parent?: Item): Item[] {
    const { state } = this.scope;
    const isArranged = parent !== undefined && (parent.layout ?? parent.node.extras) !== undefined;
    const takesAll = parent !== undefined && this.headroomOf(parent.node) !== undefined;
    return handles.flatMap((handle): Item[] => {
      const node = nodeAt(state, handle);
      if (!node.enabled && !takesAll) return [];
      const adjusting = adjustingOf(state, node, parent?.adjusting.adjustment);
      const handsOn = isArranged && node.kind === 'group' && node.children.length === 1;
      const layout = extraOf(node, layoutType) ?? (handsOn ? HANDING_ON : undefined);
      const nothing: Range = [0, 0];
      const item: Item = { node, adjusting, layout, children: [], wanted: nothing, content: [nothing, nothing] };
      item.children = this.itemsOf(node.children, item);
      return [item];
    });
  }

  private headroomOf(node: GuiNode): number | undefined {
    return node.extras && this.containers?.headroomOf(node);
  }

  /** The padding at the left and right, or at the top and bottom, and the gap. They keep their shape in a stretched node. */
  private spacingOf({ children: [child], layout }: Item, axis: Axis): [before: number, after: number, gap: number] {
    const { padding = [0, 0, 0, 0], gap = 0 } = layout ?? {};
    const around = child?.adjusting.around ?? [1, 1];
    const factor = Math.min(...around) / around[axis];
    return [padding[axis] * factor, padding[axis + 2] * factor, gap * factor];
  }

  private wishesOf(item: Item, members: readonly Item[], axis: Axis): SizeRequest[] {
    return members.map((child) => ({
      length: lengthOf(child.wanted) * Math.abs(unitsOf(child, axis)[0]),
      grow: item.layout === HANDING_ON ? 1 : (extraOf(child.node, itemType)?.grow ?? 0),
    }));
  }

  private wordsLength(node: GuiNode, axis: Axis): number | undefined {
    if (node.kind !== 'text') return this.containers?.measure(node)?.[axis];
    const { width, height } = shownLayout(this.scope.world.game, node, axis === 0 && node.lineBreak ? 0 : node.size[0]);
    return axis === 0 ? width : height;
  }

  private measure(item: Item, axis: Axis): void {
    const { node, layout, children } = item;
    for (const child of children) this.measure(child, axis);
    const fit = axis === 0 ? 'fitWidth' : 'fitHeight';
    // A script or an edit has set the size if it is no longer the one that was given.
    const { size, sizing } = node;
    if (sizing && sizing.given[axis] !== size[axis]) sizing.own[axis] = sizing.given[axis] = size[axis];
    let length = (sizing?.own ?? size)[axis];
    const headroom = axis === 1 ? this.headroomOf(node) : undefined;
    if (headroom !== undefined) length = headroom + Math.max(0, ...children.map(({ wanted }) => lengthOf(wanted)));
    else if (layout && (layout[fit] || node.kind === 'group')) {
      const [before, after, gap] = this.spacingOf(item, axis);
      const members = children.filter((child) => !isIgnored(child));
      length = before + after + neededBy(layout, axis, this.wishesOf(item, members, axis), gap);
    } else if (extraOf(node, itemType)?.[fit]) length = Math.ceil(this.wordsLength(node, axis) ?? length);
    item.wanted = hasBox(item)
      ? boxRange(node, axis, length)
      : union(children.map((child) => inParent(child, axis, child.wanted)));
  }

  /** Gives it a length, and then arranges what it holds. */
  private place(item: Item, axis: Axis, length: number): void {
    const { node, children } = item;
    if (hasBox(item)) this.resize(node, axis, length);
    const slots = this.slotsOf(item, axis);
    for (const child of children) {
      const slot = slots.get(child);
      if (slot) this.fill(child, axis, slot);
      else this.place(child, axis, lengthOf(child.wanted));
    }
    const [before, after] = this.spacingOf(item, axis);
    const [from, to] = union(children.map((child) => inParent(child, axis, this.reachOf(child, axis))));
    item.content[axis] = axis === 0 ? [from - before, to + after] : [from - after, to + before];
    if (axis === 0 || !node.extras) return;
    const [[left, right], [bottom, top]] = item.content;
    this.containers?.settle(node, { left, right, bottom, top });
  }

  private reachOf(item: Item, axis: Axis): Range {
    const { node, children, content } = item;
    const box = hasBox(item) ? [boxRange(node, axis, node.size[axis])] : [];
    return union(children.length === 0 || node.clip ? box : [...box, content[axis]]);
  }

  private slotsOf(item: Item, axis: Axis): Map<Item, Range> {
    const { node, layout, children } = item;
    const slots = new Map<Item, Range>();
    for (const child of node.extras ? children : []) {
      const slot = this.containers?.slotOf(node, child.node);
      if (slot) slots.set(child, axis === 0 ? [slot.left, slot.right] : [slot.bottom, slot.top]);
    }
    if (!layout) return slots;
    const members = children.filter((child) => !slots.has(child) && !isIgnored(child));
    const [before, after, gap] = this.spacingOf(item, axis);
    const [from, to] = boxRange(node, axis, node.size[axis]);
    const room = Math.max(0, to - from - before - after);
    const spans =
      layout === HANDING_ON
        ? [{ start: 0, length: room }]
        : distribute(layout, axis, this.wishesOf(item, members, axis), room, gap);
    for (const [i, child] of members.entries()) {
      // Pixel art stays sharp only on whole pixels from the edge.
      const [start, end] = [spans[i].start, spans[i].start + spans[i].length].map((at) =>
        this.isPixelArt ? Math.round(before + at) : before + at,
      );
      slots.set(child, axis === 0 ? [from + start, from + end] : [to - end, to - start]);
    }
    return slots;
  }

  private fill(item: Item, axis: Axis, slot: Range): void {
    const { node, wanted } = item;
    const [perUnit, perPosition] = unitsOf(item, axis);
    // One that is scaled to nothing has no size to give.
    const length = hasBox(item) && perUnit !== 0 ? lengthOf(slot) / Math.abs(perUnit) : lengthOf(wanted);
    const [from, to] = hasBox(item) ? boxRange(node, axis, length) : wanted;
    const position = (slot[0] + slot[1] - (from + to) * perUnit) / 2 / perPosition;
    if (node.position[axis] !== position && Number.isFinite(position)) {
      node.position[axis] = position;
      this.hasChanged = true;
    }
    this.place(item, axis, length);
  }

  private resize(node: GuiNode, axis: Axis, length: number): void {
    if (Math.abs(node.size[axis] - length) < 1e-9) return;
    node.sizing ??= { own: [...node.size], given: [...node.size] };
    node.size[axis] = node.sizing.given[axis] = length;
    this.hasChanged = true;
  }
}

export function arrangeNodes(scope: GuiScope, containers?: Containers): boolean {
  const arrangement = new Arrangement(scope, containers);
  arrangement.run();
  return arrangement.hasChanged;
}
