import type { Bounds } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { Guide } from '../core/saved-layout';
import { usePreferences } from '../host/preferences';
import { roundTo } from './geometry';
import { viewportsOf } from './open-viewports';
import type { Overlay } from './overlay';
import type { Viewport } from './viewport';

/** These three are CSS pixels. */
const RULER_WIDTH = 18;
const GUIDE_REACH = 4;
const MIN_LABEL_SPACING = 64;
const TICKS_PER_LABEL = 5;
const GUIDE_COLOR = '#4fd8e8';

/** None while the rulers are hidden. */
export const guidesOf = ({ editor, stage }: Viewport): readonly Guide[] =>
  (usePreferences.getState().showRulers && editor.savedLayout.guides.get(stage.preview.scene.path)) || [];

export function setGuides(viewport: Viewport, guides: readonly Guide[]): void {
  viewport.editor.savedLayout.guides.set(viewport.stage.preview.scene.path, guides);
  viewport.editor.savedLayout.keep();
  viewport.invalidateOverlay();
}

/** Makes an undo step of the change from `before` to the guides of now. It outlives the viewport. */
export function keepGuides(viewport: Viewport, label: string, before: readonly Guide[]): void {
  const [{ editor }, { path }, after] = [viewport, viewport.stage.preview.scene, guidesOf(viewport)];
  editor.focus.noteEdit(path);
  editor.project.noteStep({ document: path, label }, (direction) => {
    editor.savedLayout.guides.set(path, direction === 'undo' ? before : after);
    editor.savedLayout.keep();
    viewportsOf(editor).get(path)?.invalidateOverlay();
  });
}

/** The axis of the guides that are pulled from the ruler at a screen point. */
export function rulerAt([x, y]: Vec2): Guide['axis'] | undefined {
  if (!usePreferences.getState().showRulers) return undefined;
  return y < RULER_WIDTH ? 1 : x < RULER_WIDTH ? 0 : undefined;
}

export function guideNear(viewport: Viewport, point: Vec2, only?: Guide['axis']): Guide | undefined {
  return guidesOf(viewport).find(
    ({ axis, at }) => axis === (only ?? axis) && Math.abs(at - point[axis]) * viewport.viewpoint.zoom <= GUIDE_REACH,
  );
}

export const caughtByGuides = (viewport: Viewport, point: Vec2): Vec2 => [
  guideNear(viewport, point, 0)?.at ?? point[0],
  guideNear(viewport, point, 1)?.at ?? point[1],
];

/** The part of a guide that is in view, as a box with no thickness. */
export const boundsOfGuide = ({ axis, at }: Guide, visible: Bounds): Bounds =>
  axis === 0 ? { ...visible, left: at, right: at } : { ...visible, bottom: at, top: at };

/** In world units: the least of 1, 2 or 5 times a power of ten that leaves room for a label. */
function labelStepAt(zoom: number): number {
  const least = MIN_LABEL_SPACING / zoom;
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** Drawn along the top. The left one is the same, turned a quarter. */
function paintRuler(overlay: Overlay, axis: 0 | 1): void {
  const { context, viewpoint } = overlay;
  const { left, right, bottom, top } = viewpoint.visible;
  const [low, high] = axis === 0 ? [left, right] : [bottom, top];
  const length = viewpoint.size[axis];
  const tick = labelStepAt(viewpoint.zoom) / TICKS_PER_LABEL;
  context.save();
  if (axis === 1) context.transform(0, -1, 1, 0, 0, length);
  context.fillStyle = '#14161ff0';
  context.fillRect(0, 0, length, RULER_WIDTH);
  context.fillStyle = '#a9aec4';
  context.font = '10px "Inter Variable", sans-serif';
  for (let i = Math.floor(low / tick) - TICKS_PER_LABEL; i <= high / tick; i++) {
    const x = Math.round((i * tick - low) * viewpoint.zoom);
    const height = i % TICKS_PER_LABEL === 0 ? RULER_WIDTH : 4;
    context.fillRect(x, RULER_WIDTH - height, 1 / devicePixelRatio, height);
    if (i % TICKS_PER_LABEL === 0) context.fillText(String(roundTo(i * tick, 0.001)), x + 4, 11);
  }
  context.restore();
}

export function paintRulers(overlay: Overlay, viewport: Viewport): void {
  if (!usePreferences.getState().showRulers) return;
  for (const guide of guidesOf(viewport)) {
    const { left, bottom, right, top } = boundsOfGuide(guide, overlay.viewpoint.visible);
    overlay.line([left, bottom], [right, top], { stroke: GUIDE_COLOR, width: 1 });
  }
  paintRuler(overlay, 0);
  paintRuler(overlay, 1);
  overlay.context.fillStyle = '#14161f';
  overlay.context.fillRect(0, 0, RULER_WIDTH, RULER_WIDTH);
}
