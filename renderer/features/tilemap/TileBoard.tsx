import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import type { TilePicture } from '@diorama/engine/features/tilemap/tile-set';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from 'react';
import type { Edits } from '../../core/focus';
import type { Pictures } from '../../core/pictures';
import { usePartScope } from '../../core/use-scope';
import { type PointerState, pointerStateOf, trackPress } from '../../ui/pointer-drag';
import type { Board } from './tile-pictures';

/** Browsers refuse a canvas that is much longer. */
const MAX_CANVAS_SIDE = 16_000;
/** Spots to a tile along a drag, which is enough to meet each ninth of it. */
const SPOTS_A_TILE = 6;
const ARROWS: Record<string, Vec2 | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A place on a board. */
export interface Spot {
  column: number;
  row: number;
  tile: TilePicture | undefined;
  /** From 0 to 1 within the tile, from its top left. */
  within: Vec2;
}

export interface BoardDrag {
  /** Called for the spots that a quick pointer has skipped since the last `move`, before the next. */
  pass?(spot: Spot): void;
  move(spot: Spot): void;
  end?(): void;
  cancel?(): void;
}

interface TileBoardProps {
  label: string;
  board: Board;
  pictures: Pictures;
  /** Of one tile, in CSS pixels. */
  size: Vec2;
  /** Paints over a tile, in a context whose origin is its top left. */
  decorate(context: CanvasRenderingContext2D, tile: TilePicture): void;
  onPress(spot: Spot, pointer: PointerState): BoardDrag;
  /** The tile that the arrow keys move from, and what they do. */
  current: number | undefined;
  onStep(tile: TilePicture): void;
  /** What the editing keys do to the chosen tiles. By default nothing, and never anything to what is around the board. */
  edits?(): Edits;
}

/** The tiles of a set on one canvas, since a set may have thousands. */
export function TileBoard({
  label,
  board,
  pictures,
  size,
  decorate,
  onPress,
  current,
  onStep,
  edits,
}: TileBoardProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  usePartScope(canvas, { edits });
  const { columns, tiles } = board;
  const rows = Math.ceil(tiles.length / columns);
  const [width, height] = [columns * size[0], rows * size[1]];
  const density = Math.min(devicePixelRatio, MAX_CANVAS_SIDE / Math.max(width, height));
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    context?.reset();
    if (!context) return;
    for (const [i, tile] of tiles.entries()) {
      const [picture, [, , w, h]] = [pictures.get(tile.image), tile.rect];
      const scale = Math.min(size[0] / w, size[1] / h);
      context.setTransform(
        density,
        0,
        0,
        density,
        (i % columns) * size[0] * density,
        Math.floor(i / columns) * size[1] * density,
      );
      context.imageSmoothingEnabled = scale < 1;
      if (picture) context.drawImage(picture, ...tile.rect, 0, size[1] - h * scale, w * scale, h * scale);
      context.strokeStyle = '#8884';
      context.lineWidth = 1;
      context.strokeRect(0, 0, ...size);
      decorate(context, tile);
    }
  });

  const spotAt = ({ clientX, clientY }: Pick<PointerState, 'clientX' | 'clientY'>): Spot => {
    const { left, top } = canvas.current?.getBoundingClientRect() ?? { left: 0, top: 0 };
    const [x, y] = [
      clamp((clientX - left) / size[0], 0, columns - 1e-6),
      clamp((clientY - top) / size[1], 0, rows - 1e-6),
    ];
    const [column, row] = [Math.floor(x), Math.floor(y)];
    return { column, row, tile: tiles[row * columns + column], within: [x - column, y - row] };
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    let last = pointerStateOf(event, event);
    const drag = onPress(spotAt(last), last);
    const move = (pointer: PointerState): void => {
      const [dx, dy] = [pointer.clientX - last.clientX, pointer.clientY - last.clientY];
      const count = Math.ceil(Math.hypot(dx / size[0], dy / size[1]) * SPOTS_A_TILE);
      for (let i = 1; i < count; i++)
        drag.pass?.(spotAt({ clientX: last.clientX + (dx * i) / count, clientY: last.clientY + (dy * i) / count }));
      drag.move(spotAt(pointer));
      last = pointer;
    };
    move(last);
    trackPress(event, () => ({ ...drag, move }), undefined, true);
  };
  const step = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    const next =
      arrow &&
      tiles[
        Math.max(
          0,
          tiles.findIndex(({ tile }) => tile === current),
        ) +
          arrow[0] +
          arrow[1] * columns
      ];
    if (arrow) event.preventDefault();
    if (next) onStep(next);
  };
  return (
    <canvas
      ref={canvas}
      className="tile-board checker"
      aria-label={label}
      tabIndex={0}
      data-columns={columns}
      width={Math.round(width * density)}
      height={Math.round(height * density)}
      style={{ width, height }}
      onPointerDown={press}
      onKeyDown={step}
    />
  );
}

export function markChosen(context: CanvasRenderingContext2D, [width, height]: Vec2): void {
  context.fillStyle = '#7b83ff38';
  context.fillRect(0, 0, width, height);
  context.strokeStyle = '#ffe066';
  context.lineWidth = 2;
  context.strokeRect(1, 1, width - 2, height - 2);
}
