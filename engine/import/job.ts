import { Decompress } from 'fflate';
import { imageSize } from '../base/image-size';
import type { Json, JsonObject } from '../base/json';
import { parseJson } from '../base/json-text';
import { fileNameOf, hasSuffix, IMAGE_SUFFIXES, pathFault, stemOf } from '../base/paths';
import { messageOf, type Problem, ProblemError } from '../base/problem';
import { decodeText } from '../base/text';
import { formatDocument } from '../document/io/project-file';
import { freeName } from '../document/model/ids';
import type { FindLibraries } from './library-address';
import { IMPORT_LIMITS, portablePath, type SourceFiles, safeName } from './source';

export interface Progress {
  /** From 0 to 1. */
  fraction: number;
  /** What is being worked on. */
  label: string;
}

/** One foreign format. It keeps no state, and reaches nothing but its job. */
export interface Importer {
  /** Like "Tiled map". */
  label: string;
  /** The endings of the files that may be its own. */
  suffixes: readonly string[];
  /** Tells its own from others with the same ending, such as `.json`. `text` is the whole file. */
  recognizes?(text: string, path: string): boolean;
  /** By ending, why a related kind of file cannot be imported by itself, and what to do. */
  refusals?: Record<string, string>;
  /** It makes a whole project from the folder that its file is in, with `diorama.json`. */
  makesProject?: boolean;
  /** It throws to refuse, best with `job.fail`, and then nothing is kept. */
  run(job: ImportJob, path: string): Promise<void>;
}

export interface CopiedImage {
  /** In the project. */
  path: string;
  width: number;
  height: number;
}

/** What the source calls a file and its objects. These ids outlast renames, so the next import can find them again. */
export interface Origins {
  origin: string;
  /** The ids of a scene's objects, in the form that `SceneBuilder` writes. */
  objects?: Record<string, string>;
}

const megabytes = (bytes: number): string => `${bytes / 1024 / 1024} MB`;

/** What an importer reads through and writes to. Nothing reaches a project until the whole import has succeeded. */
export class ImportJob {
  readonly source: SourceFiles;
  /** The project folder for what it makes, with its closing slash. */
  readonly folder: string;
  /** By project path. */
  readonly files = new Map<string, Uint8Array>();
  /** By project path, for the files that have one. */
  readonly origins = new Map<string, Origins>();
  /** By the origin of a scene, the `objects` that the last import gave it. */
  readonly earlierObjects = new Map<string, Origins['objects']>();
  /** The `orthoSize` for the cameras that it adds, where the project allows only one. */
  cameraSize: number | undefined;
  /** The parts of the source that could not be had, each by how the origins of its files start, with the cure. */
  readonly lacking = new Map<string, string>();
  findLibraries: FindLibraries = async (urls) => urls.map(() => 'Fetch the libraries in Defold, and import again.');
  readonly leftBehind: Problem[] = [];
  readonly warnings: Problem[] = [];
  /** A scene that it made, which a new project then starts in, and which the editor opens. */
  mainScene: string | undefined;
  /** The file that is being imported. */
  sourceFile = '/';
  readonly progress: (fraction: number, label: string) => void;
  private readonly root: string;
  private readonly lowerCasePaths = new Map<string, string>();
  private readonly images = new Map<string, CopiedImage>();
  private readonly said = new Set<string>();
  private bytesWritten = 0;

  /** `root` is the source folder that problems name files from. */
  constructor(source: SourceFiles, root: string, folder: string, onProgress: (progress: Progress) => void = () => {}) {
    this.source = source;
    this.root = root;
    this.folder = folder;
    this.progress = (fraction, label): void => onProgress({ fraction, label });
  }

  /** What problems call a source file. */
  nameOf(path: string): string {
    return path.startsWith(this.root) ? path.slice(this.root.length - 1) : path;
  }

  /** The origin of something that is known by its source file. It is the same on every machine. */
  originOf(path: string): string {
    return portablePath(this.sourceFile, path);
  }

  fail(path: string, message: string, line?: number): never {
    throw new ProblemError(this.nameOf(path), message, line === undefined ? {} : { line });
  }

  /** Says that something in a source file did not come in. */
  unsupported(path: string, message: string, line?: number): void {
    this.note(this.leftBehind, path, message, line);
  }

  /** Says that something came in, but not exactly as it was. */
  warn(path: string, message: string, line?: number): void {
    this.note(this.warnings, path, message, line);
  }

  /** Undefined when there is no such file. */
  async find(path: string): Promise<Uint8Array | undefined> {
    const bytes = await this.source
      .read(path)
      .catch((error) => this.fail(path, `It could not be read. ${messageOf(error)}`));
    if (bytes && bytes.length > IMPORT_LIMITS.fileBytes)
      this.fail(path, `It is over the limit of ${megabytes(IMPORT_LIMITS.fileBytes)}.`);
    return bytes;
  }

  async read(path: string): Promise<Uint8Array> {
    return (
      (await this.find(path)) ??
      this.fail(path, 'This file is needed, and is missing. Import a folder that has it, or put it back.')
    );
  }

  /** In UTF-8 or UTF-16, with any byte-order mark left out. */
  async readText(path: string): Promise<string> {
    return decodeText(this.nameOf(path), await this.read(path));
  }

  async readJson(path: string): Promise<Json> {
    return parseJson(this.nameOf(path), await this.readText(path));
  }

  /** Unpacks zlib or gzip data of the file `path`, and stops as soon as it is larger than `limit`. */
  inflate(path: string, packed: Uint8Array, limit: number = IMPORT_LIMITS.fileBytes): Uint8Array {
    const chunks: Uint8Array[] = [];
    let length = 0;
    const stream = new Decompress((chunk) => {
      length += chunk.length;
      chunks.push(chunk);
    });
    try {
      // A small slice cannot unpack to much.
      for (let at = 0; at < packed.length && length <= limit; at += 4096)
        stream.push(packed.subarray(at, at + 4096), at + 4096 >= packed.length);
    } catch (error) {
      this.fail(path, `Its compressed data is damaged (${messageOf(error)}). Save it again.`);
    }
    if (length > limit)
      this.fail(path, `Its compressed data unpacks to more than the ${limit} bytes that it may have.`);
    const bytes = new Uint8Array(length);
    for (let i = 0, at = 0; i < chunks.length; at += chunks[i++].length) bytes.set(chunks[i], at);
    return bytes;
  }

  /** A path in `folder` that nothing has been written to yet. `name` may be any text. */
  freePath(name: string, suffix: string): string {
    const pathOf = (stem: string): string => this.folder + stem + suffix;
    return pathOf(freeName(safeName(name), (stem) => this.lowerCasePaths.has(pathOf(stem).toLowerCase())));
  }

  /** Returns `path`. */
  write(path: string, content: string | Uint8Array): string {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    const twin = this.lowerCasePaths.get(path.toLowerCase()) ?? path;
    const fault =
      pathFault(path) ?? (twin === path ? undefined : `${path} and ${twin} differ only in case. Rename one of them.`);
    if (fault) throw new Error(fault);
    this.bytesWritten += bytes.length - (this.files.get(path)?.length ?? 0);
    this.files.set(path, bytes);
    this.lowerCasePaths.set(path.toLowerCase(), path);
    if (this.bytesWritten > IMPORT_LIMITS.totalBytes || this.files.size > IMPORT_LIMITS.files)
      throw new Error(
        `An import writes at most ${IMPORT_LIMITS.files} files and ${megabytes(IMPORT_LIMITS.totalBytes)}.`,
      );
    return path;
  }

  /** Writes a scene or a data file in the editor's own layout, with `format`. Returns `path`. */
  writeDocument(path: string, content: JsonObject): string {
    return this.write(path, formatDocument(content));
  }

  /** Copies a picture into `folder`, once. Only a real picture is copied, so a file cannot name a private one. */
  async copyImage(path: string): Promise<CopiedImage> {
    return this.images.get(path) ?? this.keepImage(path, await this.read(path));
  }

  /** Likewise, for a picture that has been read or made from the source at `path`. */
  keepImage(path: string, bytes: Uint8Array): CopiedImage {
    const known = this.images.get(path);
    if (known) return known;
    const [width, height] =
      imageSize(bytes) ??
      this.fail(path, 'It is damaged, or not a PNG, JPEG, WebP or SVG picture. Export it again as one.');
    const [, stem = stemOf(path), suffix] =
      (hasSuffix(path, IMAGE_SUFFIXES) && /^(.*)(\.\w+)$/.exec(fileNameOf(path))) || [];
    const image = { path: this.write(this.freePath(stem, suffix ?? '.png'), bytes), width, height };
    this.images.set(path, image);
    this.origins.set(image.path, { origin: this.originOf(path) });
    return image;
  }

  private note(list: Problem[], path: string, message: string, line: number | undefined): void {
    const key = `${path}\n${message}`;
    if (!this.said.has(key))
      list.push({ severity: 'warning', file: this.nameOf(path), ...(line !== undefined && { line }), message });
    this.said.add(key);
  }
}
