import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { pictureSizeOf } from '@diorama/engine/document/model/project-file';
import type { Orientation } from '@diorama/engine/features/tilemap/cell';
import { tileOf } from '@diorama/engine/features/tilemap/cell';
import type { Grid } from '@diorama/engine/features/tilemap/grid';
import { gridOf, setsOf, type TileMap, type UsedSet } from '@diorama/engine/features/tilemap/map';
import { tileTester } from '@diorama/engine/features/tilemap/missing-tiles';
import type { CellRange } from '@diorama/engine/features/tilemap/rows';
import { type TileMapData, tileMapType } from '@diorama/engine/features/tilemap/schema';
import { reorientedStamp, type Stamp, stampOf } from '@diorama/engine/features/tilemap/strokes';
import { create } from 'zustand';
import type { Editor } from '../../core/editor';
import type { GizmoSubject } from '../../viewport/gizmo';
import { viewportsOf } from '../../viewport/open-viewports';
import { RegionMoves } from './region-moves';

export type TileTool = 'brush' | 'eraser' | 'line' | 'rectangle' | 'fill' | 'picker' | 'region';

export interface Painting {
  tool: TileTool;
  stamp: Stamp;
  /** Each cell gets one of the stamp's tiles by chance. */
  isRandom: boolean;
  /** What the region tool has selected, on the layer to paint on. */
  region: CellRange | undefined;
  /** While one is chosen, the stamp is one of its tiles, and what is painted is fitted to its neighbours. */
  terrain: string | undefined;
  /** The id of the layer to paint on. A map without it uses its fullest. */
  layer: string | undefined;
  /** The cell under the pointer. */
  hovered: Vec2 | undefined;
  /** Where the picker's drag began. */
  anchor: Vec2 | undefined;
}

export const usePainting = create<Painting>(() => ({
  tool: 'brush',
  stamp: stampOf(1),
  isRandom: false,
  region: undefined,
  terrain: undefined,
  layer: undefined,
  hovered: undefined,
  anchor: undefined,
}));

/** The selected tile map, as the viewport shows it. */
export interface Canvas {
  subject: GizmoSubject<TileMapData>;
  map: TileMap;
  sets: UsedSet[];
  grid: Grid;
  /** -1 when it has no layers. */
  layerIndex: number;
}

export const regionMoves = new RegionMoves();

/** The rows of the layer to paint on. */
export const textsOf = ({ map, layerIndex }: Canvas): readonly string[] => map.data.layers[layerIndex]?.rows ?? [];

export function layerIndexIn({ layers }: Pick<TileMapData, 'layers'>, id: string | undefined): number {
  const index = layers.findIndex((layer) => layer.id === id);
  const sizes = layers.map(({ rows }) => rows.reduce((sum, row) => sum + row.length, 0));
  return index < 0 ? sizes.lastIndexOf(Math.max(...sizes)) : index;
}

export function canvasOf(
  editor: Editor,
  viewport = viewportsOf(editor).get(editor.scene?.path ?? ''),
): Canvas | undefined {
  const subject = viewport?.soleSelected(tileMapType.name) as GizmoSubject<TileMapData> | undefined;
  if (!subject) return undefined;
  const map = subject.component as TileMap;
  const sets = setsOf(subject.preview.game.bundle, map.data);
  return {
    subject,
    map,
    sets,
    grid: gridOf(map.data, sets),
    layerIndex: layerIndexIn(map.data, usePainting.getState().layer),
  };
}

export const paints = (tool: TileTool): boolean => tool !== 'eraser' && tool !== 'picker' && tool !== 'region';

export function chooseTool(editor: Editor, tool: TileTool): void {
  usePainting.setState({ tool });
  editor.store.setState({ tool: 'paint' });
}

/** Choosing what to paint with also takes up a tool that paints. */
export function chooseStamp(editor: Editor, stamp: Stamp, terrain?: string): void {
  const { tool } = usePainting.getState();
  usePainting.setState({ stamp, terrain });
  chooseTool(editor, paints(tool) ? tool : 'brush');
}

export function reorientStamp(editor: Editor, change: keyof Orientation): void {
  const canvas = canvasOf(editor);
  if (canvas) chooseStamp(editor, reorientedStamp(canvas.grid, usePainting.getState().stamp, change));
}

/** The map that the choices were last checked against. */
let lastSeen: { address: string; layers: string[]; texts: readonly string[] } | undefined;

/**
 * Keeps the choices right for the selected map: the layer follows a rename, the region follows an undo, and a
 * stamp of tiles that it lacks is dropped.
 */
export function reconcilePainting(editor: Editor): void {
  const canvas = canvasOf(editor);
  if (!canvas || canvas.sets.length === 0) return;
  const { layer = '', stamp } = usePainting.getState();
  const address = `${editor.scene?.path} ${canvas.subject.item.address}`;
  const layers = canvas.map.data.layers.map(({ id }) => id);
  const isRenamed =
    lastSeen?.address === address && lastSeen.layers.length === layers.length && !layers.includes(layer);
  const renamed = isRenamed ? layers[lastSeen?.layers.indexOf(layer) ?? -1] : undefined;
  if (renamed !== undefined) usePainting.setState({ layer: renamed });
  if (lastSeen?.address !== address && usePainting.getState().region) usePainting.setState({ region: undefined });
  const [{ region }, texts] = [usePainting.getState(), textsOf(canvas)];
  const followed = region && texts !== lastSeen?.texts ? regionMoves.regionFor(texts, region) : region;
  if (followed !== region) usePainting.setState({ region: followed });
  lastSeen = { address, layers, texts };

  const exists = tileTester(canvas.sets, (path) => pictureSizeOf(editor.project.files.get(path)));
  const first = canvas.sets[0].first;
  const isLost = stamp.cells.some(({ cell }) => cell !== 0 && !exists(tileOf(cell)));
  if (isLost && exists(first)) usePainting.setState({ stamp: stampOf(first), terrain: undefined });
}
