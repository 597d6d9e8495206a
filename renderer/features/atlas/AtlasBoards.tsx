import { type Atlas, type Frame, shapeOf } from '@diorama/engine/assets/atlas/atlas';
import { layOutAtlas } from '@diorama/engine/assets/atlas/drawing/layout';
import { paintPage } from '@diorama/engine/assets/atlas/drawing/pages';
import type { Vec4 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { fileNameOf } from '@diorama/engine/base/paths';
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { FramePicture } from './FramePicture';
import type { Pictures } from './use-atlas';

/** A small picture is enlarged up to this many times, toward a size at which it, or its frames, are easy to see. In CSS pixels. */
const MAX_ZOOM = 6;
const WANTED_HEIGHT = 280;
const WANTED_FRAME_HEIGHT = 96;

export interface BoardProps {
  atlas: Atlas;
  pictures: Pictures;
  /** The names of the picked frames, in order. */
  picked: readonly string[];
  onPick(frame: Frame, event: MouseEvent): void;
}

function FrameButton({
  frame,
  picked,
  onPick,
  children,
  ...rest
}: Pick<BoardProps, 'picked' | 'onPick'> & {
  frame: Frame;
  className: string;
  style?: object;
  children?: ReactNode;
}): ReactNode {
  const place = picked.indexOf(frame.name) + 1;
  return (
    <button
      type="button"
      aria-label={frame.name}
      title={frame.name}
      aria-pressed={place > 0}
      onClick={(event) => onPick(frame, event)}
      {...rest}
    >
      {children}
      {place > 0 && <span className="atlas-order">{place}</span>}
    </button>
  );
}

interface SheetProps extends Pick<BoardProps, 'picked' | 'onPick'> {
  title: string;
  picture: ImageBitmap | OffscreenCanvas;
  /** With left, top, width and height in the picture's pixels. */
  cells: [Frame, Vec4][];
}

/** A picture with a button over each of its frames. */
function Sheet({ title, picture, cells, ...picking }: SheetProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = picture;
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    context?.reset();
    context?.drawImage(picture, 0, 0);
  }, [picture]);
  const frameHeight = cells.reduce((most, [, rect]) => Math.max(most, rect[3]), 0) || height;
  const zoom = clamp(Math.floor(Math.max(WANTED_HEIGHT / height, WANTED_FRAME_HEIGHT / frameHeight)), 1, MAX_ZOOM);
  const percent = (length: number, whole: number): string => `${(100 * length) / whole}%`;
  const overhangs = cells.some(([, [x, y, w, h]]) => x + w > width || y + h > height);
  const recorded = cells[0]?.[0].cell?.sheet.pictureSize ?? [0, 0];
  const hasGrown = !recorded.includes(0) && (width > recorded[0] || height > recorded[1]);
  return (
    <section>
      <h3>
        {title}{' '}
        <span className="faint">
          {width} × {height}
        </span>
        {overhangs && <span className="severity-warning"> Some frames reach beyond the picture.</span>}
        {hasGrown && <span className="faint">. It has grown: raise Columns or Rows for its new frames.</span>}
      </h3>
      <div className="atlas-sheet checker" style={{ width: width * zoom }}>
        <canvas
          ref={canvas}
          width={width}
          height={height}
          style={{ imageRendering: zoom > 1 ? 'pixelated' : 'auto' }}
        />
        {cells.map(([frame, [x, y, w, h]]) => (
          <FrameButton
            key={frame.field + frame.name}
            className="atlas-cell"
            style={{
              left: percent(x, width),
              top: percent(y, height),
              width: percent(w, width),
              height: percent(h, height),
            }}
            frame={frame}
            {...picking}
          />
        ))}
      </div>
    </section>
  );
}

/** The loose images, then each picture that is sliced. */
export function SourceBoard({ atlas, pictures, ...picking }: BoardProps): ReactNode {
  const loose = atlas.frames.filter(({ cell, region }) => !cell && !region);
  const cut = atlas.frames.filter(({ cell, region }) => cell ?? region);
  return (
    <>
      {loose.length > 0 && (
        <section>
          <h3>Images</h3>
          <div className="atlas-tiles">
            {loose.map((frame) => (
              <FrameButton key={frame.field} className="atlas-tile" frame={frame} {...picking}>
                <span className="checker">
                  <FramePicture frame={frame} pictures={pictures} size={64} />
                </span>
                <span className="clip">{frame.name}</span>
              </FrameButton>
            ))}
          </div>
        </section>
      )}
      {[...new Set(cut.map(({ image }) => image))].map((path) => {
        const picture = pictures.get(path);
        if (!picture) return null;
        const cells = cut
          .filter(({ image }) => image === path)
          .map((frame): [Frame, Vec4] => [frame, shapeOf(frame, [picture.width, picture.height]).rect]);
        return <Sheet key={path} title={fileNameOf(path)} picture={picture} cells={cells} {...picking} />;
      })}
    </>
  );
}

/** The pages as the game makes them. */
export function PackedBoard({ atlas, pictures, ...picking }: BoardProps): ReactNode {
  const pages = useMemo(() => {
    const blank = new OffscreenCanvas(1, 1);
    blank.getContext('2d');
    const pictureOf = (path: string): ImageBitmap | OffscreenCanvas => pictures.get(path) ?? blank;
    return layOutAtlas(atlas, (path) => [pictureOf(path).width, pictureOf(path).height]).pages.map((page, i) => ({
      title: `Page ${i + 1}`,
      picture: paintPage(page, pictureOf),
      cells: page.boxes.map(({ frame, x, y, w, h }): [Frame, Vec4] => [frame, [x, y, w, h]]),
    }));
  }, [atlas, pictures]);
  return pages.map((page) => <Sheet key={page.title} {...page} {...picking} />);
}
