import type { Bounds } from '../../base/math/affine';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import type { Part } from '../gui/api';
import { heightOf, inset, shape, widthOf, words } from './parts';
import { type Direction, INTERACTION, type Popup } from './state';
import type { Theme } from './theme';
import { boundsContain, type PopupContent, playSound, screenIn, themeOf, type Widget } from './widget';

const MOST_ROWS = 8;

/** An open popup, measured in its widget's own space. */
export class PopupGrid {
  readonly box: Bounds;
  readonly cellHeight: number;
  private readonly widget: Widget;
  private readonly popup: Popup;
  private readonly content: PopupContent;
  private readonly theme: Theme;
  private readonly margin: number;
  private readonly rowCount: number;
  private readonly rowsInView: number;

  constructor(widget: Widget, popup: Popup, content: PopupContent) {
    const { anchor, columns, cells } = content;
    const theme = themeOf(widget);
    const screen = screenIn(widget);
    const margin = 2 * theme.line;
    this.widget = widget;
    this.popup = popup;
    this.content = content;
    this.theme = theme;
    this.margin = margin;
    this.cellHeight = theme.snap(theme.rowHeight * 0.78);
    this.rowCount = Math.ceil(cells.length / columns);
    const wanted = Math.min(this.rowCount, MOST_ROWS);
    const [below, above] = [anchor.bottom - screen.bottom, screen.top - anchor.top].map((room) =>
      Math.floor((room - 3 * margin) / this.cellHeight),
    );
    const isBelow = below >= wanted || below >= above;
    this.rowsInView = clamp(isBelow ? below : above, 1, wanted);
    const [width, height] = [
      Math.max(widthOf(anchor), columns * this.cellHeight + 2 * margin),
      this.rowsInView * this.cellHeight + 2 * margin,
    ];
    const left = Math.max(screen.left, Math.min(anchor.right, screen.right) - width);
    const bottom = isBelow ? anchor.bottom - margin - height : anchor.top + margin;
    this.box = { left, right: left + width, bottom, top: bottom + height };
  }

  /** Undefined for a point that is on none. */
  cellAt(point: Vec2): number | undefined {
    return this.cellsInView().find((cell) => boundsContain(this.boxOfCell(cell), point));
  }

  scrollBy(rows: number): void {
    this.popup.firstRow = clamp(this.firstRow + rows, 0, this.rowCount - this.rowsInView);
  }

  highlight(cell: number): void {
    const { popup, content } = this;
    popup.highlighted = clamp(cell, 0, content.cells.length - 1);
    const row = Math.floor(popup.highlighted / content.columns);
    popup.firstRow = clamp(this.firstRow, Math.max(0, row - this.rowsInView + 1), row);
  }

  steer(direction: Direction, rows = 1): void {
    const { columns } = this.content;
    const { highlighted } = this.popup;
    const across = columns > 1 ? 1 : 0;
    this.highlight(
      highlighted + { up: -columns * rows, down: columns * rows, left: -across, right: across }[direction],
    );
    if (this.popup.highlighted !== highlighted) playSound(this.widget, 'focusSound');
  }

  pick(cell = this.popup.highlighted): void {
    if (cell >= this.content.cells.length || !this.content.pick(cell))
      this.widget.world.game.resource(INTERACTION).popup = undefined;
  }

  parts(): Part[] {
    const { widget, theme, content, box, rowCount, rowsInView } = this;
    const cells = this.cellsInView().flatMap((cell) => {
      const bounds = this.boxOfCell(cell);
      const style = theme.styleOf('option', cell === this.popup.highlighted ? 'focused' : 'normal');
      const color = cell === content.chosen ? theme.accentColor : style.textColor;
      const [room, pivot] =
        content.columns > 1
          ? [bounds, 'center' as const]
          : [inset(bounds, theme.padding - this.margin, 0), 'left' as const];
      return [...shape(bounds, style), words(widget, theme, content.cells[cell], room, color, pivot)];
    });
    const track = inset(box, this.margin, theme.radius);
    const [top, bottom] = [this.firstRow, this.firstRow + rowsInView].map(
      (row) => track.top - theme.snap((heightOf(track) * row) / rowCount),
    );
    const bar = { ...track, top, bottom, left: track.right - 2 * theme.line };
    return [
      ...shape(box, theme.styleOf('field', 'normal')),
      ...cells,
      ...(rowCount > rowsInView ? shape(bar, theme.styleOf('scrollbar', 'normal')) : []),
    ];
  }

  /** The cells may have become fewer since it was set. */
  private get firstRow(): number {
    return clamp(this.popup.firstRow, 0, Math.max(0, this.rowCount - this.rowsInView));
  }

  private cellsInView(): number[] {
    const { cells, columns } = this.content;
    const first = this.firstRow * columns;
    return Array.from({ length: Math.min(cells.length - first, this.rowsInView * columns) }, (_, i) => first + i);
  }

  private boxOfCell(cell: number): Bounds {
    const { columns } = this.content;
    const room = inset(this.box, this.margin);
    const [left, right] = [0, 1].map(
      (more) => room.left + this.theme.snap((widthOf(room) * ((cell % columns) + more)) / columns),
    );
    const top = room.top - (Math.floor(cell / columns) - this.firstRow) * this.cellHeight;
    return { left, right, top, bottom: top - this.cellHeight };
  }
}

export function openPopup(widget: Widget, contentOf: (popup: Popup) => PopupContent): void {
  const popup = { node: widget.node.handle, highlighted: 0, firstRow: 0 };
  const content = contentOf(popup);
  if (content.cells.length === 0) return;
  new PopupGrid(widget, popup, content).highlight(content.chosen ?? 0);
  widget.world.game.resource(INTERACTION).popup = popup;
  playSound(widget, 'pressSound');
}
