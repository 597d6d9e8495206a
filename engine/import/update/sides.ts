import { isJsonArray, isJsonObject, type Json, type JsonObject, jsonEqual } from '../../base/json';
import { isScenePath } from '../../base/paths';
import { followFiles } from '../../document/follow/files';
import type { Rewriter } from '../../document/follow/rewriter';
import { readScene, writeObject } from '../../document/io/scene-format';
import { dataFile, type ProjectFile } from '../../document/model/project-file';
import type { Registry } from '../../document/model/registry';
import type { Renames } from '../../document/model/renaming';
import { Scene } from '../../document/model/scene';
import type { ProjectReader } from '../../document/model/transaction';

/** One version of the imported files, by the paths that they will have. Files in it are replaced, and never changed. */
export type Side = Map<string, ProjectFile>;

/** The last import, the project as it is, and what the source gives now. */
export type Sides = Record<'base' | 'ours' | 'theirs', Side>;

/** The project as it would be with this side's files. */
export const withSide = ({ registry, files }: ProjectReader, side: Side): ProjectReader => ({
  registry,
  files: new Map([...files, ...side]),
});

export function dataIn(side: Side, path: string): JsonObject | undefined {
  const file = side.get(path);
  return file?.kind === 'data' ? file.values : undefined;
}

/** Gives a data file of the side new values, and keeps its comments. */
export function putData(registry: Registry, side: Side, path: string, values: JsonObject): void {
  const file = side.get(path);
  if (file?.kind === 'data' && !jsonEqual(file.values, values))
    side.set(path, { ...dataFile(registry.fileType(path), values), commented: file.commented });
}

/** Makes references in the side's files follow a renaming. */
export function rewrite(registry: Registry, side: Side, rewriter: Rewriter): void {
  for (const [path, file] of side) {
    if (file.kind === 'data') putData(registry, side, path, rewriter.data(path, file.values));
    if (file.kind === 'text') side.set(path, { kind: 'text', text: rewriter.text(path, file.text) });
    if (file.kind !== 'scene') continue;
    const records = [...file.scene.descendants()];
    const rewritten = records.map(rewriter.forScene(path, records));
    if (rewritten.some((record, i) => record !== records[i]))
      side.set(path, { ...file, scene: new Scene(rewritten, file.scene.extras) });
  }
}

/** The files at their new paths, with their references to each other changed to match. */
export function moved(project: ProjectReader, files: Side, paths: Renames): Side {
  const side: Side = new Map(Array.from(files, ([path, file]) => [paths.get(path) ?? path, file]));
  const moves = new Map([...paths].filter(([from, to]) => from !== to));
  if (moves.size > 0)
    rewrite(
      project.registry,
      side,
      followFiles(withSide(project, side), moves, () => {}),
    );
  return side;
}

/** A document as a record stores it. Undefined for any other file. */
export function contentOf(file: ProjectFile | undefined): Json | undefined {
  if (file?.kind === 'text') return file.text.split(/\r?\n/);
  if (file?.kind !== 'scene') return file?.kind === 'data' ? file.values : undefined;
  const { scene } = file;
  return { ...scene.extras, objects: Array.from(scene.descendants(), (record) => writeObject(scene, record)) };
}

/** Undefined for content that is absent or damaged. The file is then merged as if it had no last import. */
export function fileOf(registry: Registry, path: string, content: Json | undefined): ProjectFile | undefined {
  const type = registry.fileType(path);
  if (isJsonArray(content)) return type && !type.fields ? { kind: 'text', text: content.join('\n') } : undefined;
  if (!isJsonObject(content)) return undefined;
  if (!isScenePath(path)) return type?.fields && dataFile(type, content);
  try {
    return { kind: 'scene', scene: readScene(content) };
  } catch {
    return undefined;
  }
}

const commentsOf = (file: ProjectFile): string | undefined => ('commented' in file ? file.commented : undefined);

/** Whether two documents say the same, whatever their layout. A comment counts. */
export function saySame(a: ProjectFile | undefined, b: ProjectFile | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  const content = contentOf(a);
  return content !== undefined && commentsOf(a) === commentsOf(b) && jsonEqual(content, contentOf(b));
}
