import { transformAll } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { plus } from '@diorama/engine/base/math/vec2';
import { BODY_COLORS, collisionObjectType } from '@diorama/engine/features/physics/schema';
import { collisionOutlines } from '@diorama/engine/features/tilemap/collision';
import { centreOf, cornerOf, outlineOf } from '@diorama/engine/features/tilemap/grid';
import { gridOf, setsOf, type TileMap } from '@diorama/engine/features/tilemap/map';
import type { CellRange } from '@diorama/engine/features/tilemap/rows';
import { type TileMapData, tileMapType } from '@diorama/engine/features/tilemap/schema';
import { areaOf, cellsIn, rangeBetween, stampedAt, stampOf } from '@diorama/engine/features/tilemap/strokes';
import { usePreferences } from '../../host/preferences';
import { trackPress } from '../../ui/pointer-drag';
import { toast } from '../../ui/toast';
import type { Gizmo, PaintTool } from '../../viewport/gizmo';
import { scaleOf } from '../../viewport/handles';
import { cornersOf, GIZMO_COLORS, type Overlay, type Style } from '../../viewport/overlay';
import type { Viewport } from '../../viewport/viewport';
import { paintOneWay } from '../physics/api';
import { type Canvas, canvasOf, paints, usePainting } from './painting';
import { nudgeRegion, regionDrag, regionEdits } from './region';
import { cellAtPoint, cellsInView, obstacleTo, strokeDrag } from './stroke';
import { paintCell } from './tile-pictures';

/** More cells than this are too small on the screen to outline. */
const MAX_OUTLINED_CELLS = 12_000;
const MAP_ICON = 'M3 3h18v18H3zM3 9h18M3 15h18M9 3v18M15 3v18';

const offsetOf = ({ map, layerIndex }: Canvas): Vec2 => map.data.layers[layerIndex]?.offset ?? [0, 0];

function outlineCells(overlay: Overlay, canvas: Canvas, cells: Vec2[], style: Style): void {
  const path = new Path2D();
  for (const cell of cells) {
    const corners = outlineOf(canvas.grid, ...cell).map((point) => plus(point, offsetOf(canvas)));
    const points = transformAll(canvas.subject.matrix, corners).map((point) => overlay.viewpoint.toScreen(point));
    path.moveTo(...points[points.length - 1]);
    for (const point of points) path.lineTo(...point);
  }
  overlay.paint(path, style);
}

/** By its four corners, so that a region of any size costs the same. */
function paintRegion(overlay: Overlay, canvas: Canvas, { minX, minY, maxX, maxY }: CellRange): void {
  const cells = cornersOf({ left: minX, bottom: minY, right: maxX, top: maxY });
  // The cells one further out diagonally tell which way is out, on any grid.
  const beyond = cornersOf({ left: minX - 1, bottom: minY - 1, right: maxX + 1, top: maxY + 1 });
  const corners = cells.map((cell, i) => {
    const middle = plus(centreOf(canvas.grid, ...cell), centreOf(canvas.grid, ...beyond[i]));
    return plus(offsetOf(canvas), middle, 0.5);
  });
  const { turn } = GIZMO_COLORS;
  overlay.polygon(transformAll(canvas.subject.matrix, corners), { stroke: turn, fill: `${turn}33`, dash: [5, 3] });
}

function paintGhost(overlay: Overlay, viewport: Viewport, canvas: Canvas, at: Vec2): void {
  const { context, viewpoint } = overlay;
  const { tool, stamp, isRandom } = usePainting.getState();
  const { textures } = viewport.renderer;
  const placed = stampedAt(!paints(tool) ? stampOf(0) : isRandom ? stampOf(stamp.cells[0].cell) : stamp, at).slice(
    0,
    MAX_OUTLINED_CELLS,
  );
  const sourceOf = (path: string): ImageBitmap => textures.pixelsOf(textures.image(path)) as ImageBitmap;
  const m = canvas.subject.matrix;
  context.save();
  context.globalAlpha = 0.7;
  context.imageSmoothingEnabled = false;
  context.translate(...viewpoint.toScreen([0, 0]));
  context.scale(viewpoint.zoom, -viewpoint.zoom);
  context.transform(m[0], m[1], m[3], m[4], m[9], m[10]);
  for (const { x, y, cell } of placed) {
    context.save();
    context.translate(...plus(cornerOf(canvas.grid, x, y), offsetOf(canvas)));
    paintCell(context, { ...canvas, sourceOf }, cell);
    context.restore();
  }
  context.restore();
  const stroke = tool === 'eraser' ? GIZMO_COLORS.x : GIZMO_COLORS.active;
  outlineCells(
    overlay,
    canvas,
    placed.map(({ x, y }) => [x, y]),
    { stroke },
  );
}

export function tilePaintTool(viewport: Viewport): PaintTool | undefined {
  const canvas = canvasOf(viewport.editor, viewport);
  if (!canvas) return undefined;
  return {
    edits: () => regionEdits(viewport, canvas),
    nudge: (steps) => nudgeRegion(viewport, canvas, steps),
    press(event) {
      const { tool } = usePainting.getState();
      const obstacle = obstacleTo(canvas, viewport);
      if (obstacle) return void toast('warning', obstacle);
      const drag = tool === 'region' ? regionDrag(viewport, canvas, event) : strokeDrag(viewport, canvas, event, tool);
      trackPress(event, () => drag, undefined, true);
    },
    hover(point) {
      const hovered = point && cellAtPoint(canvas, point);
      if (String(hovered) !== String(usePainting.getState().hovered)) usePainting.setState({ hovered });
    },
    paint(overlay) {
      const { hovered, anchor, region, tool } = usePainting.getState();
      const inView = cellsInView(canvas, overlay.viewpoint);
      if (usePreferences.getState().showGrid && areaOf(inView) <= MAX_OUTLINED_CELLS)
        outlineCells(overlay, canvas, cellsIn(inView), { stroke: '#8888882e', width: 1 });
      if (region && tool === 'region') paintRegion(overlay, canvas, region);
      if (!hovered) return;
      const picked = anchor && rangeBetween(anchor, hovered);
      if (!picked) paintGhost(overlay, viewport, canvas, hovered);
      else if (areaOf(picked) <= MAX_OUTLINED_CELLS)
        outlineCells(overlay, canvas, cellsIn(picked), { fill: `${GIZMO_COLORS.turn}55` });
      // Counted from 1, as scripts count them.
      overlay.screenText([8, overlay.viewpoint.size[1] - 8], `Cell ${hovered[0] + 1}, ${hovered[1] + 1}`);
    },
  };
}

/** While its object is selected, a map shows the merged outlines that its collision objects get. */
export const tileMapGizmo: Gizmo<TileMapData> = {
  type: tileMapType.name,
  marker: { icon: MAP_ICON, color: GIZMO_COLORS.free },
  paint(overlay, subject) {
    const { preview, component, isSelected, matrix } = subject;
    if (!isSelected || scaleOf(matrix) === 0) return;
    const map = component as TileMap;
    const { bundle } = preview.game;
    const sets = setsOf(bundle, map.data);
    const inView = cellsInView({ subject, map, sets, grid: gridOf(map.data, sets), layerIndex: -1 }, overlay.viewpoint);
    if (areaOf(inView) > MAX_OUTLINED_CELLS) return;
    const objectMatrix = preview.world.transforms.worldMatrix(map.entity);
    for (const { entity, data } of preview.world.components.all(collisionObjectType)) {
      for (const { type, tileGroup } of entity === map.entity ? data.shapes : []) {
        const stroke = `${BODY_COLORS[data.bodyType]}c0`;
        for (const areTilesOneWay of type === 'tiles' ? [false, true] : []) {
          const isOneWay = (areTilesOneWay || data.oneWay) && data.bodyType !== 'trigger';
          for (const outline of collisionOutlines(bundle, map, tileGroup, inView, areTilesOneWay)) {
            const points = transformAll(objectMatrix, outline);
            overlay.polygon(points, { stroke, width: 1, dash: isOneWay ? [2, 3] : [] });
            if (isOneWay) paintOneWay(overlay, preview.game, points, stroke);
          }
        }
      }
    }
  },
};
