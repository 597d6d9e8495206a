/*! Tiny5: Copyright 2022-2024 The Tiny5 Project Authors (https://github.com/Gissio/font_tiny5).
 * This Font Software is licensed under the SIL Open Font License, Version 1.1 (https://openfontlicense.org). */
import dataUrl from '@fontsource/tiny5/files/tiny5-latin-400-normal.woff2?inline';
import { PIXEL_FONT } from '../../assets/text/style';
import type { Vec2 } from '../../base/math/quaternion';
import type { RenderCommand } from '../../render/commands';
import type { Drawing } from '../../render/drawing';
import { QUAD_MATERIAL } from '../../render/quad-material';
import { screenQuadCommand } from '../../render/screen-quad';
import type { TargetSpec } from '../../world/gpu-states';
import { FULL_SCREEN } from '../../world/view';

/** What the game is drawn into. A render script's own targets have ids above 0. */
const ART: TargetSpec = { id: -1, isCrisp: true, hasDepth: true };

/**
 * In pixels. A picture with an odd side has its edges on the middles of pixels, where graphics cards disagree on which
 * of its pixels to show. Moved by this much, everything is clear of such ties.
 */
const NUDGE = 1 / 4;

function intoArt(command: RenderCommand, screen: Vec2): RenderCommand {
  const target = command.target ?? ART;
  if (command.op !== 'draw') return { ...command, target };
  const { lens, viewport } = command;
  const size = target.size ?? screen;
  const shifts = [size[0] * viewport.w, size[1] * viewport.h].map((side) => (2 * NUDGE) / side);
  // A matrix is stored by columns. Adding a share of its last row moves what it shows by that share of clip space.
  const projection = lens.projection.map((value, i) => value + (shifts[i % 4] ?? 0) * lens.projection[i | 3]);
  return { ...command, target, lens: { view: lens.view, projection } };
}

export const drawing: Drawing = {
  fonts: { [PIXEL_FONT]: dataUrl.slice(dataUrl.indexOf(',') + 1) },

  revise(game, commands, { purpose, screen, area, textures }) {
    if (!game.bundle.settings.pixelArt || purpose !== 'game') return commands;
    const last = commands.at(-1);
    const own = last?.op === 'mesh' && last.upscales ? last : undefined;
    const upscale = own ?? { ...screenQuadCommand(QUAD_MATERIAL, textures.white), style: { targets: { image: ART } } };
    return [
      ...commands.slice(0, own ? -1 : undefined).map((command) => intoArt(command, screen)),
      { op: 'clear', viewport: FULL_SCREEN, color: [0, 0, 0, 1] },
      { ...upscale, viewport: area },
    ];
  },
};
