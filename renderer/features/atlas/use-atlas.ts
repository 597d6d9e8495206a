import { soundValues } from '@diorama/engine/document/validation';
import { type Atlas, readAtlas } from '@diorama/engine/features/atlas/atlas';
import { useEffect, useState } from 'react';
import { useEditor, useFileChanges } from '../../editor/context';
import type { Editor } from '../../editor/editor';

/** By path, the pictures that have loaded. */
export type Pictures = ReadonlyMap<string, ImageBitmap>;

/** By a file's record, which is replaced when its bytes change. */
const decoded = new WeakMap<object, Promise<ImageBitmap | undefined>>();

function pictureOf({ project, disk }: Editor, path: string): Promise<ImageBitmap | undefined> | undefined {
  const file = project.files.get(path);
  if (file && !decoded.has(file)) {
    const picture = disk.readAsset(path).then((bytes) => createImageBitmap(new Blob([bytes])));
    decoded.set(
      file,
      picture.catch(() => undefined),
    );
  }
  return file && decoded.get(file);
}

export function atlasAt({ project }: Editor, path: string): Atlas | undefined {
  const values = soundValues(project, path);
  return values && readAtlas(values);
}

/** Undefined until they have been tried. One that is missing or damaged is left out. */
export function usePictures(atlas: Atlas | undefined): Pictures | undefined {
  const editor = useEditor();
  const version = useFileChanges();
  const [pictures, setPictures] = useState<Pictures>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a picture can change while the atlas does not.
  useEffect(() => {
    let isCurrent = true;
    const paths = [...new Set(atlas?.frames.map(({ image }) => image))];
    void Promise.all(paths.map((path) => pictureOf(editor, path))).then((loaded) => {
      if (isCurrent) setPictures(new Map(loaded.flatMap((picture, i) => (picture ? [[paths[i], picture]] : []))));
    });
    return () => {
      isCurrent = false;
    };
  }, [editor, atlas, version]);
  return pictures;
}
