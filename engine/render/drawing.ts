import type { Affine, Bounds } from '../base/math/affine';
import type { Vec2 } from '../base/math/quaternion';
import type { Color } from '../document/schema/fields';
import type { Component } from '../world/component';
import type { Entity } from '../world/entity';
import type { Game } from '../world/game';
import type { ScreenRect, View } from '../world/view';
import type { World } from '../world/world';
import type { Lens, RenderCommand } from './commands';
import type { PassSorter } from './sorter';

/** Pixels on the GPU, with premultiplied alpha. v runs from 0 at the top of the picture to 1 at its bottom. */
export interface Texture {
  readonly id: number;
  readonly width: number;
  readonly height: number;
}

/** A value for a uniform: a number, the numbers of a vector, matrix or array, or a texture. */
export type Uniform = number | readonly number[] | Float32Array | Int32Array | Uint32Array | Texture;

/** Where a project's material comes from. Each stage lists its files by their source numbers in `#line`. */
export interface ShaderFiles {
  material: string;
  vertex: readonly string[];
  fragment: readonly string[];
}

export interface Sampler {
  name: string;
  /** `repeatU` clamps v, so that the top of a strip never blends into its bottom. */
  wrap: 'clamp' | 'repeat' | 'mirror' | 'repeatU';
  /** For v, where that differs. */
  wrapV?: 'clamp' | 'repeat' | 'mirror';
  filter: 'project' | 'linear' | 'nearest';
}

/** Column-major 4x4 matrices, and seconds. */
export interface DrawEnvironment {
  view: readonly number[];
  projection: readonly number[];
  /** Absent for vertices that are in world space already. */
  world?: readonly number[];
  time: number;
}

/**
 * Shaders in GLSL ES 3.00, without the version line. Both get `viewMatrix`, `projectionMatrix` and `sampler2D image`
 * if they declare them. The fragment shader writes premultiplied alpha.
 */
export interface Material {
  /** Batches key on it, so it must differ wherever the shaders or the uniforms do. */
  readonly key: string;
  /** Passes select by these. */
  readonly tags: readonly string[];
  readonly vertex: string;
  readonly fragment: string;
  /** Every other uniform, with the value that it has unless a mesh gives another. Read at each draw. */
  readonly uniforms?: Record<string, Uniform>;
  /** The uniforms that follow from what is drawn, and from where it is seen. */
  derive?(situation: DrawEnvironment): Record<string, Uniform>;
  /** It takes the vertices of a mesh as they are, and places them itself. */
  readonly isLocal?: boolean;
  /** Set for a project's material, whose shaders may be faulty. */
  readonly files?: ShaderFiles;
  readonly samplers?: readonly Sampler[];
  /** It looks different as time passes, with no need to write its quads again. */
  readonly usesTime?: boolean;
}

export type BlendMode = 'alpha' | 'add' | 'multiply' | 'screen';

export interface Attribute {
  readonly values: Float32Array;
  /** Numbers a vertex. */
  readonly size: number;
  /** Raise it after writing to `values`, to have them uploaded again. */
  version: number;
  /** The runs of vertices, each a start and a count, that differ from the version before. By default, all. */
  changed?: [number, number][];
}

/** Vertices that stay on the GPU for as long as this object keeps being drawn. */
export interface Geometry {
  /** May be empty, for a shader that works from `gl_VertexID`. */
  readonly attributes: Readonly<Record<string, Attribute>>;
  /** Triangles; or a number of quads, each four vertices: bottom left, bottom right, top right, top left. */
  readonly indices: Uint32Array | number;
  /** The indices are pairs, each a line one pixel wide. */
  readonly isLines?: boolean;
}

/** What sets a model apart: it tests and writes depth, and a render script's material and states apply to it. */
export interface Solid {
  /** From its vertices to the world, as a column-major 4x4. Absent when they are in world space. */
  world?: readonly number[];
  /** Its triangles have been turned over, by a negative scale. */
  isMirrored: boolean;
  isDoubleSided: boolean;
  /** It writes no depth. */
  isTranslucent: boolean;
  /** How its picture is read, unless the material says. */
  sampler?: Omit<Sampler, 'name'>;
}

export interface MeshDraw {
  geometry: Geometry;
  material: Material;
  texture: Texture;
  blend: BlendMode;
  uniforms: Record<string, Uniform>;
  solid?: Solid;
  /** The first of the geometry's indices to draw, and how many. By default, all. */
  range?: [number, number];
  /** Parts of it that stand at different heights, for sorting among other things. Together they are all of it, in order. */
  strips?(): readonly Strip[];
}

export interface Strip {
  /** In world space. Infinity for what lies flat beneath everything. */
  y: number;
  /** As in `MeshDraw.range`. */
  first: number;
  count: number;
}

/** What helps to decode an asset. */
export interface AssetTools {
  /** Another file of the project. When that changes, the asset is decoded again. */
  read(path: string): Promise<Uint8Array>;
  /** Decodes a picture, which lasts as long as the asset does. With `ignoresAlpha`, even its clear pixels show their colours. */
  image(bytes: Uint8Array, ignoresAlpha?: boolean): Promise<Texture>;
}

/** A picture that stands in for an image of the project, or for one that has no file. */
export interface Replacement {
  /** The picture is painted again when this changes. */
  version: unknown;
  paint(original: (path: string) => CanvasImageSource): OffscreenCanvas;
}

export interface Textures {
  /** Grows whenever an image or a font has loaded. */
  readonly revision: number;
  /** The project is pixel art, so what is painted should have hard edges, and one pixel to a unit. */
  readonly isPixelArt: boolean;
  /** One white pixel. */
  readonly white: Texture;
  /** One transparent pixel. */
  readonly blank: Texture;
  /** A project image. Transparent while it loads, and a checked placeholder if it cannot be loaded. */
  image(path: string): Texture;
  /** Whether a script has put pixels of its own in the place of a project image. */
  isReplaced(path: string): boolean;
  /** A picture that `paint` makes. It is cached by `key` for as long as it keeps being drawn, at this `version`. */
  painted(key: string, paint: () => OffscreenCanvas | ImageBitmap, version?: unknown): Texture;
  /** Rows of `width` texels of four floats each, for `texelFetch`. It is uploaded at each call, and kept under `name`. */
  numbers(name: string, values: Float32Array, width: number): Texture;
  /** Six images, in the order +x, -x, +y, -y, +z, -z. */
  cube(paths: readonly string[]): Texture;
  /** Any other file, decoded once. Undefined while it loads, and if `decode` throws, which is reported by its path. */
  asset<T extends object>(path: string, decode: (bytes: Uint8Array, tools: AssetTools) => Promise<T>): T | undefined;
  /** From now on `image` gives these, by path, and no earlier ones. */
  replace(replacements: ReadonlyMap<string, Replacement>): void;
  /** What an image was decoded to, for painting with. */
  pixelsOf(texture: Texture): CanvasImageSource;
  /** Pages of pictures, each with its mip levels. They are kept under `name` until `version` changes. */
  pages(name: string, version: string, paint: () => OffscreenCanvas[][]): Texture[];
  /** The CSS family of a project font; a sans-serif one for an empty path, or while it loads. `fallbacks` follow it. */
  fontFamily(path: string, fallbacks?: readonly string[]): string;
}

export interface DrawContext {
  readonly world: World;
  readonly textures: Textures;
  /** The world's time at the moment being drawn, which lies between its last two steps. */
  readonly time: number;
  /** Device pixels to a world unit, rounded up to a power of two. */
  readonly pixelsPerUnit: number;
}

export interface Painter extends DrawContext {
  /** Device pixels to one of the game's CSS pixels. */
  readonly pixelRatio: number;
  /** Each lens that this frame draws through, for leaving out what none of them sees. */
  readonly lenses: readonly Lens[];
  /** From the component's own space to the world's, at the moment being drawn. It is reused: copy what you keep. */
  readonly matrix: Affine;
  /** Sets how the quads that follow are drawn. Neighbours that agree on all three share a draw call. */
  use(material: Material, texture: Texture, blend: BlendMode): void;
  /** A rectangle in the component's space. (`u0`, `v0`) is the texture at its top left. */
  quad(
    left: number,
    bottom: number,
    right: number,
    top: number,
    u0: number,
    v0: number,
    u1: number,
    v1: number,
    color: Color,
  ): void;
  /** Any four corners, in the component's space: x, y, u and v for each, counter-clockwise. Two may be one. */
  corners(vertices: readonly number[], color: Color): void;
  /** Says that what it has drawn depends on `lenses`, so that it is drawn again in the next frame. */
  followView(): void;
  /** A draw call of its own, in its place in the order. */
  mesh(draw: MeshDraw): void;
  /** Says that this component looks different as time passes, so it is drawn again in the next frame. */
  keepDrawing(): void;
}

/** Draws the components of one type. It only reads the world. */
export interface Drawer<Data extends object = object, State = unknown> {
  /** The name of the component type. */
  type: string;
  /** The tags of its material, which decide its pass. */
  tags(component: Component<Data, State>, context: DrawContext): readonly string[];
  /** Within a pass, a higher layer draws later whatever its z. */
  layer?(component: Component<Data, State>): number;
  /** Added to its world z for sorting. */
  zOffset?(component: Component<Data, State>, part: number): number;
  /** How many parts it has, at least 1. Each is sorted and drawn on its own, so other things can lie between them. */
  parts?(component: Component<Data, State>): number;
  /** It draws only what is in view, so `draw` runs every frame. Unlike `animated`, this asks for no frames. */
  culls?: boolean;
  /** It looks different as time passes, so `draw` runs every frame. Otherwise it runs only after a change. */
  animated?: boolean;
  /** It only calls `quad`, and never looks at the matrix, so a move alone needs no `draw`. */
  rigid?: boolean;
  draw(component: Component<Data, State>, painter: Painter, part: number): void;
  /** What it covers, in its own space, for picking and framing. */
  bounds(component: Component<Data, State>, context: DrawContext): Bounds | undefined;
}

export interface Frame {
  /** How far between the last two steps, from 0 to 1. */
  alpha: number;
  /** In the pixels that the game is drawn with: those of the device, or those of its pixel art. */
  screen: Vec2;
}

/** A closed line in an object's own space. */
export interface Outline {
  entity: Entity;
  points: Vec2[];
  /** A CSS colour. */
  color: string;
}

export interface CommandFrame extends Frame {
  /** The views of the game's cameras, first to last. */
  views: View[];
  /** What the frame is: the game, an editor's preview of one camera, or an editor's own view of a scene. */
  purpose: 'game' | 'inset' | 'scene';
  /** The part of the canvas that shows the game. */
  area: ScreenRect;
  textures: Textures;
  /** The outlines from every feature. */
  outlinesOf(world: World): Outline[];
  /** What one camera component sees. */
  viewOf(world: World, camera: Component): View | undefined;
}

/** What a feature exports from `drawing.ts`. */
export interface Drawing {
  /** Shapes that the game never draws, for play mode to show over it. */
  outlines?(world: World): Outline[];
  drawers?: Drawer[];
  /** Those of the component types that only a game knows. It is asked before each frame. */
  drawersOf?(game: Game): Drawer[];
  /** Hears of each asset of a scene before that is first drawn, and asks for its own, so that nothing pops in. */
  preload?(path: string, textures: Textures): void;
  /** Runs before each frame. What it returns, a project's shaders get by declaring it. */
  prepare?(game: Game, frame: Frame & Pick<CommandFrame, 'views' | 'textures'>): Record<string, Uniform> | undefined;
  /** Asked once before each frame. When it has grown, everything is drawn again. */
  epoch?(textures: Textures): number;
  /** The views to draw, first to last. None leaves the choice to another world, or to the default view. */
  views?(world: World, frame: Frame): View[];
  viewOf?(world: World, camera: Component, frame: Frame): View | undefined;
  /** A game's whole frame, in place of the default order. An editor's viewport does not ask. */
  commands?(game: Game, frame: CommandFrame): RenderCommand[] | undefined;
  /** Changes or adds to a frame, whoever made it. Features take turns in the catalog's order. */
  revise?(game: Game, commands: RenderCommand[], frame: CommandFrame): RenderCommand[];
  /** Called once for each pass. */
  createSorter?(): PassSorter;
  /** Variable fonts that it brings along, in base64, by the name that `fontFamily` knows them by. */
  fonts?: Record<string, string>;
}
