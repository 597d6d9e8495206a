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
import type { ProjectReader } from '../model/transaction';
import { type CommentedText, hasComments, readComments } from './comment-reader';
import { withComments } from './comments';
import { CURRENT_FORMAT, parseVersioned, parseWithFormat } from './migration';
import { formatOfScene, formatOfStructure } from './needed-format';
import { readScene, StructureError, writeObject } from './scene-format';

/** A file as a host hands it over: with `bytes` for a document (see `isDocumentPath`), else with a `stamp`. */
export interface FileSource {
  path: string;
  bytes?: Uint8Array;
  stamp?: string;
  /** Why the host could not read it. */
  failure?: string;
  /** What `readFile` makes of it, from a host that parses many files ahead with pauses between them. */
  parsed?: { file: ProjectFile; text?: string };
}

/** True for the files that a project holds in memory. */
export function isDocumentPath(registry: Registry, path: string): boolean {
  return isScenePath(path) || registry.fileType(path) !== undefined;
}

const ifCommented = (text: string): string | undefined => (hasComments(text) ? text : undefined);

/** Throws a `ProblemError` that has a line. */
export function parseFile(registry: Registry, path: string, text: string): ProjectFile {
  if (!isScenePath(path)) {
    const type = registry.fileType(path);
    if (!type?.fields) return { kind: 'text', text };
    return { ...dataFile(type, parseVersioned(path, text)), commented: ifCommented(text) };
  }
  try {
    const { content, format } = parseWithFormat(path, text);
    return { kind: 'scene', scene: readScene(content), ...(format > 1 && { format }), commented: ifCommented(text) };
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
function formatScene(scene: Scene, format: number): string {
  const texts = Array.from(scene.descendants(), (record) => {
    const parentId = record.parent === null ? undefined : scene.get(record.parent)?.id;
    let known = objectTexts.get(record);
    if (!known || known.parentId !== parentId) {
      known = { parentId, text: OBJECT_INDENT + formatJson(writeObject(scene, record), OBJECT_INDENT) };
      objectTexts.set(record, known);
    }
    return known.text;
  });
  const empty = formatDocument({ format, ...scene.extras, objects: [] });
  return texts.length === 0 ? empty : `${empty.slice(0, empty.lastIndexOf('[]'))}[\n${texts.join(',\n')}\n  ]\n}\n`;
}

/** A scene stays one file through its edits, so its commented text is parsed once. `formatted` is that text without them. */
const commentSources = new WeakMap<ProjectFile, CommentedText & { formatted: string }>();

/**
 * The text to save, or undefined for a file that the editor does not write. Only its `place` in a project tells what a
 * scene's types are, so without one it keeps the format that it was read with.
 */
export function formatFile(file: ProjectFile, place?: { project: ProjectReader; path: string }): string | undefined {
  if (file.kind !== 'scene' && file.kind !== 'data') return file.kind === 'text' ? file.text : undefined;
  const formatData = (values: JsonObject): string =>
    formatDocument({ format: file.format ?? CURRENT_FORMAT, ...values });
  const formatOf = (scene: Scene): number =>
    place ? formatOfScene(place.project, place.path, scene) : Math.max(file.format ?? 1, formatOfStructure(scene));
  const text = file.kind === 'scene' ? formatScene(file.scene, formatOf(file.scene)) : formatData(file.values);
  if (file.commented === undefined) return text;
  let source = commentSources.get(file);
  if (!source) {
    const values = parseVersioned('', file.commented);
    const formatted = file.kind === 'scene' ? formatScene(readScene(values), file.format ?? 1) : formatData(values);
    source = { ...readComments(file.commented), formatted };
    commentSources.set(file, source);
  }
  // While it says what it said when it was read, as after an undo, it keeps its own layout too.
  return source.formatted === text ? file.commented : withComments(text, source);
}
