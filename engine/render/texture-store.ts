import { CubeTexture, DataTexture, FloatType, type Texture as GpuTexture, RGBAFormat, RGBFormat } from 'three';
import { fromBase64 } from '../base/base64';
import { Emitter } from '../base/emitter';
import { imageSize } from '../base/image-size';
import type { Vec2 } from '../base/math/quaternion';
import type { Problem } from '../base/problem';
import { MEGABYTE, reducedSize } from '../base/texture-size';
import type { Settings } from '../document/schema/settings';
import type { AssetTools, Replacement, Texture, Textures } from './drawing';
import { type AssetReader, FileLoads } from './file-loads';
import { FontStore, SYSTEM_FAMILIES } from './font-store';
import { createGpuTexture, paintSquare } from './gpu-textures';
import { type DecodedImage, decodeImage } from './image-decoding';
import { TextureBudget } from './texture-budget';

export interface StoredTexture extends Texture {
  readonly gpu: GpuTexture;
}

type Versioned = StoredTexture & { version?: unknown };

interface Asset {
  decode(bytes: Uint8Array, tools: AssetTools): Promise<object>;
  value?: object;
  /** The files that it is made from, and the pictures that it made. */
  sources: Set<string>;
  pictures: StoredTexture[];
}

/**
 * Loads images and fonts when they are first drawn, or ahead of that, and owns every texture.
 *
 * Whatever keeps a texture asks for it again when `revision` has grown. So what has been asked for since then includes
 * all that is in use, and the rest can be let go of.
 */
export class TextureStore implements Textures {
  readonly white: StoredTexture;
  readonly blank: StoredTexture;
  /** Fires when something has loaded or failed, after which all that was drawn is out of date. */
  readonly changes = new Emitter();
  /** By path, the assets that could not be loaded. */
  readonly failures: ReadonlyMap<string, Problem>;
  revision = 0;
  isPixelArt = false;
  /** The longest side that the graphics card takes. Larger pictures and pages are reduced. */
  gpuSide = Infinity;
  private readonly loads: FileLoads;
  private readonly fonts: FontStore;
  private readonly placeholder: StoredTexture;
  private readonly images = new Map<string, StoredTexture>();
  private readonly paintings = new Map<string, Versioned>();
  private readonly tables = new Map<string, StoredTexture>();
  private readonly replaced = new Map<string, Versioned>();
  private readonly assets = new Map<string, Asset>();
  /** Atlas pages and cube maps, by name. */
  private readonly pageSets = new Map<string, { version: string; pages: StoredTexture[] }>();
  private readonly budget = new TextureBudget();
  /** The paths that drawing has asked for since `revision` grew, and the same as of the last frame. */
  private asked = new Set<string>();
  private drawn = this.asked;
  /** The paths that stay loaded although they are not drawn. */
  private kept: ReadonlySet<string> = new Set();
  /** Loading ahead of their first use, so their arrival changes nothing that was drawn. */
  private readonly early = new Set<string>();
  private isReleaseDue = false;
  private isFitted = true;
  private isCrisp = false;
  /** How often the budget has halved the sharpest picture that `pixelsOf` has given out, since `pages` began to paint. */
  private leastHalvings = Infinity;
  private lastId = 0;

  /** `ownFonts` are in base64, by name. */
  constructor(read: AssetReader, ownFonts: Record<string, string> = {}) {
    this.loads = new FileLoads(
      async (path) => (Object.hasOwn(ownFonts, path) ? fromBase64(ownFonts[path]) : read(path)),
      (path) => {
        if (!this.early.delete(path)) this.invalidate();
        this.changes.emit();
      },
    );
    this.failures = this.loads.failures;
    this.fonts = new FontStore(this.loads, Object.keys(ownFonts));
    this.white = this.upload(paintSquare(1, () => '#fff'));
    this.blank = this.upload(paintSquare(1, () => '#0000'));
    this.placeholder = this.upload(paintSquare(64, (x, y) => ((x + y) % 2 ? '#2a1630' : '#e040c8')));
  }

  image(path: string): StoredTexture {
    return this.replaced.get(path) ?? this.original(path);
  }

  isReplaced(path: string): boolean {
    return this.replaced.has(path);
  }

  private original(path: string): StoredTexture {
    this.asked.add(path);
    if (!this.images.has(path)) this.preload(path);
    if (this.early.size > 0) this.early.delete(path);
    return this.images.get(path) as StoredTexture;
  }

  /** Loads a picture ahead of its first use. With its `size`, the budget counts it before any is decoded. */
  preload(path: string, size?: Vec2): void {
    if (this.images.has(path)) return;
    this.images.set(path, this.blank);
    this.early.add(path);
    this.budget.count(path, size);
    this.loadImage(path);
  }

  painted(key: string, paint: () => OffscreenCanvas | ImageBitmap, version?: unknown): StoredTexture {
    const known = this.paintings.get(key);
    if (known && known.version === version) return known;
    const source = paint();
    const isSameSize = known?.width === source.width && known.height === source.height;
    if (isSameSize) Object.assign(known.gpu, { image: source, needsUpdate: true });
    else known?.gpu.dispose();
    const texture = Object.assign(isSameSize ? known : this.upload(source, this.isPixelArt), { version });
    this.paintings.set(key, texture);
    return texture;
  }

  numbers(name: string, values: Float32Array, width: number): StoredTexture {
    const known = this.tables.get(name);
    const height = values.length / 4 / width;
    if (known?.width === width && known.height === height) {
      Object.assign(known.gpu, { image: { data: values, width, height }, needsUpdate: true });
      return known;
    }
    known?.gpu.dispose();
    const gpu = new DataTexture(values, width, height, RGBAFormat, FloatType);
    this.tables.set(name, { id: ++this.lastId, width, height, gpu });
    return this.numbers(name, values, width);
  }

  cube(paths: readonly string[]): StoredTexture {
    const faces = paths.map((path) => this.image(path));
    const [name, version] = [`cube ${paths}`, faces.map(({ id }) => id).join()];
    this.asked.add(name);
    const known = this.pageSets.get(name);
    if (known?.version === version) return known.pages[0];
    known?.pages[0].gpu.dispose();
    // Faces must be square and of one size, whatever the files are.
    const side = Math.max(...faces.map(({ width }) => width));
    const squares = faces.map((face) => {
      const canvas = new OffscreenCanvas(side, side);
      canvas.getContext('2d')?.drawImage(this.pixelsOf(face), 0, 0, side, side);
      return canvas;
    });
    const gpu = Object.assign(new CubeTexture(squares), { needsUpdate: true });
    this.pageSets.set(name, { version, pages: [{ id: ++this.lastId, width: side, height: side, gpu }] });
    return this.cube(paths);
  }

  asset<T extends object>(path: string, decode: (bytes: Uint8Array, tools: AssetTools) => Promise<T>): T | undefined {
    this.asked.add(path);
    if (!this.assets.has(path)) this.loadAsset(path, { decode, sources: new Set([path]), pictures: [] });
    return this.assets.get(path)?.value as T | undefined;
  }

  replace(replacements: ReadonlyMap<string, Replacement>): void {
    for (const [path, { gpu, version }] of this.replaced) {
      if (replacements.has(path) && replacements.get(path)?.version === version) continue;
      gpu.dispose();
      this.replaced.delete(path);
      this.invalidate();
    }
    for (const [path, { version, paint }] of replacements) {
      if (this.replaced.has(path)) continue;
      const canvas = paint((source) => this.pixelsOf(this.original(source)));
      this.replaced.set(path, { ...this.upload(canvas, this.isCrisp), version });
      this.invalidate();
    }
  }

  pixelsOf(texture: Texture): CanvasImageSource {
    const source = (texture as StoredTexture).gpu.image as ImageBitmap;
    this.leastHalvings = Math.min(this.leastHalvings, Math.round(Math.log2(texture.width / source.width)));
    if (source.width === texture.width) return source;
    // It was reduced to fit the budget, and painting goes by its own pixels.
    const canvas = new OffscreenCanvas(texture.width, texture.height);
    canvas.getContext('2d')?.drawImage(source, 0, 0, texture.width, texture.height);
    return canvas;
  }

  pages(name: string, version: string, paint: () => OffscreenCanvas[][]): StoredTexture[] {
    this.asked.add(name);
    const known = this.pageSets.get(name);
    if (known?.version === version) return known.pages;
    for (const { gpu } of known?.pages ?? []) gpu.dispose();
    this.leastHalvings = Infinity;
    const pages = paint().map((all) => {
      // Pages of pictures that were reduced to fit the budget are reduced as much.
      const toFit = Math.ceil(Math.log2(Math.max(all[0].width, all[0].height) / this.gpuSide));
      const halvings = Math.max(toFit, this.leastHalvings < Infinity ? this.leastHalvings : 0);
      const levels = all.slice(Math.min(halvings, all.length - 1));
      const page = { ...this.upload(levels[0], this.isCrisp), width: all[0].width, height: all[0].height };
      page.gpu.generateMipmaps = false;
      if (!this.isCrisp) page.gpu.mipmaps = levels as unknown as HTMLCanvasElement[];
      return page;
    });
    this.pageSets.set(name, { version, pages });
    return pages;
  }

  fontFamily(path: string, fallbacks: readonly string[] = []): string {
    let families = this.fonts.familyOf(path);
    for (const fallback of fallbacks) families += this.fonts.familyOf(fallback);
    return families + SYSTEM_FAMILIES;
  }

  /** See `FileLoads.settled`. */
  settled(path?: string): Promise<void> {
    return this.loads.settled(path);
  }

  settledFonts(): Promise<void> {
    return this.fonts.settled();
  }

  /** Loads a file again, if it is in use. The old picture stays until the new one is ready. */
  refresh(path: string): void {
    if (this.images.has(path)) this.loadImage(path);
    this.fonts.refresh(path);
    for (const [name, asset] of this.assets) if (asset.sources.has(path)) this.loadAsset(name, asset);
  }

  configure({ textureFilter, textureBudget, pixelArt }: Settings): void {
    if (this.budget.limit !== textureBudget * MEGABYTE) this.isFitted = false;
    this.budget.limit = textureBudget * MEGABYTE;
    if (this.isPixelArt !== pixelArt) {
      this.isPixelArt = pixelArt;
      for (const { gpu } of this.paintings.values()) gpu.dispose();
      this.paintings.clear();
      this.invalidate();
    }
    const isCrisp = pixelArt || textureFilter === 'nearest';
    if (this.isCrisp === isCrisp) return;
    this.isCrisp = isCrisp;
    for (const path of this.images.keys()) this.loadImage(path);
  }

  /** After the next frame, lets go of every other picture and model that it did not draw. Fonts stay. */
  keepOnly(paths: ReadonlySet<string>): void {
    this.kept = paths;
    this.isReleaseDue = [this.images, this.assets].some((held) => [...held.keys()].some((path) => !paths.has(path)));
    if (!this.isReleaseDue) return;
    this.invalidate();
    this.drawn = this.asked;
  }

  /** Call it after each frame. It frees the painted textures that are not in `used`, and what is due to go. */
  sweep(used: ReadonlySet<Texture>): void {
    this.drawn = this.asked;
    if (this.isReleaseDue) this.release();
    this.isReleaseDue = false;
    if (!this.isFitted) this.fitBudget();
    for (const [key, texture] of this.paintings) {
      if (used.has(texture)) continue;
      texture.gpu.dispose();
      this.paintings.delete(key);
    }
  }

  dispose(): void {
    this.loads.cancel();
    for (const { gpu } of [
      this.white,
      this.blank,
      this.placeholder,
      ...this.images.values(),
      ...this.paintings.values(),
      ...this.tables.values(),
      ...this.replaced.values(),
      ...[...this.assets.values()].flatMap(({ pictures }) => pictures),
      ...[...this.pageSets.values()].flatMap(({ pages }) => pages),
    ])
      gpu.dispose();
    this.fonts.dispose();
  }

  private invalidate(): void {
    this.revision++;
    this.asked = new Set();
  }

  /** Frees what is neither kept nor in use. */
  private release(): void {
    const unused = <T>(held: Map<string, T>): [string, T][] =>
      [...held].filter(([path]) => !this.kept.has(path) && !this.asked.has(path) && !this.drawn.has(path));
    for (const [path, texture] of unused(this.images)) {
      this.free(texture);
      this.budget.count(path);
      this.images.delete(path);
      this.early.delete(path);
      this.loads.cancel(path);
      this.isFitted = false;
    }
    for (const [path, { pictures }] of unused(this.assets)) {
      for (const picture of pictures) this.free(picture);
      this.assets.delete(path);
      this.loads.cancel(path);
    }
    for (const [name, { pages }] of unused(this.pageSets)) {
      for (const { gpu } of pages) gpu.dispose();
      this.pageSets.delete(name);
    }
  }

  private free(texture: StoredTexture | undefined): void {
    if (!texture || texture === this.blank || texture === this.placeholder) return;
    texture.gpu.dispose();
    (texture.gpu.image as ImageBitmap).close();
  }

  /** What is not in use goes before anything is reduced. */
  private longestSide(): number {
    if (this.budget.isExceeded) this.release();
    return Math.min(this.budget.longestSide, this.gpuSide);
  }

  /** Loads again each picture that the budget now has more or less room for. */
  private fitBudget(): void {
    const side = this.longestSide();
    this.isFitted = true;
    for (const [path, texture] of this.images) {
      if (this.loads.isUnderWay(path) || texture === this.placeholder) continue;
      const [width] = reducedSize([texture.width, texture.height], side);
      if (width !== (texture.gpu.image as ImageBitmap).width) this.loadImage(path);
    }
  }

  private loadImage(path: string): void {
    const decode = (bytes: Uint8Array): Promise<DecodedImage> => {
      if (this.images.has(path)) this.budget.count(path, imageSize(bytes));
      return decodeImage(bytes, () => this.longestSide());
    };
    this.loads.start(path, decode, (decoded) => {
      this.free(this.images.get(path));
      const [width, height] = decoded?.size ?? [0, 0];
      this.images.set(
        path,
        decoded ? { ...this.upload(decoded.bitmap, this.isCrisp), width, height } : this.placeholder,
      );
      this.budget.count(path, decoded?.size);
      this.isFitted = false;
    });
  }

  private loadAsset(path: string, asset: Asset): void {
    this.assets.set(path, asset);
    const pictures: StoredTexture[] = [];
    const tools: AssetTools = {
      read: (source) => {
        asset.sources.add(source);
        return this.loads.read(source);
      },
      image: async (bytes, ignoresAlpha = false) => {
        const picture = this.upload((await decodeImage(bytes, () => this.gpuSide, !ignoresAlpha)).bitmap, this.isCrisp);
        if (ignoresAlpha)
          Object.assign(picture.gpu, { format: RGBFormat, internalFormat: 'RGB8', premultiplyAlpha: false });
        pictures.push(picture);
        return picture;
      },
    };
    this.loads.start(
      path,
      (bytes) => asset.decode(bytes, tools),
      (value) => {
        for (const { gpu } of asset.pictures) gpu.dispose();
        Object.assign(asset, { value, pictures });
      },
    );
  }

  private upload(source: ImageBitmap | OffscreenCanvas, isCrisp = false): StoredTexture {
    const gpu = createGpuTexture(source, isCrisp);
    return { id: ++this.lastId, width: source.width, height: source.height, gpu };
  }
}
