import { type JsonObject, own } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { resourcePath } from '../../compat/defold/path-endings';
import { checkValues } from '../../document/schema/field-check';
import type { CallContext } from '../../scripting/api/api';
import { readArguments } from '../../scripting/api/arguments';
import { PLAYBACK_NAMES } from '../../scripting/api/playback';
import type { Game } from '../../world/game';
import type { Memory } from '../../world/systems';
import { type Atlas, atlasIn, type FrameShape, shapeOf } from '../atlas/atlas';
import { atlasFields } from '../atlas/format';
import { type Piece, RESOURCES } from './state';
import { requireTexture } from './textures';

/** Pixels around each frame of a texture that is put together for a script. */
const MARGIN = 2;
const TABLE = { texture: 'hash', animations: 'list', geometries: 'list' } as const;
const GEOMETRY = { uvs: 'list', id: 'hash?', pivot_x: 'number?', pivot_y: 'number?', rotated: 'boolean?' } as const;
const ANIMATION = {
  id: 'hash',
  frame_start: 'number?',
  frame_end: 'number?',
  frames: 'list?',
  playback: 'number?',
  fps: 'number?',
  flip_horizontal: 'boolean?',
  flip_vertical: 'boolean?',
} as const;

/** Lays the atlases that scripts make over those of the bundle, where everything that shows an atlas looks for it. */
export class AtlasOverlay implements Memory {
  private readonly game: Game;
  private atlases: Record<string, JsonObject> = {};
  /** What each of those hides. */
  private readonly hidden = new Map<string, JsonObject | undefined>();

  constructor(game: Game) {
    this.game = game;
  }

  /** Without `values`, it takes back what was set. Returns whether the path had been set. */
  set(path: string, values?: JsonObject): boolean {
    const { [path]: old, ...others } = this.atlases;
    this.apply(values ? { ...others, [path]: values } : others);
    return old !== undefined;
  }

  save(): Uint8Array {
    return new TextEncoder().encode(JSON.stringify(this.atlases));
  }

  restore(bytes: Uint8Array): void {
    const text = new TextDecoder().decode(bytes);
    if (text !== JSON.stringify(this.atlases)) this.apply(JSON.parse(text));
  }

  private apply(atlases: Record<string, JsonObject>): void {
    const data = { ...this.game.bundle.data };
    for (const [path, original] of this.hidden) {
      if (original) data[path] = original;
      else delete data[path];
    }
    this.hidden.clear();
    for (const path of Object.keys(atlases)) this.hidden.set(path, own(data, path));
    this.atlases = atlases;
    this.game.bundle = { ...this.game.bundle, data: { ...data, ...atlases } };
  }
}

/** The values of an atlas file, from Defold's table. Each frame is the rectangle around its `uvs`. */
export function atlasFromTable(context: CallContext, table: object): JsonObject {
  const { texture, animations, geometries } = readArguments(context, TABLE, table) as {
    texture: string;
    animations: object[];
    geometries: object[];
  };
  const image = resourcePath(texture);
  requireTexture(context.game, image);
  const regions = geometries.map((geometry, i) => {
    const given = readArguments(context, GEOMETRY, Object(geometry));
    const [xs, ys] = [0, 1].map((axis) => (given.uvs as number[]).filter((_, k) => k % 2 === axis).map(Math.round));
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const rect = [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
    if (!(rect[2] > 0 && rect[3] > 0)) throw new Error(`The uvs of geometry ${i + 1} enclose no pixels.`);
    const pivot = [Number(given.pivot_x ?? 0.5), 1 - Number(given.pivot_y ?? 0.5)];
    return { name: String(given.id ?? `frame_${i + 1}`), image, rect, pivot, rotated: given.rotated === true };
  });
  const clips = animations.map((animation) => {
    const given = readArguments(context, ANIMATION, Object(animation));
    const {
      frame_start: start = 1,
      frame_end: end = start + 1,
      playback = 1,
      fps = 30,
    } = given as Record<string, number>;
    const range = Array.from({ length: Math.min(end - start, regions.length + 1) }, (_, i) => start + i);
    const numbers = (given.frames as number[] | undefined) ?? range;
    if (numbers.length === 0 || !numbers.every((number) => regions[number - 1]))
      throw new Error(
        `The frames of "${given.id}" must be among the ${regions.length} geometries, with frame_end one past the last.`,
      );
    const frames = numbers.map((number) => regions[number - 1].name);
    const [flipX, flipY] = [given.flip_horizontal === true, given.flip_vertical === true];
    return {
      name: String(given.id),
      frames,
      fps: fps || 30,
      playback: PLAYBACK_NAMES[playback] ?? playback,
      flipX,
      flipY,
    };
  });
  const values = { regions, animations: clips };
  const [finding] = checkValues(atlasFields, values);
  if (finding) throw new Error(finding.message);
  return values;
}

function shapesOf(game: Game, { frames }: Atlas): FrameShape[] {
  return frames.map((frame) => {
    const { width, height } = requireTexture(game, frame.image);
    return shapeOf(frame, [width, height]);
  });
}

/** Puts the frames of several images on one texture, in rows, and gives the same atlas cut from that. */
function gathered(game: Game, image: string, atlas: Atlas): JsonObject {
  const shapes = shapesOf(game, atlas);
  const sides = shapes.map(({ rect }): Vec2 => [rect[2] + 2 * MARGIN, rect[3] + 2 * MARGIN]);
  const area = sides.reduce((sum, [w, h]) => sum + w * h, 0);
  // A small one is wide, as Defold's are: scripts count on a pair of pictures lying side by side.
  const least = Math.ceil(Math.max(Math.sqrt(area), Math.min(1024, Math.sqrt(area * 2.5))));
  const width = sides.reduce((widest, [w]) => Math.max(widest, w), least);
  let [x, y, height] = [0, 0, 0];
  const pieces = sides.map(([w, h], i): Piece => {
    if (x + w > width) [x, y] = [0, height];
    [x, height] = [x + w, Math.max(height, y + h)];
    return { image: atlas.frames[i].image, rect: shapes[i].rect, at: [x - w + MARGIN, y + MARGIN] };
  });
  game.resource(RESOURCES).textures.set(image, { width, height, pieces });
  const regions = shapes.map(({ rect, rotated, trim, size, pivot }, i) => ({
    name: atlas.frames[i].name,
    image,
    rect: [...pieces[i].at, rect[2], rect[3]],
    rotated,
    sourceSize: size,
    offset: [trim[0], trim[1]],
    pivot,
  }));
  return { regions, animations: atlas.data.animations };
}

/** Defold's table for an atlas. It has one texture, which is made now if its frames come from several images. */
export function tableFromAtlas(game: Game, overlay: AtlasOverlay, path: string): object {
  const atlas = atlasIn(game.bundle, path);
  if (!atlas || atlas.frames.length === 0)
    throw new Error(`There is no atlas ${path} with any frames. Write its path as one string.`);
  const [texture, other] = new Set(atlas.frames.map(({ image }) => image));
  if (other) {
    overlay.set(path, gathered(game, path.replace(/json$/, 'png'), atlas));
    return tableFromAtlas(game, overlay, path);
  }
  const shapes = shapesOf(game, atlas);
  const corners = (x: number, y: number, w: number, h: number): number[] => [x, y, x, y + h, x + w, y + h, x + w, y];
  const geometries = shapes.map(({ rect, rotated, trim, size, pivot }, i) => ({
    id: atlas.frames[i].name,
    width: size[0],
    height: size[1],
    pivot_x: pivot[0],
    pivot_y: 1 - pivot[1],
    rotated,
    vertices: corners(...trim),
    uvs: corners(...rect),
    indices: [0, 1, 2, 0, 2, 3],
  }));
  const animations = Array.from(atlas.clips, ([id, { steps, frameCount, flipX, flipY }]) => {
    const { fps = 30, playback = 'none' } = atlas.data.animations.find(({ name }) => name === id) ?? {};
    const frames = steps
      .slice(0, frameCount)
      .sort((a, b) => a.tile - b.tile)
      .map(({ frame }) => frame + 1);
    const [width, height] = shapes[frames[0] - 1].size;
    return {
      id,
      width,
      height,
      fps,
      frames,
      frame_start: frames[0],
      frame_end: frames[0] + frameCount,
      playback: PLAYBACK_NAMES.indexOf(playback),
      flip_horizontal: flipX,
      flip_vertical: flipY,
    };
  });
  return { texture, geometries, animations };
}
