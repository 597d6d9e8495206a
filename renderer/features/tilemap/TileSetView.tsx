import './tilemap.css';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { soundValues } from '@diorama/engine/document/checks/validation';
import { STEPS } from '@diorama/engine/features/tilemap/grid';
import { maskOf } from '@diorama/engine/features/tilemap/terrain';
import {
  pointsOf,
  readTileSet,
  type TileData,
  type TilePicture,
  type TileSet,
  tileFields,
} from '@diorama/engine/features/tilemap/tile-set';
import { type ReactNode, useRef, useState } from 'react';
import { useEditor, useFileChanges } from '../../core/context';
import type { Edits } from '../../core/focus';
import { inspectFile } from '../../core/navigation';
import { useImages } from '../../core/pictures';
import { usePanelScope } from '../../core/use-scope';
import { FieldRows } from '../../fields/FieldRows';
import { ProblemNotes } from '../../fields/ProblemNotes';
import { Button, EmptyState, IconButton } from '../../ui/controls';
import type { PointerState } from '../../ui/pointer-drag';
import { ShapeEditor } from './ShapeEditor';
import { type BoardDrag, markChosen, type Spot, TileBoard } from './TileBoard';
import { bindTile, changeTiles, storedTiles, tileEdits } from './tile-edits';
import { boardOf, imagesOf } from './tile-pictures';
import {
  animationStroke,
  oneWayStroke,
  type Stroke,
  solidStroke,
  terrainBlockStroke,
  terrainStroke,
} from './tile-strokes';

const MODES = {
  Select: { icon: 'mouse-pointer-2', hint: 'Click a tile to edit it. Drag across several to make them its animation.' },
  Solid: { icon: 'shapes', hint: 'Click or drag over tiles to make them solid, and again to clear them.' },
  'One-way': {
    icon: 'arrow-down-to-line',
    hint: 'Click or drag over tiles to have them block only from above, and again to undo that.',
  },
  Terrain: {
    icon: 'mountain',
    hint: 'Alt+drag marks a whole patch, such as 3 by 3. Or paint the sides and corners where the terrain joins. Shift erases.',
  },
};
type Mode = keyof typeof MODES;

const { tile: _number, ...EDITED_FIELDS } = tileFields;

/** Points down: the way that a one-way tile stops. */
function paintArrow(context: CanvasRenderingContext2D, [width, height]: Vec2): void {
  const arrow = new Path2D('M0 -6V5M-5 0L0 5L5 0');
  context.save();
  context.translate(width / 2, height / 2);
  context.lineCap = 'round';
  context.lineJoin = 'round';
  for (const [strokeStyle, lineWidth] of [
    ['#0b0c12', 5],
    ['#5ad1e6', 2],
  ]) {
    Object.assign(context, { strokeStyle, lineWidth });
    context.stroke(arrow);
  }
  context.restore();
}

function paintCollision(
  context: CanvasRenderingContext2D,
  { solid, shapes, oneWay }: TileData,
  { rect }: TilePicture,
  size: Vec2,
): void {
  const scale = Math.min(size[0] / rect[2], size[1] / rect[3]);
  const path = new Path2D();
  if (solid) path.rect(1, 1, size[0] - 2, size[1] - 2);
  for (const points of solid ? [] : shapes.map(pointsOf)) {
    for (const [i, [x, y]] of [...points, points[0]].entries())
      path[i ? 'lineTo' : 'moveTo'](x * scale, size[1] - y * scale);
  }
  context.save();
  context.fillStyle = oneWay ? '#5ad1e622' : '#5ad1e655';
  context.strokeStyle = '#5ad1e6';
  context.setLineDash(oneWay ? [2, 3] : []);
  context.fill(path);
  context.stroke(path);
  context.restore();
  if (oneWay) paintArrow(context, size);
}

function paintJoins(
  context: CanvasRenderingContext2D,
  { joins }: TileData,
  isCurrent: boolean,
  [width, height]: Vec2,
): void {
  context.fillStyle = isCurrent ? '#ff9a3cb0' : '#9aa0b280';
  for (const [dx, dy] of [[0, 0], ...STEPS.filter((_, i) => maskOf(joins) & (1 << i))])
    context.fillRect(((dx + 1) * width) / 3 + 1, ((1 - dy) * height) / 3 + 1, width / 3 - 2, height / 3 - 2);
}

export function TileSetView({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  useFileChanges();
  // While a value is being typed and is not yet sound, the last sound set stays in view.
  const lastSound = useRef<TileSet>(undefined);
  const values = soundValues(editor.project, path);
  const set = values ? readTileSet(values) : lastSound.current;
  lastSound.current = set;
  const pictures = useImages(set ? imagesOf(set) : []);
  const [mode, setMode] = useState<Mode>('Select');
  const [current, setCurrent] = useState(1);
  const [zoom, setZoom] = useState(1);
  const [terrain, setTerrain] = useState(() => set?.tiles.find((tile) => tile.terrain !== '')?.terrain ?? 'ground');
  const board = set && pictures && boardOf(set, pictures);
  const chosen = board?.tiles.find(({ tile }) => tile === current) ?? board?.tiles[0];
  const edits = (): Edits => (chosen ? tileEdits(editor, path, chosen.tile) : {});
  usePanelScope({ history: path, edits });
  if (!set || !pictures || !board || !chosen) {
    const hint = set
      ? 'Choose its image in Properties, and set the size of one tile.'
      : 'Properties shows each one beside its field.';
    return (
      <section className="panel" aria-label="Tile set" onPointerDown={() => inspectFile(editor, path)}>
        <EmptyState
          icon="layout-grid"
          title={set ? 'This tile set has no tiles' : 'This tile set has errors'}
          hint={hint}
        />
      </section>
    );
  }
  const width = Math.round(clamp(400 / board.columns, 30, 72) * zoom);
  const size: Vec2 = [width, Math.round((width * set.tileSize[1]) / set.tileSize[0])];

  const strokeFrom = (from: Spot, { shiftKey, altKey }: PointerState): Stroke => {
    const numbers = board.tiles.map(({ tile }) => tile);
    if (mode === 'Terrain')
      return altKey ? terrainBlockStroke(numbers, board.columns, terrain, from) : terrainStroke(set, terrain, shiftKey);
    if (mode === 'One-way') return oneWayStroke(set, from);
    return mode === 'Solid' ? solidStroke(set, from) : animationStroke(numbers, from);
  };
  const press = (from: Spot, pointer: PointerState): BoardDrag => {
    const stored = storedTiles(editor, path);
    const gesture = editor.begin(mode === 'Select' ? 'Animate a tile' : `Mark tiles as ${mode.toLowerCase()}`, path);
    const stroke = strokeFrom(from, pointer);
    if (from.tile) setCurrent(from.tile.tile);
    return {
      pass: stroke,
      move(spot) {
        const changes = stroke(spot);
        gesture.update(changes.size > 0 ? [changeTiles(path, stored, changes)] : []);
      },
      end: gesture.commit,
      cancel: gesture.cancel,
    };
  };
  const decorate = (context: CanvasRenderingContext2D, tile: TilePicture): void => {
    const data = set.byNumber.get(tile.tile);
    if (data && (mode === 'Solid' || mode === 'One-way')) paintCollision(context, data, tile, size);
    if (data?.terrain && mode === 'Terrain') paintJoins(context, data, data.terrain === terrain, size);
    if (tile === chosen || (mode === 'Select' && set.byNumber.get(chosen.tile)?.frames.includes(tile.tile)))
      markChosen(context, size);
  };
  const binding = bindTile(editor, path, chosen.tile);

  return (
    <section className="panel" aria-label="Tile set" onPointerDown={() => inspectFile(editor, path)}>
      <div className="toolbar tile-modes">
        {(Object.keys(MODES) as Mode[]).map((name) => (
          <Button
            key={name}
            look="quiet"
            icon={MODES[name].icon}
            aria-pressed={mode === name}
            onClick={() => setMode(name)}
          >
            {name}
          </Button>
        ))}
        {mode === 'Terrain' && (
          <input
            className="input"
            aria-label="Terrain to mark"
            value={terrain}
            spellCheck={false}
            onChange={({ target }) => setTerrain(target.value)}
            onBlur={() => setTerrain(terrain.trim() || 'ground')}
          />
        )}
        <span className="grow" />
        <IconButton icon="zoom-out" label="Smaller tiles" disabled={zoom <= 0.5} onClick={() => setZoom(zoom / 1.5)} />
        <IconButton icon="zoom-in" label="Larger tiles" disabled={zoom >= 3} onClick={() => setZoom(zoom * 1.5)} />
      </div>
      <div className="tile-set-body">
        <div className="tile-set-board">
          <p className="faint">{MODES[mode].hint}</p>
          <TileBoard
            label="Tiles"
            board={board}
            pictures={pictures}
            size={size}
            decorate={decorate}
            onPress={press}
            current={chosen.tile}
            edits={edits}
            onStep={({ tile }) => setCurrent(tile)}
          />
        </div>
        <aside className="tile-detail" aria-label={`Tile ${chosen.tile}`}>
          <strong>Tile {chosen.tile}</strong>
          <ShapeEditor
            path={path}
            tile={chosen}
            data={set.byNumber.get(chosen.tile)}
            picture={pictures.get(chosen.image)}
          />
          <div className="card-body">
            <ProblemNotes problems={binding.subjects[0].problems.filter(({ field }) => field === 'tile')} />
            <FieldRows parent={binding} fields={EDITED_FIELDS} />
          </div>
        </aside>
      </div>
    </section>
  );
}
