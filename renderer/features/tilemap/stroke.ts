import { invert } from '@diorama/engine/base/math/affine';
import { boundsAround } from '@diorama/engine/base/math/bounds';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { minus } from '@diorama/engine/base/math/vec2';
import type { Gesture } from '@diorama/engine/document/project';
import { tileOf } from '@diorama/engine/features/tilemap/cell';
import { cellUnder, rangeUnder } from '@diorama/engine/features/tilemap/grid';
import { dataOfCell, rangeOfMap } from '@diorama/engine/features/tilemap/map';
import {
  type CellRange,
  cellAt,
  MAX_COORDINATE,
  type PlacedCell,
  readRows,
  withCells,
} from '@diorama/engine/features/tilemap/rows';
import {
  areaOf,
  cellsAlong,
  cellsIn,
  floodFrom,
  MAX_STROKE_CELLS,
  patterned,
  rangeBetween,
  stampedAt,
  stampFrom,
  stampOf,
} from '@diorama/engine/features/tilemap/strokes';
import { autotiled } from '@diorama/engine/features/tilemap/terrain';
import { weightedChooser } from '@diorama/engine/features/tilemap/weights';
import { targetOf } from '../../core/selection';
import type { PointerDrag } from '../../ui/pointer-drag';
import { toast } from '../../ui/toast';
import { toWorld } from '../../viewport/handles';
import { cornersOf } from '../../viewport/overlay';
import type { Viewpoint } from '../../viewport/viewpoint';
import type { Viewport } from '../../viewport/viewport';
import { type Canvas, chooseStamp, type TileTool, usePainting } from './painting';

const LABELS: Record<Exclude<TileTool, 'picker' | 'region'>, string> = {
  brush: 'Paint tiles',
  eraser: 'Erase tiles',
  line: 'Paint a line of tiles',
  rectangle: 'Paint a rectangle of tiles',
  fill: 'Fill with tiles',
};
/** Leaves room for a stamp and for the neighbours of a terrain. */
const REACH = MAX_COORDINATE - 512;

function toLayer({ subject, map, layerIndex }: Canvas, worldPoint: Vec2): Vec2 {
  const inverse = invert(subject.matrix);
  return minus(inverse ? toWorld(inverse, worldPoint) : [0, 0], map.data.layers[layerIndex]?.offset ?? [0, 0]);
}

export const cellAtPoint = (canvas: Canvas, worldPoint: Vec2): Vec2 =>
  cellUnder(canvas.grid, toLayer(canvas, worldPoint)).map((value) => clamp(value, -REACH, REACH)) as Vec2;

export function cellsInView(canvas: Canvas, viewpoint: Viewpoint): CellRange {
  const corners = cornersOf(viewpoint.visible).map((corner) => toLayer(canvas, corner));
  return rangeUnder(canvas.grid, boundsAround(corners) ?? viewpoint.visible);
}

/** A fill stays within the map; one that starts outside it covers what is in view. */
function fillLimits(canvas: Canvas, viewpoint: Viewpoint, [x, y]: Vec2): CellRange {
  const range = rangeOfMap(canvas.map);
  const isInside = range && x >= range.minX && x <= range.maxX && y >= range.minY && y <= range.maxY;
  return isInside ? range : cellsInView(canvas, viewpoint);
}

function pickDrag(viewport: Viewport, canvas: Canvas, from: Vec2): PointerDrag {
  const { editor } = viewport;
  const { layers } = canvas.map.data;
  let to = from;
  usePainting.setState({ anchor: from });
  const cancel = (): void => usePainting.setState({ anchor: undefined });
  return {
    move(pointer) {
      to = cellAtPoint(canvas, viewport.worldPoint(pointer));
      usePainting.setState({ hovered: to });
    },
    cancel,
    end() {
      cancel();
      const range = rangeBetween(from, to);
      if (areaOf(range) > MAX_STROKE_CELLS) return;
      // Where the chosen layer has nothing, the topmost one that has something is meant.
      for (const layer of [layers[canvas.layerIndex], ...layers.filter(({ visible }) => visible).reverse()]) {
        const stamp = stampFrom(readRows(layer.rows), range);
        if (stamp.cells.length === 0) continue;
        usePainting.setState({ layer: layer.id });
        chooseStamp(editor, stamp);
        return;
      }
    },
  };
}

/** Each move is worked out from the layer as it was at the press, and the whole stroke is one undo step. */
function paintDrag(viewport: Viewport, canvas: Canvas, from: Vec2, tool: keyof typeof LABELS): PointerDrag {
  const { grid, sets, subject, layerIndex } = canvas;
  usePainting.setState({ layer: canvas.map.data.layers[layerIndex].id });
  const painting = usePainting.getState();
  const isRandom = painting.isRandom && tool !== 'eraser';
  const stamp = tool === 'eraser' || isRandom ? stampOf(0) : painting.stamp;
  const randomCell = weightedChooser(
    sets,
    painting.stamp.cells.map(({ cell }) => cell),
    Date.now() | 0,
  );
  const texts = canvas.map.data.layers[layerIndex].rows;
  const rows = readRows(texts);
  const gesture: Gesture = viewport.editor.begin(LABELS[tool], subject.preview.scene.path);
  const [origin] = stampedAt({ ...stamp, cells: [{ x: 0, y: 0, cell: 0 }] }, from);
  const pattern = (area: Vec2[]): PlacedCell[] =>
    isRandom ? area.map(([x, y]) => ({ x, y, cell: randomCell(x, y) })) : patterned(stamp, [origin.x, origin.y], area);
  const footprint = (cell: Vec2): Vec2[] => {
    const [{ x, y }] = stampedAt({ ...stamp, cells: [{ x: 0, y: 0, cell: 0 }] }, cell);
    return cellsIn({ minX: x, minY: y, maxX: x + stamp.width - 1, maxY: y + stamp.height - 1 });
  };
  const brushed: PlacedCell[] = [];
  let last: Vec2 | undefined;

  const cellsTo = (to: Vec2): PlacedCell[] | undefined => {
    if (tool === 'line') return pattern(cellsAlong(grid, from, to).flatMap(footprint));
    if (tool === 'brush' || tool === 'eraser') {
      for (const placed of pattern(cellsAlong(grid, last ?? from, to).flatMap(footprint))) brushed.push(placed);
      return brushed;
    }
    const range = tool === 'fill' ? fillLimits(canvas, viewport.viewpoint, from) : rangeBetween(from, to);
    if (areaOf(range) > MAX_STROKE_CELLS) return undefined;
    if (tool === 'rectangle') return pattern(cellsIn(range));
    const kindOf = (cell: number): string | number => dataOfCell(sets, cell)?.terrain || tileOf(cell);
    const kind = kindOf(cellAt(rows, ...from));
    return pattern(floodFrom(grid, rows, from, range, (cell) => kindOf(cell) === kind));
  };
  const paintTo = (to: Vec2): void => {
    if (last && (tool === 'fill' || String(to) === String(last))) return;
    const cells = cellsTo(to);
    last = to;
    usePainting.setState({ hovered: to });
    if (!cells) {
      toast('warning', `One stroke covers at most ${MAX_STROKE_CELLS.toLocaleString('en')} cells. Zoom in first.`);
      return;
    }
    const changes = painting.terrain !== undefined || tool === 'eraser' ? autotiled(grid, sets, rows, cells) : cells;
    const value = withCells(texts, changes);
    const outcome = gesture.update([
      { op: 'set', ...targetOf(subject.item), field: `layers[${layerIndex}].rows`, value },
    ]);
    if (!outcome.ok) toast('error', outcome.problem.message);
  };
  paintTo(from);
  return {
    move: (pointer) => paintTo(cellAtPoint(canvas, viewport.worldPoint(pointer))),
    end: gesture.commit,
    cancel: gesture.cancel,
  };
}

export function obstacleTo({ map, sets, layerIndex, subject }: Canvas, viewport: Viewport): string | undefined {
  const layer = map.data.layers[layerIndex];
  if (viewport.stage.isFrozen(subject.item.object.address)) return 'This object is locked. Unlock it to paint on it.';
  if (sets.length === 0) return 'This map has no tile set to paint with. Add one in Properties.';
  if (!layer) return 'This map has no layer to paint on. Add one in Properties.';
  return layer.visible ? undefined : `The layer "${layer.id}" is hidden. Show it to paint on it.`;
}

/** Alt picks, whatever the tool. */
export function strokeDrag(
  viewport: Viewport,
  canvas: Canvas,
  event: PointerEvent,
  tool: Exclude<TileTool, 'region'>,
): PointerDrag {
  const from = cellAtPoint(canvas, viewport.worldPoint(event));
  return tool === 'picker' || event.altKey ? pickDrag(viewport, canvas, from) : paintDrag(viewport, canvas, from, tool);
}
