import { FRAGMENT_SUFFIXES, INCLUDE_SUFFIX, VERTEX_SUFFIXES } from '@diorama/engine/assets/material/format';
import { isCancelled } from '@diorama/engine/base/concurrency';
import { hasSuffix, IMAGE_SUFFIXES, PREFAB_SUFFIX, SCENE_SUFFIX, SOUND_SUFFIXES } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import { unusedFiles } from '@diorama/engine/bundle/unused-files';
import { useEffect, useState } from 'react';
import { useEditor } from '../../core/context';
import { isFolder } from '../../core/file-edits';
import { toast } from '../../ui/toast';

const SUFFIXES = {
  Scenes: [SCENE_SUFFIX],
  Prefabs: [PREFAB_SUFFIX],
  Pictures: IMAGE_SUFFIXES,
  Sounds: SOUND_SUFFIXES,
  Code: ['.lua', '.ts', '.js', '.mjs', '.cjs', INCLUDE_SUFFIX, ...VERTEX_SUFFIXES, ...FRAGMENT_SUFFIXES],
  Data: ['.json', '.csv'],
} satisfies Record<string, readonly string[]>;

type Kind = keyof typeof SUFFIXES;

export type Filter = Kind | 'All files' | 'Other files' | 'Unused files';

const KINDS = Object.keys(SUFFIXES) as Kind[];

export const FILTERS: Filter[] = ['All files', ...KINDS, 'Other files', 'Unused files'];

/** A folder has none. */
export const kindOf = (path: string): Filter | undefined =>
  isFolder(path) ? undefined : (KINDS.find((kind) => hasSuffix(path, SUFFIXES[kind])) ?? 'Other files');

/** After an edit, the list waits this long for the next. */
const SETTLE_MILLISECONDS = 400;

/** Undefined until they have been found. It looks again after each edit, for as long as they are wanted. */
export function useUnusedFiles(isWanted: boolean): ReadonlySet<string> | undefined {
  const editor = useEditor();
  const [unused, setUnused] = useState<ReadonlySet<string>>();
  useEffect(() => {
    if (!isWanted) return;
    let [timer, turn] = [undefined as ReturnType<typeof setTimeout> | undefined, 0];
    const find = async (): Promise<void> => {
      const own = ++turn;
      try {
        const found = await editor.track('Looking for unused files', ({ pause }) =>
          unusedFiles(editor.index, editor.assets, pause),
        );
        if (own === turn) setUnused(new Set(found));
      } catch (error) {
        if (own === turn && !isCancelled(error)) toast('error', `Unused files cannot be found: ${messageOf(error)}`);
      }
    };
    void find();
    const stopListening = editor.index.changes.subscribe(({ isPoseOnly }) => {
      if (isPoseOnly) return;
      turn++;
      clearTimeout(timer);
      timer = setTimeout(find, SETTLE_MILLISECONDS);
    });
    return () => {
      turn++;
      clearTimeout(timer);
      stopListening();
      setUnused(undefined);
    };
  }, [editor, isWanted]);
  return unused;
}
