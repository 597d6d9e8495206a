import { hasComments, readComments } from '../io/comment-reader';
import { withMergedComments } from '../io/comments';
import { formatFile } from '../io/project-file';
import type { ProjectFile } from '../model/project-file';
import { withCommonKeys } from './identity';
import type { Three } from './values';
import { mapThree } from './values';

type JsonFile = Extract<ProjectFile, { kind: 'scene' | 'data' }>;

/** For each side, the keys that the merge has given its objects and components, by the keys that they had. */
function mergedKeys(files: Three<JsonFile>): Map<string, string>[] {
  const sides = mapThree(files, (file) => (file.kind === 'scene' ? [...file.scene.descendants()] : []));
  return withCommonKeys(sides).map((records, side) => {
    const keys = new Map<string, string>();
    for (const [i, { key, components }] of sides[side].entries()) {
      keys.set(key, records[i].key);
      for (const [j, component] of components.entries())
        keys.set(`${key}#${component.key}`, records[i].components[j].key);
    }
    return keys;
  });
}

/** The result of merging `files`, with their comments merged too. */
export function withCommentsOf(files: Three<JsonFile>, merged: JsonFile): JsonFile {
  if (files.every(({ commented }) => commented === undefined)) return merged;
  const keys = mergedKeys(files);
  const sources = files.map((file, side) => ({ ...readComments(formatFile(file) ?? ''), rekeyed: keys[side] }));
  const text = withMergedComments(formatFile(merged) ?? '', sources);
  return { ...merged, commented: hasComments(text) ? text : undefined };
}
