import { type Atlas, type Frame, shapeOf } from '@diorama/engine/assets/atlas/atlas';
import { type Clip, stepAt } from '@diorama/engine/assets/atlas/clip';
import { paintFrame } from '@diorama/engine/assets/atlas/drawing/pages';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Pictures } from './use-atlas';

/** How long an animation that plays once rests before the preview plays it again. */
const REST_SECONDS = 0.6;

interface FrameProps {
  frame: Frame;
  pictures: Pictures | undefined;
  /** In CSS pixels. */
  size: number;
  flips?: Pick<Clip, 'flipX' | 'flipY'>;
}

export function FramePicture({ frame, pictures, size, flips }: FrameProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = Math.round(size * devicePixelRatio);
  const picture = pictures?.get(frame.image);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    context?.reset();
    if (!context || !picture) return;
    const shape = shapeOf(frame, [picture.width, picture.height]);
    const fit = side / Math.max(...shape.size);
    const scale = fit > 1 ? Math.floor(fit) : fit;
    context.imageSmoothingEnabled = scale < 1;
    context.setTransform(flips?.flipX ? -scale : scale, 0, 0, flips?.flipY ? -scale : scale, side / 2, side / 2);
    context.translate(shape.trim[0] - shape.size[0] / 2, shape.trim[1] - shape.size[1] / 2);
    paintFrame(context, picture, shape);
  }, [frame, picture, side, flips]);
  return (
    <canvas ref={canvas} width={side} height={side} style={{ width: size, height: size }} data-frame={frame.name} />
  );
}

export function PlayingClip({
  atlas,
  clip,
  isPlaying,
  ...rest
}: { atlas: Atlas; clip: Clip; isPlaying: boolean } & Omit<FrameProps, 'frame'>): ReactNode {
  const [shown, setShown] = useState<{ clip: Clip; frame: number }>();
  useEffect(() => {
    if (!isPlaying || clip.mode === 'still') return undefined;
    const round = clip.duration + (clip.mode === 'once' ? REST_SECONDS : 0);
    const start = performance.now();
    let request = requestAnimationFrame(function advance(): void {
      const { frame } = stepAt(clip, ((performance.now() - start) / 1000) % round);
      setShown((last) => (last?.clip === clip && last.frame === frame ? last : { clip, frame }));
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [clip, isPlaying]);
  return (
    <FramePicture
      frame={atlas.frames[shown?.clip === clip ? shown.frame : clip.steps[0].frame]}
      flips={clip}
      {...rest}
    />
  );
}
