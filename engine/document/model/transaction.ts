import type { JsonObject } from '../../base/json';
import { type Problem, ProblemError } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import type { ImportedFiles } from './imported-files';
import { applyPatches, invertPatches, isEmptyPatch, type Patch } from './patch';
import { type PathIndex, pathIndexOf } from './path-index';
import { dataFile, inheritComments, type ProjectFile } from './project-file';
import type { Registry } from './registry';
import type { Renaming } from './renaming';
import type { ObjectRecord, Placement, Scene } from './scene';

/** Read access to a project's files. */
export interface ProjectReader {
  readonly registry: Registry;
  readonly files: ReadonlyMap<string, ProjectFile>;
  /** Absent in the middle of an edit, where imports are followed no further than the documents. */
  readonly imports?: ImportedFiles;
}

/** Read access to the text of documents too. */
export interface ProjectTexts extends ProjectReader {
  textOf(path: string): string | undefined;
}

/** The file at `path` if it is of this kind. Otherwise throws a `ProblemError` that says why not. */
export function requireFile<Kind extends ProjectFile['kind']>(
  { files }: ProjectReader,
  path: string,
  kind: Kind,
): Extract<ProjectFile, { kind: Kind }> {
  const file = files.get(path);
  if (file?.kind === kind) return file as Extract<ProjectFile, { kind: Kind }>;
  if (file?.kind === 'broken') throw new ProblemError(path, file.problem.message, file.problem);
  if (file) throw new ProblemError(path, `${path} is not a ${kind} file.`);
  throw new ProblemError(path, `${path} does not exist.${didYouMean(path, files.keys())}`);
}

/** The file at `path`, or every file under it when it ends in a slash. */
export function filesAt({ files }: ProjectReader, path: string): string[] {
  if (path.endsWith('/')) return [...files.keys()].filter((known) => known.startsWith(path));
  return files.has(path) ? [path] : [];
}

/** Applies changes at once, so that later commands see earlier ones, and records them so that they can be undone. */
export class Transaction implements ProjectReader {
  readonly registry: Registry;
  readonly files: Map<string, ProjectFile>;
  readonly patches: Patch[] = [];
  /** The renamings whose references have been updated, in order. */
  readonly renamings: Renaming[] = [];
  readonly warnings: Problem[] = [];
  /** Addresses of the objects and components that were made or moved, for the caller to select. */
  readonly created: string[] = [];

  constructor(registry: Registry, files: Map<string, ProjectFile>) {
    this.registry = registry;
    this.files = files;
  }

  get paths(): PathIndex {
    return pathIndexOf(this.files);
  }

  scene(path: string): Scene {
    return requireFile(this, path, 'scene').scene;
  }

  /** Adds or changes an object. Without `index` it keeps its place, or goes last under a new parent. */
  putObject(path: string, record: ObjectRecord, index?: number): void {
    const scene = this.scene(path);
    const before = placementOf(scene, record.key);
    const place = before?.record.parent === record.parent ? before.index : scene.childrenOf(record.parent).length;
    this.record({ kind: 'object', path, key: record.key, scene, before, after: { record, index: index ?? place } });
  }

  /** The caller removes or moves the object's children first. */
  removeObject(path: string, key: string): void {
    const scene = this.scene(path);
    this.record({ kind: 'object', path, key, scene, before: placementOf(scene, key) });
  }

  /** Adds or replaces a file, or removes it when `file` is undefined. */
  putFile(path: string, file: ProjectFile | undefined): void {
    const before = this.files.get(path);
    this.record({ kind: 'file', path, before, after: inheritComments(before, file) });
  }

  putData(path: string, values: JsonObject): void {
    this.putFile(path, dataFile(this.registry.fileType(path), values));
  }

  /** Tells whoever holds the address `before` that the same thing is now at `after`. */
  readdress(path: string, before: string, after: string): void {
    this.record({ kind: 'address', path, before, after });
  }

  rollBack(): void {
    applyPatches(this.files, invertPatches(this.patches));
  }

  private record(patch: Patch): void {
    if (isEmptyPatch(patch)) return;
    applyPatches(this.files, [patch]);
    this.patches.push(patch);
  }
}

function placementOf(scene: Scene, key: string): Placement | undefined {
  const record = scene.get(key);
  return record && { record, index: scene.indexOf(record) };
}
