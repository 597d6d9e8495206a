import type { Vec2 } from '../base/math/quaternion';
import type { InputEvent, InputState } from './input';

/** Where a game of pixel art lies in a window. Lengths are device pixels, from the window's top left. */
export interface PixelBox {
  /** Device pixels to one of the art's. It is a whole number, unless the window is smaller than the design size. */
  scale: number;
  corner: Vec2;
  size: Vec2;
}

export function pixelBoxOf(designSize: Vec2, window: Vec2): PixelBox {
  const fit = Math.min(window[0] / designSize[0], window[1] / designSize[1]);
  const scale = fit < 1 ? fit : Math.floor(fit);
  const size = designSize.map((side) => Math.max(1, Math.round(side * scale))) as Vec2;
  return { scale, size, corner: size.map((side, axis) => Math.floor((window[axis] - side) / 2)) as Vec2 };
}

/**
 * The screen of a game of pixel art is always its design size. So the window's size is set aside, and points in the window
 * become pixels of the art. Those on the bars lie outside the screen.
 */
export function inArtPixels(input: InputState, events: readonly InputEvent[], designSize: Vec2): InputEvent[] {
  const convert = (point: Vec2): Vec2 => {
    const { corner, scale } = pixelBoxOf(designSize, input.window ?? designSize);
    return [(point[0] - corner[0]) / scale, (point[1] - corner[1]) / scale];
  };
  return events.map((event) => {
    const { screen, pointer, touch } = event;
    if (screen) input.window = [...screen];
    return {
      ...event,
      ...(screen && { screen: designSize }),
      ...(pointer && { pointer: convert(pointer) }),
      ...(touch?.at && { touch: { id: touch.id, at: convert(touch.at) } }),
    };
  });
}

/** How much of the game's screen is covered at the left, top, right and bottom. The bars about pixel art take up some of it. */
export function insetsInPixels({
  insets = [0, 0, 0, 0],
  screen,
  window,
}: Pick<InputState, 'insets' | 'screen' | 'window'>): number[] {
  if (!window) return insets.map((share, side) => share * screen[side % 2]);
  const { corner, scale } = pixelBoxOf(screen, window);
  return insets.map((share, side) => Math.ceil(Math.max(0, share * window[side % 2] - corner[side % 2]) / scale));
}
