import type { Vec2 } from '../../../base/math/quaternion';
import type { RenderCommand } from '../../../render/commands';
import type { CommandFrame } from '../../../render/drawing';
import { QUAD_MATERIAL } from '../../../render/quad-material';
import { screenQuadCommand } from '../../../render/screen-quad';
import { IDENTITY, type RenderState } from '../state';

/** In the window's pixels. */
const [FONT_SIZE, LINE_HEIGHT] = [14, 17];
/** In the pixels of a text's picture. What lies beyond is cut off. */
const MAX_SIDE = 4096;

type Text = NonNullable<RenderState['texts']>['items'][number];

/** It uses the system's fixed-width font, so that a game which never posts a text carries no font for it. */
function paint({ text, color: [r, g, b, a] }: Text, scale: number): OffscreenCanvas {
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  const [font, lines] = [`bold ${FONT_SIZE * scale}px monospace`, text.split('\n', MAX_SIDE / LINE_HEIGHT)];
  const sideOf = (length: number): number => Math.min(MAX_SIDE, Math.ceil(length) + 1);
  context.font = font;
  canvas.width = sideOf(Math.max(...lines.map((line) => context.measureText(line).width)));
  canvas.height = sideOf(lines.length * LINE_HEIGHT * scale);
  // Resizing has reset the context.
  context.font = font;
  context.fillStyle = `rgb(${r * 255} ${g * 255} ${b * 255} / ${a})`;
  for (const [i, line] of lines.entries()) context.fillText(line, 0, (i * LINE_HEIGHT + FONT_SIZE) * scale);
  return canvas;
}

/** Draws one text over the screen, on whole pixels. `window` is the size that its place is measured in. */
export function textCommand(text: Text, window: Vec2, frame: Pick<CommandFrame, 'screen' | 'textures'>): RenderCommand {
  const [across, up] = frame.screen;
  const scale = up / window[1];
  const texture = frame.textures.painted(`debug text ${scale} ${text.color} ${text.text}`, () => paint(text, scale));
  const [halfWidth, halfHeight] = [texture.width / across, texture.height / up];
  const left = (2 * Math.round((text.at[0] * across) / window[0])) / across - 1;
  const top = (2 * Math.round(text.at[1] * scale)) / up - 1;
  const projection = [halfWidth, 0, 0, 0, 0, halfHeight, 0, 0, 0, 0, 1, 0, left + halfWidth, top - halfHeight, 0, 1];
  return { ...screenQuadCommand(QUAD_MATERIAL, texture), lens: { view: IDENTITY, projection } };
}
