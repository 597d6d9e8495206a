import type { Vec2 } from '../base/math/quaternion';

/** Makes the canvas the largest of these proportions that fits the stage, in its middle. The units `cqw` and `cqh` are of the stage. */
export function letterbox(stage: HTMLElement, { style }: HTMLCanvasElement, [width, height]: Vec2): void {
  stage.style.containerType = 'size';
  style.width = `min(100cqw, 100cqh * ${width / height})`;
  style.height = `min(100cqh, 100cqw * ${height / width})`;
  style.margin = 'auto';
}
