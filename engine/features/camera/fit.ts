import { pow } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import type { World } from '../../world/world';
import { CAMERA_SETTINGS, canvasType, type ScaleMode } from './schema';

export interface Fit {
  source: 'project' | 'canvas';
  designResolution: Vec2;
  scaleMode: ScaleMode;
  matchWidthOrHeight: number;
}

/** The project's screen scaling, else the scene's canvas. Undefined when cameras use their own `orthoSize`. */
export function fitOf(world: World): Fit | undefined {
  const { screenScaling: scaleMode, matchWidthOrHeight } = world.game.settingsOf(CAMERA_SETTINGS);
  if (scaleMode !== 'off')
    return {
      source: 'project',
      designResolution: world.game.bundle.settings.designSize,
      scaleMode,
      matchWidthOrHeight,
    };
  const canvas = world.components.all(canvasType).find(({ enabled }) => enabled);
  return canvas && { source: 'canvas', ...canvas.data };
}

/** Half of the visible height in a viewport whose width over height is `aspect`. */
export function fittedHalfHeight({ designResolution, scaleMode, matchWidthOrHeight }: Fit, aspect: number): number {
  const byWidth = designResolution[0] / aspect / 2;
  const byHeight = designResolution[1] / 2;
  switch (scaleMode) {
    case 'fixedWidth':
      return byWidth;
    case 'fixedHeight':
      return byHeight;
    case 'expand':
      return Math.max(byWidth, byHeight);
    case 'shrink':
      return Math.min(byWidth, byHeight);
    case 'match':
      return byWidth * pow(byHeight / byWidth, matchWidthOrHeight);
  }
}
