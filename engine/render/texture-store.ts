import {
  CubeTexture,
  Texture as GpuTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  NoColorSpace,
} from 'three';
import { fromBase64 } from '../base/base64';
import { Emitter } from '../base/emitter';
import { LIMITS } from '../base/limits';
import { messageOf, type Problem } from '../base/problem';
import type { AssetTools, Replacement, Texture, Textures } from './drawing';

export interface StoredTexture extends Texture {
  readonly gpu: GpuTexture;
}

export type AssetReader = (path: string) => Promise<Uint8Array>;

const FALLBACK_FAMILY = 'system-ui, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif';
/** What nearly every GPU can hold. */
export const MAX_TEXTURE_SIZE: number = LIMITS.pictureSide;

/** A page has one set of font families, whatever number of stores it has. */
let lastFontId = 0;

function paintSquare(size: number, colorAt: (x: number, y: number) => string): OffscreenCanvas {
  const canvas = new OffscreenCanvas(size, size);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  for (let y = 0; y < size; y += 16) {
    for (let x = 0; x < size; x += 16) {
      context.fillStyle = colorAt(x / 16, y / 16);
      context.fillRect(x, y, 16, 16);
    }
  }
  return canvas;
}

async function decodeImage(bytes: Uint8Array): Promise<ImageBitmap> {
  const blob = new Blob([bytes as Uint8Array<ArrayBuffer>]);
  const bitmap = await createImageBitmap(blob, { premultiplyAlpha: 'premultiply', colorSpaceConversion: 'none' }).catch(
    () => {
      throw new Error('It is damaged, or not a PNG, JPEG or WebP picture. Export it again.');
    },
  );
  if (Math.max(bitmap.width, bitmap.height) <= MAX_TEXTURE_SIZE) return bitmap;
  throw new Error(
    `It is ${bitmap.width} by ${bitmap.height} pixels, over the limit of ${MAX_TEXTURE_SIZE}. Make it smaller.`,
  );
}

type Versioned = StoredTexture & { version?: unknown };

interface Asset {
  decode(bytes: Uint8Array, tools: AssetTools): Promise<object>;
  value?: object;
  /** The files that it is made from, and the pictures that it made. */
  sources: Set<string>;
  pictures: StoredTexture[];
}

/** Loads images and fonts when they are first drawn, and owns every texture. */
export class TextureStore implements Textures {
  readonly white: StoredTexture;
  readonly blank: StoredTexture;
  /** Fires when something has loaded or failed, after which all that was drawn is out of date. */
  readonly changes = new Emitter();
  /** By path, the assets that could not be loaded. */
  readonly failures = new Map<string, Problem>();
  revision = 0;
  private readonly read: AssetReader;
  private readonly placeholder: StoredTexture;
  private readonly images = new Map<string, StoredTexture>();
  private readonly fonts = new Map<string, FontFace | undefined>();
  private readonly paintings = new Map<string, Versioned>();
  private readonly replaced = new Map<string, Versioned>();
  private readonly assets = new Map<string, Asset>();
  private readonly books = new Map<string, { version: string; pages: StoredTexture[] }>();
  private readonly ownFonts: Record<string, string>;
  private readonly loading = new Map<string, Promise<void>>();
  private isCrisp = false;
  private lastId = 0;

  /** `ownFonts` are in base64, by name. */
  constructor(read: AssetReader, ownFonts: Record<string, string> = {}) {
    this.ownFonts = ownFonts;
    this.read = async (path) => (Object.hasOwn(ownFonts, path) ? fromBase64(ownFonts[path]) : read(path));
    this.white = this.upload(paintSquare(1, () => '#fff'));
    this.blank = this.upload(paintSquare(1, () => '#0000'));
    this.placeholder = this.upload(paintSquare(64, (x, y) => ((x + y) % 2 ? '#2a1630' : '#e040c8')));
    for (const name of Object.keys(ownFonts)) this.loadFont(name);
  }

  image(path: string): StoredTexture {
    return this.replaced.get(path) ?? this.original(path);
  }

  private original(path: string): StoredTexture {
    const known = this.images.get(path);
    if (known) return known;
    this.images.set(path, this.blank);
    this.loadImage(path);
    return this.blank;
  }

  painted(key: string, paint: () => OffscreenCanvas | ImageBitmap, version?: unknown): StoredTexture {
    const known = this.paintings.get(key);
    if (known && known.version === version) return known;
    const source = paint();
    const isSameSize = known?.width === source.width && known.height === source.height;
    if (isSameSize) Object.assign(known.gpu, { image: source, needsUpdate: true });
    else known?.gpu.dispose();
    const texture = Object.assign(isSameSize ? known : this.upload(source), { version });
    this.paintings.set(key, texture);
    return texture;
  }

  cube(paths: readonly string[]): StoredTexture {
    const faces = paths.map((path) => this.image(path));
    const [name, version] = [`cube ${paths}`, faces.map(({ id }) => id).join()];
    const known = this.books.get(name);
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
    this.books.set(name, { version, pages: [{ id: ++this.lastId, width: side, height: side, gpu }] });
    return this.cube(paths);
  }

  asset<T extends object>(path: string, decode: (bytes: Uint8Array, tools: AssetTools) => Promise<T>): T | undefined {
    if (!this.assets.has(path)) this.loadAsset(path, { decode, sources: new Set([path]), pictures: [] });
    return this.assets.get(path)?.value as T | undefined;
  }

  replace(replacements: ReadonlyMap<string, Replacement>): void {
    for (const [path, { gpu, version }] of this.replaced) {
      if (replacements.has(path) && replacements.get(path)?.version === version) continue;
      gpu.dispose();
      this.replaced.delete(path);
      this.revision++;
    }
    for (const [path, { version, paint }] of replacements) {
      if (this.replaced.has(path)) continue;
      const canvas = paint((source) => this.pixelsOf(this.original(source)));
      this.replaced.set(path, { ...this.upload(canvas, this.isCrisp), version });
      this.revision++;
    }
  }

  pixelsOf(texture: Texture): CanvasImageSource {
    return (texture as StoredTexture).gpu.image as CanvasImageSource;
  }

  pages(name: string, version: string, paint: () => OffscreenCanvas[][]): StoredTexture[] {
    const known = this.books.get(name);
    if (known?.version === version) return known.pages;
    for (const { gpu } of known?.pages ?? []) gpu.dispose();
    const pages = paint().map((levels) => {
      const page = this.upload(levels[0], this.isCrisp);
      page.gpu.generateMipmaps = false;
      if (!this.isCrisp) page.gpu.mipmaps = levels as unknown as HTMLCanvasElement[];
      return page;
    });
    this.books.set(name, { version, pages });
    return pages;
  }

  fontFamily(path: string): string {
    if (path !== '' && !this.fonts.has(path)) this.loadFont(path);
    const face = this.fonts.get(path);
    return face ? `${face.family}, ${FALLBACK_FAMILY}` : FALLBACK_FAMILY;
  }

  /** How many files have yet to load or fail. */
  get loadingCount(): number {
    return this.loading.size;
  }

  /** Resolves once all that has been asked for so far has loaded or failed. */
  async settled(): Promise<void> {
    while (this.loading.size > 0) await Promise.all(this.loading.values());
  }

  /** Loads a file again, if it is in use. The old picture stays until the new one is ready. */
  refresh(path: string): void {
    if (this.images.has(path)) this.loadImage(path);
    if (this.fonts.has(path)) this.loadFont(path);
    for (const [name, asset] of this.assets) if (asset.sources.has(path)) this.loadAsset(name, asset);
  }

  setFilter(filter: 'linear' | 'nearest'): void {
    if (this.isCrisp === (filter === 'nearest')) return;
    this.isCrisp = filter === 'nearest';
    for (const path of this.images.keys()) this.loadImage(path);
  }

  /** Frees the painted textures that are not in `used`. */
  sweep(used: ReadonlySet<Texture>): void {
    for (const [key, texture] of this.paintings) {
      if (used.has(texture)) continue;
      texture.gpu.dispose();
      this.paintings.delete(key);
    }
  }

  dispose(): void {
    this.loading.clear();
    for (const { gpu } of [
      this.white,
      this.blank,
      this.placeholder,
      ...this.images.values(),
      ...this.paintings.values(),
      ...this.replaced.values(),
      ...[...this.assets.values()].flatMap(({ pictures }) => pictures),
      ...[...this.books.values()].flatMap(({ pages }) => pages),
    ])
      gpu.dispose();
    for (const face of this.fonts.values()) if (face) document.fonts.delete(face);
  }

  private loadImage(path: string): void {
    this.load(path, decodeImage, (bitmap) => {
      const old = this.images.get(path);
      if (old !== this.blank && old !== this.placeholder) old?.gpu.dispose();
      this.images.set(path, bitmap ? this.upload(bitmap, this.isCrisp) : this.placeholder);
    });
  }

  private loadAsset(path: string, asset: Asset): void {
    this.assets.set(path, asset);
    const pictures: StoredTexture[] = [];
    const tools: AssetTools = {
      read: (source) => {
        asset.sources.add(source);
        return this.read(source);
      },
      image: async (bytes) => {
        const picture = this.upload(await decodeImage(bytes), this.isCrisp);
        pictures.push(picture);
        return picture;
      },
    };
    this.load(
      path,
      (bytes) => asset.decode(bytes, tools),
      (value) => {
        for (const { gpu } of asset.pictures) gpu.dispose();
        Object.assign(asset, { value, pictures });
      },
    );
  }

  private loadFont(path: string): void {
    this.fonts.set(path, this.fonts.get(path));
    const descriptors = Object.hasOwn(this.ownFonts, path) ? { weight: '100 900' } : {};
    const decode = (bytes: Uint8Array): Promise<FontFace> =>
      new FontFace(`font${++lastFontId}`, bytes as Uint8Array<ArrayBuffer>, descriptors).load().catch(() => {
        throw new Error('It is damaged, or not a TrueType, OpenType or WOFF font. Choose another file.');
      });
    this.load(path, decode, (face) => {
      const old = this.fonts.get(path);
      if (old) document.fonts.delete(old);
      if (face) document.fonts.add(face);
      this.fonts.set(path, face);
    });
  }

  private load<T>(
    path: string,
    decode: (bytes: Uint8Array) => Promise<T>,
    keep: (result: T | undefined) => void,
  ): void {
    const finish = (result: T | undefined, error?: unknown): void => {
      // A later load of the same path has taken over.
      if (this.loading.get(path) !== job) return;
      this.loading.delete(path);
      if (result) this.failures.delete(path);
      else
        this.failures.set(path, {
          severity: 'error',
          file: path,
          message: `${path} cannot be loaded. ${messageOf(error)}`,
        });
      keep(result);
      this.revision++;
      this.changes.emit();
    };
    const job: Promise<void> = this.read(path)
      .then(decode)
      .then(finish, (error) => finish(undefined, error));
    this.loading.set(path, job);
  }

  private upload(source: ImageBitmap | OffscreenCanvas, isCrisp = false): StoredTexture {
    const gpu = new GpuTexture(source);
    gpu.flipY = false;
    gpu.premultiplyAlpha = true;
    gpu.colorSpace = NoColorSpace;
    gpu.generateMipmaps = !isCrisp;
    gpu.magFilter = isCrisp ? NearestFilter : LinearFilter;
    gpu.minFilter = isCrisp ? NearestFilter : LinearMipmapLinearFilter;
    gpu.needsUpdate = true;
    return { id: ++this.lastId, width: source.width, height: source.height, gpu };
  }
}
