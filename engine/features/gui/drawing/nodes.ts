import { drawSliced, type Picture, pictureOf } from '../../../assets/atlas/drawing/picture';
import { materialOf } from '../../../assets/material/drawing/materials';
import type { TextPainter } from '../../../assets/text/drawing/placement';
import { cachedLayout, drawText, magnificationOf, textColors } from '../../../assets/text/drawing/text';
import { type Affine, identity, multiply } from '../../../base/math/affine';
import type { Vec2 } from '../../../base/math/quaternion';
import type { Color } from '../../../document/schema/fields';
import type { DrawContext, Painter, Texture } from '../../../render/drawing';
import { emitterSeed, LOCAL_MATERIAL, quadsOf, scheduleAt, textureOf, uniformsOf } from '../../particles/api';
import { emittersIn } from '../effects';
import { PIVOTS } from '../fields';
import type { GuiNode, GuiState, MadeTexture } from '../nodes';
import { boxOf, type Placed, placeAll } from '../placement';
import { type Clipper, clipped, type Polygon, piePieces, rectangle, transformed } from './polygons';

function madeTexture({ textures }: DrawContext, { serial, width, height, pixels }: MadeTexture): Texture {
  const paint = (): OffscreenCanvas => {
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
    return canvas;
  };
  // After a rewind, the same serial can come with other pixels.
  return textures.painted(`gui texture ${serial}`, paint, pixels);
}

export function pictureOfNode(context: DrawContext, state: GuiState, node: GuiNode): Picture {
  const picture = pictureOf(
    { data: { ...node, offset: 0, flipX: false, flipY: false }, state: node.flipbook },
    context,
  );
  const made = state.textures.get(node.madeTexture ?? '');
  return made ? { ...picture, width: made.width, height: made.height, texture: madeTexture(context, made) } : picture;
}

/** Draws one node after another, each flattened onto the screen and cut to the nodes that clip it. */
class NodePainter implements TextPainter {
  matrix = identity();
  readonly textures: Painter['textures'];
  readonly lenses: Painter['lenses'];
  private readonly painter: Painter;
  private readonly state: GuiState;
  /** From the screen to the world, in an editor's viewport. */
  private readonly frame: Affine | undefined;
  private readonly clippersUnder = new Map<Placed | undefined, Clipper[]>([[undefined, []]]);
  private clippers: Clipper[] = [];

  constructor(painter: Painter, state: GuiState, frame: Affine | undefined) {
    this.painter = painter;
    this.state = state;
    this.frame = frame;
    this.textures = painter.textures;
    this.lenses = frame ? painter.lenses : [];
    painter.matrix.set(identity());
  }

  readonly use: Painter['use'] = (material, texture, blend) => this.painter.use(material, texture, blend);

  readonly followView = (): void => this.painter.followView();

  readonly quad: Painter['quad'] = (left, bottom, right, top, u0, v0, u1, v1, color) =>
    this.polygon(rectangle({ left, bottom, right, top }, u0, v0, u1, v1), color);

  draw(placed: Placed): void {
    const { node, alpha } = placed;
    if (!node.visible || alpha <= 0 || (node.clip && !node.clipVisible)) return;
    this.matrix = this.flatMatrix(placed);
    this.clippers = this.clippersOf(placed.parent);
    const color: Color = [node.color[0], node.color[1], node.color[2], alpha];
    if (node.kind === 'text') this.drawText(placed);
    else if (node.kind === 'particles') this.drawEffects(node, color);
    else if (node.kind !== 'group') this.drawShape(node, color);
  }

  private flatMatrix({ matrix }: Placed): Affine {
    const flat = Object.assign(matrix.slice(), { 2: 0, 5: 0, 11: 0 });
    return this.frame ? multiply(this.frame, flat) : flat;
  }

  private clippersOf(placed: Placed | undefined): Clipper[] {
    const known = this.clippersUnder.get(placed);
    if (known || !placed) return known ?? [];
    const { node, parent } = placed;
    const shape = !node.clip ? undefined : node.kind === 'pie' ? piePieces(node) : [rectangle(boxOf(node))];
    const pieces = shape?.map((piece) => transformed(this.flatMatrix(placed), piece));
    const clippers = [...this.clippersOf(parent), ...(pieces ? [{ pieces, isInverted: node.clipInverted }] : [])];
    this.clippersUnder.set(placed, clippers);
    return clippers;
  }

  private polygon(polygon: Polygon, color: Color): void {
    for (const part of clipped(transformed(this.matrix, polygon), this.clippers)) {
      for (let i = 1; i + 1 < part.length; i += 2)
        this.painter.corners([...part[0], ...part[i], ...part[i + 1], ...(part[i + 2] ?? part[i + 1])], color);
    }
  }

  private materialOf(node: GuiNode, imageRect?: readonly number[]): ReturnType<typeof materialOf> {
    const use = {
      material: node.material || this.state.settings.material,
      constants: node.constants,
      textures: node.textures,
    };
    return materialOf(this.painter.world.game.bundle, this.textures, use, imageRect);
  }

  private drawShape(node: GuiNode, color: Color): void {
    const picture = pictureOfNode(this.painter, this.state, node);
    const { uv, width, height, trim = [0, 0, width, height], flipX, flipY } = picture;
    if (node.size[0] === 0 || node.size[1] === 0) return;
    this.use(this.materialOf(node, uv), picture.texture, node.blendMode);
    if (node.kind === 'box') {
      const isPlain = picture.texture === this.textures.white;
      drawSliced(this, { slice9: isPlain ? [0, 0, 0, 0] : node.slice9, tint: color }, picture, boxOf(node));
      return;
    }
    // Cut in the picture's own space, so that nothing reaches into the edges that were trimmed from it.
    const stored = rectangle({
      left: trim[0] / width,
      right: (trim[0] + trim[2]) / width,
      bottom: trim[1] / height,
      top: (trim[1] + trim[3]) / height,
    });
    for (const piece of piePieces(node)) {
      const inPicture = piece.map(([x, y, u, v]) => [flipX ? 1 - u : u, flipY ? 1 - v : v, x, y] as const);
      for (const part of clipped(inPicture, picture.trim ? [{ pieces: [stored], isInverted: false }] : [])) {
        const [perU, perV] = [uv[2] / trim[2], uv[3] / trim[3]];
        this.polygon(
          part.map(([u, v, x, y]) => [
            x,
            y,
            uv[0] + (u * width - trim[0]) * perU,
            uv[1] + (v * height - trim[1]) * perV,
          ]),
          color,
        );
      }
    }
  }

  private drawText({ node, alpha, adjustment }: Placed): void {
    const { painter, matrix: m } = this;
    const { pixelRatio } = painter;
    // The screen's own scale is met exactly, since it seldom changes and small text blurs at any other.
    const base = this.frame ? 1 : Math.max(...adjustment);
    const snap = ([x, y]: Vec2): Vec2 =>
      [x, y].map(
        (part, axis) =>
          (Math.round((part * m[axis * 4] + m[9 + axis]) * pixelRatio) / pixelRatio - m[9 + axis]) / m[axis * 4],
      ) as Vec2;
    drawText(this, {
      layout: cachedLayout(painter.world.game.bundle, node, node.size[0]),
      box: boxOf(node),
      alignment: [...PIVOTS[node.pivot]],
      colors: textColors(node, node.color, alpha),
      resolution: (this.frame ? painter.pixelsPerUnit : pixelRatio * base) * magnificationOf(m, base),
      material: this.materialOf(node),
      blend: node.blendMode,
      snap: !this.frame && m[1] === 0 && m[3] === 0 && m[0] * m[4] !== 0 ? snap : undefined,
    });
  }

  private drawEffects(node: GuiNode, color: Color): void {
    const { painter } = this;
    for (const effect of node.effects) {
      for (const [i, desc] of emittersIn(painter.world.game.bundle, effect.particles).entries()) {
        const schedule = scheduleAt(desc, painter.time - effect.startedAt, effect.end);
        if (!schedule || schedule.newestAge >= desc.lifetime[1]) continue;
        const uniforms = uniformsOf(desc, emitterSeed(effect.seed, desc, i), schedule, this.matrix, color);
        const { geometry } = quadsOf(effect, i, schedule, undefined);
        painter.mesh({
          geometry,
          material: LOCAL_MATERIAL,
          texture: textureOf(desc, this.textures),
          blend: desc.blendMode,
          uniforms,
        });
      }
    }
  }
}

/** On the screen, or through `frame` in the world. */
export function drawNodes(painter: Painter, state: GuiState, frame?: Affine): void {
  const nodePainter = new NodePainter(painter, state, frame);
  for (const placed of placeAll(state)) nodePainter.draw(placed);
}
