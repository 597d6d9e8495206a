import { imageSize } from '../../base/image-size';
import { formatJson, type JsonObject } from '../../base/json';
import { LineFinder } from '../../base/json-text';
import { isScenePath } from '../../base/paths';
import { ProblemError, toProblem } from '../../base/problem';
import { decodeText } from '../../base/text';
import type { ProjectFile } from '../model/project-file';
import { dataFile } from '../model/project-file';
import type { Registry } from '../model/registry';
import type { ObjectRecord, Scene } from '../model/scene';
import { CURRENT_FORMAT, parseVersioned } from './migration';
import { readScene, StructureError, writeObject } from './scene-format';

/** A file as a host hands it over: with `bytes` for a document (see `isDocumentPath`), else with a `stamp`. */
export interface FileSource {
  path: string;
  bytes?: Uint8Array;
  stamp?: string;
  /** Why the host could not read it. */
  failure?: string;
}

/** True for the files that a project holds in memory. */
export function isDocumentPath(registry: Registry, path: string): boolean {
  return isScenePath(path) || registry.fileType(path) !== undefined;
}

/** Throws a `ProblemError` that has a line. */
export function parseFile(registry: Registry, path: string, text: string): ProjectFile {
  if (!isScenePath(path)) {
    const type = registry.fileType(path);
    return type?.fields ? dataFile(type, parseVersioned(path, text, type.formats?.newest)) : { kind: 'text', text };
  }
  try {
    return { kind: 'scene', scene: readScene(parseVersioned(path, text)) };
  } catch (error) {
    if (!(error instanceof StructureError)) throw error;
    const field = error.steps.findLast((step) => typeof step === 'string');
    throw new ProblemError(path, error.message, { line: new LineFinder(text).lineOf(error.steps), field });
  }
}

/** Never throws: a file that cannot be read comes back as broken. `text` is what a document was parsed from. */
export function readFile(registry: Registry, source: FileSource): { file: ProjectFile; text?: string } {
  const { path, bytes, stamp = '', failure } = source;
  let text: string | undefined;
  try {
    if (failure !== undefined) throw new ProblemError(path, failure);
    if (!bytes || !isDocumentPath(registry, path))
      return { file: { kind: 'asset', stamp, ...(bytes && { size: imageSize(bytes) }) } };
    text = decodeText(path, bytes);
    return { file: parseFile(registry, path, text), text };
  } catch (error) {
    return { file: { kind: 'broken', problem: toProblem(error, path) }, text };
  }
}

export function formatDocument(content: JsonObject): string {
  return `${formatJson({ format: CURRENT_FORMAT, ...content })}\n`;
}

/** A record is replaced at each edit, so its text lasts until its parent is renamed. */
const objectTexts = new WeakMap<ObjectRecord, { parentId: string | undefined; text: string }>();
const OBJECT_INDENT = '    ';

/** It formats only the objects that have changed, which keeps the backups of a large scene quick. */
function formatScene(scene: Scene): string {
  const texts = Array.from(scene.descendants(), (record) => {
    const parentId = record.parent === null ? undefined : scene.get(record.parent)?.id;
    let known = objectTexts.get(record);
    if (!known || known.parentId !== parentId) {
      known = { parentId, text: OBJECT_INDENT + formatJson(writeObject(scene, record), OBJECT_INDENT) };
      objectTexts.set(record, known);
    }
    return known.text;
  });
  const empty = formatDocument({ ...scene.extras, objects: [] });
  return texts.length === 0 ? empty : `${empty.slice(0, empty.lastIndexOf('[]'))}[\n${texts.join(',\n')}\n  ]\n}\n`;
}

/** The text to save, or undefined for a file that the editor does not write. */
export function formatFile(file: ProjectFile): string | undefined {
  if (file.kind === 'scene') return formatScene(file.scene);
  if (file.kind === 'data') return formatDocument({ format: file.format ?? CURRENT_FORMAT, ...file.values });
  return file.kind === 'text' ? file.text : undefined;
}
