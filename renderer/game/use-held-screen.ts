import { type CSSProperties, type RefObject, useLayoutEffect, useState } from 'react';

/**
 * A game learns its screen's size only in a step, so one that stands still cannot lay itself out for another. While
 * `isHeld`, this style keeps the frame in `stage` at the size that it had, and scales it to fit.
 */
export function useHeldScreen(stage: RefObject<HTMLElement | null>, isHeld: boolean): CSSProperties | undefined {
  const [style, setStyle] = useState<CSSProperties>();
  useLayoutEffect(() => {
    const room = stage.current;
    const { offsetWidth: width = 0, offsetHeight: height = 0 } = room?.querySelector('iframe') ?? {};
    if (!room || !isHeld || width * height === 0) return undefined;
    const resizes = new ResizeObserver(() => {
      const scale = Math.min(room.offsetWidth / width, room.offsetHeight / height);
      setStyle({ position: 'absolute', top: '50%', left: '50%', translate: '-50% -50%', width, height, scale });
    });
    resizes.observe(room);
    return () => {
      resizes.disconnect();
      setStyle(undefined);
    };
  }, [stage, isHeld]);
  return style;
}
