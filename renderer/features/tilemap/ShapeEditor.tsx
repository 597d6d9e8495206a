import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { pointsOf, type TileData, type TilePicture } from '@diorama/engine/features/tilemap/tile-set';
import { type PointerEvent, type ReactNode, useEffect, useRef } from 'react';
import { useEditor } from '../../core/context';
import { Tip } from '../../ui/controls';
import { trackPress } from '../../ui/pointer-drag';
import { changeTiles, storedTiles } from './tile-edits';

/** CSS pixels. */
const SIDE = 150;

/** Corners as fractions of the tile, from its bottom left. */
// biome-ignore format: a table
const PRESETS: [string, number[]][] = [
  ['No collision', []],
  ['Solid', [0, 0, 1, 0, 1, 1, 0, 1]],
  ['Slope up', [0, 0, 1, 0, 1, 1]],
  ['Slope down', [0, 0, 1, 0, 0, 1]],
  ['Lower half', [0, 0, 1, 0, 1, 0.5, 0, 0.5]],
  ['Upper half', [0, 0.5, 1, 0.5, 1, 1, 0, 1]],
];

interface ShapeEditorProps {
  path: string;
  tile: TilePicture;
  data: TileData | undefined;
  picture: ImageBitmap | undefined;
}

/** One tile, enlarged, with the corners of its collision to drag. */
export function ShapeEditor({ path, tile, data, picture }: ShapeEditorProps): ReactNode {
  const editor = useEditor();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [, , width, height] = tile.rect;
  const scale = SIDE / Math.max(width, height);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    context?.reset();
    if (picture) context?.drawImage(picture, ...tile.rect, 0, 0, width, height);
  });
  const sized = (fractions: number[]): number[] => fractions.map((value, i) => value * (i % 2 ? height : width));
  const shapes = data?.solid ? [sized(PRESETS[1][1])] : (data?.shapes ?? []);
  const stored = storedTiles(editor, path);
  const commandFor = (next: number[][], solid = false): ReturnType<typeof changeTiles> =>
    changeTiles(path, stored, new Map([[tile.tile, { solid, shapes: next }]]));
  const withPoints = (index: number, points: Vec2[]): number[][] =>
    points.length < 3 ? shapes.toSpliced(index, 1) : shapes.with(index, points.flat());

  const drag = (event: PointerEvent, index: number, place: (point: Vec2) => Vec2[]): void => {
    const box = canvas.current?.getBoundingClientRect();
    if (!box || event.button !== 0) return;
    trackPress(event, () => {
      const gesture = editor.begin('Shape a tile', path);
      return {
        move({ clientX, clientY }) {
          const x = clamp(Math.round((clientX - box.left) / scale), 0, width);
          const y = clamp(Math.round((box.bottom - clientY) / scale), 0, height);
          gesture.update([commandFor(withPoints(index, place([x, y])))]);
        },
        end: gesture.commit,
        cancel: gesture.cancel,
      };
    });
  };
  const at = ([x, y]: Vec2): { cx: number; cy: number } => ({ cx: x * scale, cy: (height - y) * scale });
  const outline = (points: Vec2[], index: number): ReactNode => (
    <g key={index}>
      <polygon points={points.map((point) => Object.values(at(point))).join(' ')} />
      {Array.from(points.keys(), (i) => {
        const [point, next] = [points[i], points[(i + 1) % points.length]];
        return (
          <g key={i}>
            <circle
              className="minor"
              r={3.5}
              {...at([(point[0] + next[0]) / 2, (point[1] + next[1]) / 2])}
              onPointerDown={(event) => drag(event, index, (to) => points.toSpliced(i + 1, 0, to))}
            />
            {/* biome-ignore lint/a11y/noStaticElementInteractions: the presets below do this job from the keyboard. */}
            <circle
              r={5}
              {...at(point)}
              onPointerDown={(event) => drag(event, index, (to) => points.with(i, to))}
              onDoubleClick={() =>
                editor.edit('Remove a corner', [commandFor(withPoints(index, points.toSpliced(i, 1)))], path)
              }
            />
          </g>
        );
      })}
    </g>
  );
  return (
    <>
      <div className="tile-shape checker" style={{ width: width * scale, height: height * scale }}>
        <canvas ref={canvas} width={width} height={height} />
        <svg role="img" aria-label="Collision outline. Drag a corner, or double-click it to remove it.">
          {shapes.map(pointsOf).map(outline)}
        </svg>
      </div>
      <div className="tile-row tile-presets">
        {PRESETS.map(([name, fractions], i) => (
          <Tip key={name} text={name}>
            <button
              type="button"
              className="icon-button"
              aria-label={name}
              onClick={() => editor.edit('Shape a tile', [commandFor(i > 1 ? [sized(fractions)] : [], i === 1)], path)}
            >
              <svg viewBox="0 0 1 1" width={15} height={15} aria-hidden="true">
                <polygon points={fractions.map((value, k) => (k % 2 ? 1 - value : value)).join(' ')} />
              </svg>
            </button>
          </Tip>
        ))}
      </div>
    </>
  );
}
