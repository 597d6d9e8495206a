import type { MaterialUse } from '../../../assets/material/component';
import { materialOf } from '../../../assets/material/drawing/materials';
import type { Vec2 } from '../../../base/math/quaternion';
import type { RenderCommand } from '../../../render/commands';
import type { Material, Textures, Uniform } from '../../../render/drawing';
import { screenQuadCommand } from '../../../render/screen-quad';
import type { Bundle } from '../../../world/bundle';
import type { Component } from '../../../world/component';
import type { TargetSpec } from '../../../world/gpu-states';
import { FULL_SCREEN, type ScreenRect } from '../../../world/view';
import { bloomType, colorGradeType, crtType, vignetteType } from '../schema';
import { ADD_GLOW, BLUR, COLOR_GRADE, COPY, CRT, VIGNETTE } from './materials';

/** In pixels. A glow is worked out at this height, so that it reaches as far on any screen. */
const GLOW_HEIGHT = 256;
const GLOW_LEVELS = 5;
const USUAL_LINES = 240;
/** Targets of other features have other ids. */
const [PICTURE_IDS, GLOW_IDS] = [-100, -200];

export type Picture = TargetSpec & { size: Vec2 };
type Pass = Extract<RenderCommand, { op: 'mesh' }>;

/** The commands of one frame that take pictures through effects. */
export class Chain {
  readonly commands: RenderCommand[] = [];
  private readonly bundle: Bundle;
  private readonly textures: Textures;

  constructor(bundle: Bundle, textures: Textures) {
    this.bundle = bundle;
    this.textures = textures;
  }

  /** Pictures of one `slot` and size are the same target. Any may get the world or the GUI drawn into it. */
  picture(slot: number, size: Vec2): Picture {
    return { id: PICTURE_IDS - slot, size, isCrisp: this.bundle.settings.pixelArt, hasDepth: true };
  }

  /** `part` of `from`, into `viewport` of `to`, which is the screen if it is absent. */
  copy(from: Picture, to: Picture | undefined, { x, y, w, h } = FULL_SCREEN, viewport: ScreenRect = FULL_SCREEN): void {
    this.commands.push({ ...this.pass(COPY, from, to, { part: [x, 1 - y - h, w, h] }), viewport });
  }

  /** Draws `from` into `to` through an effect. */
  apply({ type, data }: Component, from: Picture, to: Picture | undefined): void {
    const { bundle, textures, commands } = this;
    const values = data as Record<string, Uniform>;
    if (type === bloomType.name) this.bloom(data as Record<string, number>, from, to);
    else if (type === vignetteType.name) commands.push(this.pass(VIGNETTE, from, to, values));
    else if (type === colorGradeType.name) {
      const { lookupTable } = data as { lookupTable: string };
      const table = lookupTable === '' ? textures.white : textures.image(lookupTable);
      const side = table.height > 1 && table.width === table.height ** 2 ? table.height : 0;
      commands.push(this.pass(COLOR_GRADE, from, to, { ...values, filtered: values.tint, table, side }));
    } else if (type === crtType.name) {
      const { pixelArt, designSize } = bundle.settings;
      const lines = values.lines || (pixelArt ? designSize[1] : USUAL_LINES);
      commands.push({ ...this.pass(CRT, from, to, { ...values, lines }), upscales: to === undefined });
    } else {
      commands.push({ op: 'clear', target: to, viewport: FULL_SCREEN, color: [0, 0, 0, 1] });
      commands.push(this.pass(materialOf(bundle, textures, data as MaterialUse), from, to, {}));
    }
  }

  /** Halves the bright parts again and again, and mixes each level back into the one before. */
  private bloom(
    { threshold, intensity, spread }: Record<string, number>,
    from: Picture,
    to: Picture | undefined,
  ): void {
    const levels = Array.from({ length: GLOW_LEVELS }, (_, i): Picture => {
      const height = GLOW_HEIGHT >> i;
      const width = Math.min(8 * height, Math.max(1, Math.round((height * from.size[0]) / from.size[1])));
      return { id: GLOW_IDS - i, size: [width, height], isCrisp: false, hasDepth: false };
    });
    const blur = (source: Picture, target: Picture, texels: number, values: Record<string, number>): void => {
      const reach = target.size.map((side) => texels / side);
      this.commands.push(this.pass(BLUR, source, target, { reach, threshold: 0, share: 1, ...values }));
    };
    blur(from, levels[0], 1 / 4, { threshold });
    for (let i = 1; i < GLOW_LEVELS; i++) blur(levels[i - 1], levels[i], 1 / 2, {});
    for (let i = GLOW_LEVELS - 1; i > 0; i--) blur(levels[i], levels[i - 1], 1, { share: 0.3 + 0.65 * spread });
    const sum = this.pass(ADD_GLOW, from, to, { intensity });
    this.commands.push({ ...sum, style: { ...sum.style, targets: { image: from, glow: levels[0] } } });
  }

  private pass(
    material: Material,
    image: Picture,
    target: Picture | undefined,
    uniforms: Record<string, Uniform>,
  ): Pass {
    return { ...screenQuadCommand(material, this.textures.white), target, style: { uniforms, targets: { image } } };
  }
}
