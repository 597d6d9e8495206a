import type { Vec4 } from '../../base/math/quaternion';
import type { Output } from '../../player/output';
import { safeAreaType } from './schema';

const SIDES = ['left', 'top', 'right', 'bottom'];

/** A game with a safe area takes the whole screen, and is told what covers it. Any other is kept clear by the browser. */
export const output: Output = ({ bundle, send, signal }) => {
  const hasSafeArea = Object.values(bundle().scenes).some(({ objects }) =>
    objects.some(({ components }) => components.some(({ type }) => type === safeAreaType.name)),
  );
  if (!hasSafeArea) return {};
  const viewport = document.querySelector<HTMLMetaElement>('meta[name=viewport]');
  if (viewport) viewport.content += ', viewport-fit=cover';
  // It has the size of the safe area, so it is resized whenever the insets or the window change.
  const probe = document.createElement('div');
  const insets = SIDES.map((side) => `${side}:env(safe-area-inset-${side},0)`);
  probe.style.cssText = ['position:fixed', 'visibility:hidden', ...insets].join(';');
  let last = String([0, 0, 0, 0]);
  const observer = new ResizeObserver(() => {
    const { left, top, right, bottom } = probe.getBoundingClientRect();
    const covered = [left, top, innerWidth - right, innerHeight - bottom].map(
      (pixels, side) => Math.min(0.5, Math.max(0, Math.round(pixels)) / (side % 2 ? innerHeight : innerWidth)) || 0,
    ) as Vec4;
    if (String(covered) !== last) send({ insets: covered });
    last = String(covered);
  });
  observer.observe(document.body.appendChild(probe));
  signal.addEventListener('abort', () => {
    observer.disconnect();
    probe.remove();
  });
  return {};
};
