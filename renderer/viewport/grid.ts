import { GIZMO_COLORS, type Overlay } from './overlay';

/** Lines never come closer than this many CSS pixels; the grid doubles its step until they do not. */
const MIN_SPACING = 14;
const LINES_PER_MAJOR = 4;

export function paintGrid(overlay: Overlay, snapStep: number): void {
  const { viewpoint } = overlay;
  const { left, right, bottom, top } = viewpoint.visible;
  const [width, height] = viewpoint.size;
  const step = snapStep * 2 ** Math.max(0, Math.ceil(Math.log2(MIN_SPACING / (snapStep * viewpoint.zoom))));
  const [minor, major, xAxis, yAxis] = Array.from({ length: 4 }, () => new Path2D());
  const crisp = (pixel: number): number => (Math.floor(pixel * devicePixelRatio) + 0.5) / devicePixelRatio;

  for (let i = Math.ceil(left / step); i <= right / step; i++) {
    const path = i === 0 ? yAxis : i % LINES_PER_MAJOR === 0 ? major : minor;
    const x = crisp(viewpoint.toScreen([i * step, 0])[0]);
    path.moveTo(x, 0);
    path.lineTo(x, height);
  }
  for (let i = Math.ceil(bottom / step); i <= top / step; i++) {
    const path = i === 0 ? xAxis : i % LINES_PER_MAJOR === 0 ? major : minor;
    const y = crisp(viewpoint.toScreen([0, i * step])[1]);
    path.moveTo(0, y);
    path.lineTo(width, y);
  }
  const hairline = 1 / devicePixelRatio;
  overlay.paint(minor, { stroke: '#a0a8c80f', width: hairline });
  overlay.paint(major, { stroke: '#a0a8c822', width: hairline });
  overlay.paint(xAxis, { stroke: `${GIZMO_COLORS.x}55`, width: hairline });
  overlay.paint(yAxis, { stroke: `${GIZMO_COLORS.y}55`, width: hairline });
}
