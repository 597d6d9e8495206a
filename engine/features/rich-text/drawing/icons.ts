// Paints the icons of keys, mouse buttons and gamepad buttons.

import type { Context } from '../../../assets/text/drawing/clusters';
import { cssFont } from '../../../assets/text/drawing/ink';
import { DEFAULT_FONT, PIXEL_FONT } from '../../../assets/text/style';
import type { Texture, Textures } from '../../../render/drawing';
import { ICON_HEIGHT, type Icon, labelSize, type Way } from '../icons';

const [LIGHT, SHADE, DARK, PAD, ACCENT] = ['#f2f4f8', '#98a1b3', '#232733', '#596175', '#ff8a3d'];
const TURNS: Record<Way, number> = { Up: 0, Right: 1, Down: 2, Left: 3 };
const MIDDLE = ICON_HEIGHT / 2;

/** Works in an icon's own units, with y down. As pixel art, each shape is whole pixels. */
class Brush {
  private readonly context: Context;
  private readonly family: string;
  readonly isHard: boolean;

  constructor(context: Context, family: string, isHard: boolean) {
    this.context = context;
    this.family = family;
    this.isHard = isHard;
  }

  box(color: string, x: number, y: number, width: number, height: number, radius = 0, lowerRadius = radius): void {
    const { context } = this;
    context.fillStyle = color;
    if (!this.isHard) {
      context.beginPath();
      context.roundRect(x, y, width, height, [radius, radius, lowerRadius, lowerRadius]);
      context.fill();
      return;
    }
    const stepsOf = (corner: number): number => Math.floor(corner / 2 + 0.25);
    for (let row = 0; row < height; row++) {
      const cut = Math.max(0, stepsOf(radius) - row, stepsOf(lowerRadius) - (height - 1 - row));
      context.fillRect(x + cut, y + row, width - 2 * cut, 1);
    }
  }

  /** What `paint` paints is cut to what is there already. */
  over(paint: () => void): void {
    this.context.globalCompositeOperation = 'source-atop';
    paint();
    this.context.globalCompositeOperation = 'source-over';
  }

  /** Five units wide and three long, about a point. */
  arrow(color: string, x: number, y: number, way: Way): void {
    const { context } = this;
    context.save();
    context.translate(x, y);
    for (let i = 0; i < TURNS[way]; i++) context.transform(0, 1, -1, 0, 0, 0);
    context.fillStyle = color;
    context.beginPath();
    if (this.isHard) for (let row = 0; row < 3; row++) context.rect(-row - 0.5, row - 1.5, 2 * row + 1, 1);
    else
      for (const [across, down] of [
        [0, -1.7],
        [2.2, 1.3],
        [-2.2, 1.3],
      ])
        context.lineTo(across, down);
    context.fill();
    context.restore();
  }

  /** With the middle of its capitals at a point. */
  words(color: string, text: string, x: number, y: number): void {
    const { context, isHard } = this;
    const size = labelSize(isHard);
    Object.assign(context, {
      fillStyle: color,
      font: cssFont(this.family, !isHard, size),
      textRendering: 'geometricPrecision',
    });
    const { width } = context.measureText(text);
    if (isHard) context.fillText(text, Math.round(x - (Math.round(width) - 1) / 2), Math.round(y + 2.5));
    else context.fillText(text, x - width / 2, y + size * 0.364);
  }
}

const PAINTERS: Record<Icon['shape'], (brush: Brush, icon: Icon) => void> = {
  key(brush, { width, label, way }) {
    const face = brush.isHard ? 3.5 : 4;
    brush.box(SHADE, 0, 0, width, ICON_HEIGHT, 1.8);
    brush.box(LIGHT, 0, 0, width, brush.isHard ? 7 : 8, 1.8, brush.isHard ? 0 : 1.8);
    if (way) brush.arrow(DARK, width / 2, face, way);
    else brush.words(DARK, label, width / 2, face);
  },
  button(brush, { width, label, color = PAD }) {
    brush.box(color, 0, 0, width, ICON_HEIGHT, MIDDLE);
    brush.words('#fff', label, width / 2, MIDDLE);
  },
  shoulder(brush, { width, label }) {
    brush.box(PAD, 0, 0, width, ICON_HEIGHT, 3.5, 1);
    brush.words('#fff', label, width / 2, MIDDLE);
  },
  stick(brush, icon) {
    PAINTERS.button(brush, { ...icon, width: ICON_HEIGHT });
    brush.arrow(ACCENT, 12.5, MIDDLE, icon.way ?? 'Up');
  },
  cross(brush, { way = 'Up' }) {
    brush.box(SHADE, 3, 0, 3, 9, 0.7);
    brush.box(SHADE, 0, 3, 9, 3, 0.7);
    const [x, y] = { Up: [3, 0], Right: [6, 3], Down: [3, 6], Left: [0, 3] }[way];
    brush.box(ACCENT, x, y, 3, 3, 0.7);
  },
  mouse(brush, { way }) {
    brush.box(LIGHT, 0, 0, 7, ICON_HEIGHT, 3, 3.5);
    brush.over(() => {
      if (way === 'Left' || way === 'Right') brush.box(ACCENT, way === 'Left' ? 0 : 3, 0, 4, 4);
      const line = brush.isHard ? 1 : 0.5;
      brush.box(PAD, 3.5 - line / 2, 0, line, 4);
      brush.box(PAD, 0, 4, 7, line);
    });
    if (way !== 'Left' && way !== 'Right') brush.box(ACCENT, 2, 1, 3, 3, 1);
    if (way === 'Up' || way === 'Down') brush.arrow(ACCENT, 10.5, MIDDLE, way);
  },
  touch(brush) {
    brush.box(LIGHT, 0, 0, 9, 9, MIDDLE);
    brush.box(ACCENT, 2, 2, 5, 5, 2.5);
  },
};

/** The icon with one unit of room all round, at `scale` pixels to a unit. */
export function iconTexture(textures: Textures, icon: Icon, scale: number): Texture {
  const { isPixelArt } = textures;
  const family = textures.fontFamily(isPixelArt ? PIXEL_FONT : DEFAULT_FONT);
  return textures.painted(`icon ${Object.values(icon)} ${scale} ${family}`, () => {
    const [width, height] = [icon.width, ICON_HEIGHT].map((side) => Math.ceil((side + 2) * scale));
    const context = new OffscreenCanvas(width, height).getContext('2d') as Context;
    context.setTransform(scale, 0, 0, scale, scale, scale);
    PAINTERS[icon.shape](new Brush(context, family, isPixelArt), icon);
    return context.canvas;
  });
}
