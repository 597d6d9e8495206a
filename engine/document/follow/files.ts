// Follows files that have been moved or renamed.
import { isJsonArray, isJsonObject, type Json, type JsonObject, jsonEqual } from '../../base/json';
import { folderOf, hasSuffix, rooted, SCENE_SUFFIX, stemOf } from '../../base/paths';
import {
  mapDataReferences,
  mapRecordReferences,
  mapTextReferences,
  possiblePathsIn,
  type Retarget,
} from '../model/references';
import { type Renames, reversed } from '../model/renaming';
import type { ProjectReader } from '../model/transaction';
import { REPLAY_SUFFIX } from '../schema/replay';
import type { Need } from '../schema/schema';
import type { Rewriter, Warn } from './rewriter';
import { isPlainText, mapScriptStrings, staleNameWarning } from './script-strings';

/** An expected value is of whatever kind its field is. As in a script, a string that is a file's whole path means that file. */
function withExpectedPaths(replay: JsonObject, moves: Renames): JsonObject {
  const moved = (value: Json): Json => {
    if (typeof value === 'string') return moves.get(value) ?? value;
    if (isJsonArray(value)) return value.map(moved);
    return isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, moved(each ?? null)]))
      : value;
  };
  if (!isJsonArray(replay.expect)) return replay;
  const expect = replay.expect.map((each) =>
    isJsonObject(each) && each.value !== undefined ? { ...each, value: moved(each.value) } : each,
  );
  return jsonEqual(expect, replay.expect) ? replay : { ...replay, expect };
}

/** Scripts address a scene by its file's name, as in `game:/hud`, unless it has a name of its own. These are the names that have changed. */
function renamedScenes({ files }: ProjectReader, moves: Renames): Map<string, string> {
  const scenes = [...moves].filter(([, to]) => {
    const file = files.get(to);
    return hasSuffix(to, [SCENE_SUFFIX]) && file?.kind === 'scene' && file.scene.extras.name === undefined;
  });
  if (scenes.length === 0) return new Map();
  // The level is "main" whatever its file is called.
  const inUse = new Set(['main', ...[...files.keys()].filter((path) => hasSuffix(path, [SCENE_SUFFIX])).map(stemOf)]);
  const names = scenes.map(([from, to]) => [stemOf(from), stemOf(to)] as const);
  return new Map(names.filter(([from, to]) => !inUse.has(from) && isPlainText(to)));
}

const withSceneNames = (source: string, names: Renames): string =>
  names.size === 0
    ? source
    : mapScriptStrings(source, ({ text }) => text.replace(/^[^:]+(?=:\/(?!\/))/, (name) => names.get(name) ?? name));

/** `project` has the files at their new paths. */
export function followFiles(project: ProjectReader, moves: Renames, warn: Warn): Rewriter {
  const { registry } = project;
  const origins = reversed(moves);
  // What an override changes is known only through its prefab, which the record still names by the old path.
  const files = new Map(project.files);
  for (const [from, to] of moves) {
    const file = project.files.get(to);
    if (file) files.set(from, file);
  }
  const withOldPaths = { registry, files };
  const retarget: Retarget = ({ kind, target }) => (kind === 'asset' ? (moves.get(rooted(target)) ?? target) : target);
  const stems = [...new Set(Array.from(moves.keys(), (from) => /([^/.]*)(?:\/index)?\.[^/]*$/.exec(from)?.[1] ?? ''))];

  /** An import must change when its target has moved, and a relative one also when its own file has. */
  function rewriteImports(path: string, source: string): string {
    const type = registry.fileType(path);
    const needsAt = (place: string): Need[] =>
      type
        ? (type.analyze?.(source, place, registry.features).needs ?? [])
        : registry.features.flatMap(({ linker }) => linker?.needsOf(source, place) ?? []);
    const origin = origins.get(path) ?? path;
    if (origin === path && !stems.some((stem) => source.includes(stem))) return source;
    const existed = (each: string): boolean => moves.has(each) || (project.files.has(each) && !origins.has(each));
    const needsNow = needsAt(path);
    const lines = source.split('\n');
    for (const [i, { paths, line, written, spell }] of needsAt(origin).entries()) {
      const old = paths.find(existed);
      const target = old && (moves.get(old) ?? old);
      // One that climbs out of its folder may still find its file from elsewhere, but only by luck.
      const isUprooted = folderOf(origin) !== folderOf(path) && written?.startsWith('../');
      if (!target || (!isUprooted && needsNow[i]?.paths.find((each) => project.files.has(each)) === target)) continue;
      const spelled = spell?.(path, target);
      const quoted = ['"', "'", '`'].map((quote) => quote + written + quote);
      const at = lines.findIndex((text, index) => index >= line - 1 && quoted.some((each) => text.includes(each)));
      if (spelled === undefined || !isPlainText(spelled) || at < 0)
        warn({ file: path, line }, staleNameWarning(path, line, old));
      else for (const each of quoted) lines[at] = lines[at].replaceAll(each, () => each[0] + spelled + each[0]);
    }
    return lines.join('\n');
  }

  const inScripts: Retarget = (reference, place) => {
    const target = retarget(reference, place);
    return isPlainText(target) ? target : reference.target;
  };
  const sceneNames = renamedScenes(project, moves);
  return {
    readsOldContents: true,
    candidates: (_path, scene) =>
      [...scene.descendants()].filter((record) => possiblePathsIn(record).some((path) => moves.has(path))),
    forScene: (path) => (record) => mapRecordReferences(withOldPaths, path, record, retarget),
    data(path, values) {
      const followed = mapDataReferences(project, path, values, retarget);
      return hasSuffix(path, [REPLAY_SUFFIX]) ? withExpectedPaths(followed, moves) : followed;
    },
    sheet: (path, text) => registry.fileType(path)?.spreadsheet?.followFiles?.(text, moves) ?? text,
    text: (path, source) =>
      withSceneNames(mapTextReferences(path, rewriteImports(path, source), inScripts), sceneNames),
  };
}
