import { drawSliced, type Picture, pictureOf } from '../../../assets/atlas/drawing/picture';
import { materialOf } from '../../../assets/material/drawing/materials';
import type { TextPainter } from '../../../assets/text/drawing/placement';
import { drawText, magnificationOf, textColors } from '../../../assets/text/drawing/text';
import { shownLayout } from '../../../assets/text/shown-text';
import { type Affine, identity, multiply } from '../../../base/math/affine';
import type { Vec2 } from '../../../base/math/quaternion';
import type { Color } from '../../../document/schema/fields';
import type { DrawContext, Painter, Texture } from '../../../render/drawing';
import { emitterSeed, LOCAL_MATERIAL, quadsOf, scheduleAt, textureOf, uniformsOf } from '../../particles/api';
import { emittersIn } from '../effects';
import { GUI_SKINS, type Part, type Skin } from '../extensions';
import { PIVOTS } from '../fields';
import type { GuiNode, GuiState, MadeTexture } from '../nodes';
import { boxOf, type Placed, placeAll } from '../placement';
import { placePart } from './parts';
import { type Clipper, clipped, type Polygon, piePieces, rectangle, transformed } from './polygons';
import { drawRounded } from './rounded';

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

const isRounded = (node: GuiNode): boolean =>
  node.kind === 'box' && node.cornerRadius + node.borderWidth > 0 && !(node.image || node.atlas || node.madeTexture);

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

  draw(placed: Placed, clippers = this.clippersOf(placed.parent)): void {
    const { node, alpha } = placed;
    if (!node.visible || alpha <= 0 || (node.clip && !node.clipVisible)) return;
    this.matrix = this.flatMatrix(placed);
    this.clippers = clippers;
    const color: Color = [node.color[0], node.color[1], node.color[2], alpha];
    if (node.kind === 'text') this.drawText(placed);
    else if (node.kind === 'particles') this.drawEffects(node, color);
    else if (isRounded(node)) this.drawRounded(placed, color);
    else if (node.kind !== 'group') this.drawShape(node, color);
  }

  drawParts(placed: Placed, parts: Skin['parts'], tint: Skin['tint'], clippers = this.clippersOf(placed.parent)): void {
    const { node, alpha } = placed;
    const cutTo = ({ within }: Part): Clipper[] =>
      within ? [{ pieces: [transformed(this.flatMatrix(placed), rectangle(within))], isInverted: false }] : [];
    for (const part of node.visible ? parts : []) {
      if (part !== 'self') this.draw(placePart(placed, part), [...clippers, ...cutTo(part)]);
      else if (!tint) this.draw(placed);
      else {
        const color = node.color.map((value, i) => value * tint[i]) as Color;
        this.draw({ ...placed, node: { ...node, color }, alpha: alpha * tint[3] });
      }
    }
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

  /** Pixels to one of the node's units. The screen's own scale is met exactly, since it seldom changes and small text blurs at any other. */
  private resolutionOf({ adjustment }: Placed): number {
    const { painter, frame } = this;
    const base = frame ? 1 : Math.max(...adjustment);
    return (frame ? painter.pixelsPerUnit : painter.pixelRatio * base) * magnificationOf(this.matrix, base);
  }

  private drawRounded(placed: Placed, color: Color): void {
    const { node } = placed;
    const { cornerRadius: radius, borderWidth, borderColor } = node;
    const use = (texture: Texture): void => this.use(this.materialOf(node), texture, node.blendMode);
    const box = { bounds: boxOf(node), radius, resolution: this.resolutionOf(placed) };
    const { isHollow } = node as Partial<Part>;
    if (!isHollow && radius > 0) drawRounded(this, use, box, color);
    else if (!isHollow) this.drawShape(node, color);
    const [r, g, b, alpha] = borderColor;
    if (borderWidth > 0) drawRounded(this, use, { ...box, line: borderWidth }, [r, g, b, alpha * color[3]]);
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

  private drawText(placed: Placed): void {
    const { node, alpha } = placed;
    const { painter, matrix: m } = this;
    const { pixelRatio } = painter;
    const snap = ([x, y]: Vec2): Vec2 =>
      [x, y].map(
        (part, axis) =>
          (Math.round((part * m[axis * 4] + m[9 + axis]) * pixelRatio) / pixelRatio - m[9 + axis]) / m[axis * 4],
      ) as Vec2;
    drawText(this, {
      data: node,
      context: painter,
      layout: shownLayout(painter.world.game, node, node.size[0]),
      box: boxOf(node),
      alignment: [...PIVOTS[node.pivot]],
      colors: textColors(node, node.color, alpha),
      resolution: this.resolutionOf(placed),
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

function isUnder(placed: Placed | undefined, above: Placed): boolean {
  return placed !== undefined && (placed === above || isUnder(placed.parent, above));
}

/** On the screen, or through `frame` in the world. */
export function drawNodes(painter: Painter, state: GuiState, frame?: Affine): void {
  const { world } = painter;
  const nodePainter = new NodePainter(painter, state, frame);
  const skinOf = world.game.services.find(GUI_SKINS);
  /** The nodes that have parts to draw once their children are done, outermost first. */
  const waiting: [Placed, Part[]][] = [];
  const popups: [Placed, Part[]][] = [];
  const finishBefore = (next?: Placed): void => {
    while (waiting.length > 0 && !isUnder(next, waiting[waiting.length - 1][0]))
      nodePainter.drawParts(...(waiting.pop() as [Placed, Part[]]), undefined);
  };
  for (const placed of placeAll(state)) {
    finishBefore(placed);
    const skin = placed.node.extras && skinOf?.({ world, state }, placed.node);
    if (!skin) nodePainter.draw(placed);
    else nodePainter.drawParts(placed, skin.parts, skin.tint);
    if (skin?.over) waiting.push([placed, skin.over]);
    if (skin?.popup) popups.push([placed, skin.popup]);
  }
  finishBefore();
  for (const [placed, parts] of popups) nodePainter.drawParts(placed, parts, undefined, []);
}
