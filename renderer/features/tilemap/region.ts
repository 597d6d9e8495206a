import { isJsonObject, jsonEqual } from '@diorama/engine/base/json';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { minus } from '@diorama/engine/base/math/vec2';
import { fileNameOf } from '@diorama/engine/base/paths';
import type { Command } from '@diorama/engine/document/commands/command';
import { type CellRange, rangeOf, readRows, rowsFault, withCells } from '@diorama/engine/features/tilemap/rows';
import { areaOf, MAX_STROKE_CELLS, rangeBetween, stampFrom } from '@diorama/engine/features/tilemap/strokes';
import { autotiled } from '@diorama/engine/features/tilemap/terrain';
import { pasteText } from '../../core/editing/clipboard';
import { parseClipboard, writeClipboard } from '../../core/editing/system-clipboard';
import type { Edits } from '../../core/focus';
import { targetOf } from '../../core/selection';
import type { PointerDrag } from '../../ui/pointer-drag';
import { toast } from '../../ui/toast';
import type { Viewport } from '../../viewport/viewport';
import { type Canvas, chooseStamp, chooseTool, regionMoves, textsOf, usePainting } from './painting';
import { emptied, shifted, tilesIn } from './region-moves';
import { cellAtPoint, obstacleTo } from './stroke';

const setRows = ({ subject, layerIndex }: Canvas, value: string[]): Command[] => [
  { op: 'set', ...targetOf(subject.item), field: `layers[${layerIndex}].rows`, value },
];

/** Moving tiles can change which layer is the fullest. */
const keepLayer = ({ map, layerIndex }: Canvas): void =>
  usePainting.setState({ layer: map.data.layers[layerIndex].id });

/** Moves the selected region's tiles by some cells. With none selected it does nothing. */
export function nudgeRegion(viewport: Viewport, canvas: Canvas, cells: Vec2): void {
  const { region, tool } = usePainting.getState();
  if (!region || tool !== 'region') return;
  const obstacle = obstacleTo(canvas, viewport);
  if (obstacle) return void toast('warning', obstacle);
  keepLayer(canvas);
  const moved = regionMoves.move(textsOf(canvas), region, cells);
  if (viewport.editor.edit('Move tiles', setRows(canvas, moved.texts), canvas.subject.preview.scene.path).ok)
    usePainting.setState({ region: moved.region });
}

/** A drag from inside the region moves its tiles, or with Alt a copy of them. Any other selects. */
export function regionDrag(viewport: Viewport, canvas: Canvas, event: PointerEvent): PointerDrag {
  const { region } = usePainting.getState();
  const from = cellAtPoint(canvas, viewport.worldPoint(event));
  const show = (shown: CellRange | undefined): void => usePainting.setState({ region: shown, hovered: undefined });
  keepLayer(canvas);
  if (!region || from[0] < region.minX || from[0] > region.maxX || from[1] < region.minY || from[1] > region.maxY) {
    regionMoves.forget();
    show(rangeBetween(from, from));
    return {
      move: (pointer) => show(rangeBetween(from, cellAtPoint(canvas, viewport.worldPoint(pointer)))),
      cancel: () => show(region),
    };
  }
  const texts = textsOf(canvas);
  const gesture = viewport.editor.begin(event.altKey ? 'Copy tiles' : 'Move tiles', canvas.subject.preview.scene.path);
  let last: Vec2 = [0, 0];
  return {
    move(pointer) {
      const [x, y] = minus(cellAtPoint(canvas, viewport.worldPoint(pointer)), from);
      if (x === last[0] && y === last[1]) return;
      last = [x, y];
      const moved = regionMoves.move(texts, region, last, event.altKey);
      gesture.update(setRows(canvas, moved.texts));
      show(moved.region);
    },
    end: gesture.commit,
    cancel() {
      gesture.cancel();
      show(region);
    },
  };
}

/** Tiles go by their numbers, which mean the same only in a map with the same tile sets. */
const numberingOf = ({ sets }: Canvas): [string, number][] => sets.map(({ path, first }) => [path, first]);

/** The pasted tiles become the brush's stamp, to be put down with a click. */
function paste({ editor }: Viewport, canvas: Canvas, text: string): void {
  const { tiles } = parseClipboard(text);
  if (!isJsonObject(tiles)) return void pasteText(editor, text);
  const rows = rowsFault(tiles.rows ?? null) === undefined ? readRows(tiles.rows as string[]) : undefined;
  const range = rows && rangeOf([rows]);
  if (!rows || !range) return void toast('info', 'The clipboard holds no tiles.');
  if (areaOf(range) > MAX_STROKE_CELLS) return void toast('warning', 'These are too many tiles to paste at once.');
  const missing = (Array.isArray(tiles.sets) ? tiles.sets : []).find(
    (set) => !numberingOf(canvas).some((own) => jsonEqual(own, set)),
  );
  if (Array.isArray(missing))
    return void toast(
      'warning',
      `These tiles need the tile set ${fileNameOf(String(missing[0]))}, with ${missing[1]} as its first number. Add it to this map.`,
    );
  usePainting.setState({ isRandom: false, tool: 'brush' });
  chooseStamp(editor, stampFrom(rows, range));
}

/** What the editing keys do while tiles are being painted. None of them then acts on the map's object. */
export function regionEdits(viewport: Viewport, canvas: Canvas): Edits {
  const { editor } = viewport;
  const { region, tool } = usePainting.getState();
  const texts = textsOf(canvas);
  const selectAll = (): void => {
    chooseTool(editor, 'region');
    regionMoves.forget();
    usePainting.setState({ region: rangeOf([readRows(texts)]) });
  };
  const always: Edits = { selectAll, paste: (text) => paste(viewport, canvas, text) };
  if (!region || tool !== 'region') return { ...always, deselect: () => editor.store.setState({ tool: 'move' }) };
  const copy = (): void => {
    const rows = withCells([], shifted(tilesIn(texts, region), [-region.minX, -region.minY]));
    writeClipboard({ tiles: { sets: numberingOf(canvas), rows } });
  };
  const erase = (): void => {
    const changes = autotiled(canvas.grid, canvas.sets, readRows(texts), emptied(tilesIn(texts, region)));
    editor.edit('Erase tiles', setRows(canvas, withCells(texts, changes)), canvas.subject.preview.scene.path);
  };
  const cut = (): void => {
    copy();
    erase();
  };
  return {
    ...always,
    copy,
    deselect: () => usePainting.setState({ region: undefined }),
    ...(obstacleTo(canvas, viewport) === undefined && { cut, delete: erase }),
  };
}
