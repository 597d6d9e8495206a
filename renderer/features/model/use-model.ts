import type { Model } from '@diorama/engine/assets/gltf/model';
import { loadModel } from '@diorama/engine/assets/gltf/read';
import { rooted } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import { useEffect, useState } from 'react';
import { useEditor, useFileChanges } from '../../core/context';
import type { Editor } from '../../core/editor';

/** A model, or why there is none. */
type Loaded = Model | string;

/** A file's record is replaced when it changes, so these never go stale. */
const loads = new WeakMap<ProjectFile, Promise<Loaded>>();

function load({ project, disk }: Editor, path: string): Promise<Loaded> {
  const file = project.files.get(path);
  if (!file) return Promise.resolve('');
  if (!loads.has(file)) {
    const loading = disk.readAsset(path).then((bytes) => loadModel(path, bytes, disk.readAsset));
    loads.set(
      file,
      loading.catch((error) => `${path} cannot be loaded. ${messageOf(error)}`),
    );
  }
  return loads.get(file) as Promise<Loaded>;
}

/** One for each path, once they have all been read. */
export function useModels(paths: readonly unknown[]): Loaded[] {
  const editor = useEditor();
  const key = JSON.stringify([useFileChanges(), ...paths.map((path) => rooted(String(path ?? '')))]);
  const [result, setResult] = useState({ key: '', models: [] as Loaded[] });
  useEffect(() => {
    let isWanted = true;
    const [, ...files] = JSON.parse(key) as string[];
    void Promise.all(files.map((path) => load(editor, path))).then((models) => isWanted && setResult({ key, models }));
    return () => {
      isWanted = false;
    };
  }, [editor, key]);
  return result.key === key ? result.models : [];
}
