import {
  DepthStencilFormat,
  DepthTexture,
  LinearFilter,
  NearestFilter,
  UnsignedInt248Type,
  WebGLRenderTarget,
} from 'three';
import type { Vec2 } from '../base/math/quaternion';
import type { TargetSpec } from '../world/gpu-states';

/** Makes render targets when they are first used, and frees those that a frame has gone without. */
export class GpuTargets {
  private readonly targets = new Map<string, WebGLRenderTarget>();
  private readonly used = new Set<string>();

  get({ id, size, isCrisp, hasDepth }: TargetSpec, screen: Vec2): WebGLRenderTarget {
    const [width, height] = size ?? screen;
    const key = [id, width, height, isCrisp, hasDepth].join();
    const filter = isCrisp ? NearestFilter : LinearFilter;
    const options = { minFilter: filter, magFilter: filter, depthBuffer: hasDepth, stencilBuffer: hasDepth };
    const target = this.targets.get(key) ?? new WebGLRenderTarget(width, height, options);
    if (hasDepth && !target.depthTexture)
      target.depthTexture = Object.assign(new DepthTexture(width, height, UnsignedInt248Type), {
        format: DepthStencilFormat,
      });
    this.targets.set(key, target);
    this.used.add(key);
    return target;
  }

  sweep(): void {
    for (const [key, target] of this.targets) {
      if (this.used.has(key)) continue;
      target.dispose();
      this.targets.delete(key);
    }
    this.used.clear();
  }

  dispose(): void {
    this.used.clear();
    this.sweep();
  }
}
