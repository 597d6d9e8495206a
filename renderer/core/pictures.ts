import { bitmapOf } from '@diorama/engine/render/image-decoding';
import { useEffect, useState } from 'react';
import { useEditor, useFileChanges } from './context';
import type { Editor } from './editor';

/** By path, the pictures that have loaded. */
export type Pictures = ReadonlyMap<string, ImageBitmap>;

/** By a file's record, which is replaced when its bytes change. */
const decoded = new WeakMap<object, Promise<ImageBitmap | undefined>>();

function pictureOf({ project, disk }: Editor, path: string): Promise<ImageBitmap | undefined> | undefined {
  const file = project.files.get(path);
  if (file && !decoded.has(file)) {
    const picture = disk.readAsset(path).then((bytes) => bitmapOf(bytes));
    decoded.set(
      file,
      picture.catch(() => undefined),
    );
  }
  return file && decoded.get(file);
}

/** Undefined until they have been tried. One that is missing or damaged is left out. */
export function useImages(paths: readonly string[]): Pictures | undefined {
  const editor = useEditor();
  const version = useFileChanges();
  const [pictures, setPictures] = useState<Pictures>();
  const key = JSON.stringify([...new Set(paths)]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a picture can change while its path does not.
  useEffect(() => {
    let isCurrent = true;
    const wanted: string[] = JSON.parse(key);
    void Promise.all(wanted.map((path) => pictureOf(editor, path))).then((loaded) => {
      const next = new Map(loaded.flatMap((picture, i) => (picture ? [[wanted[i], picture] as const] : [])));
      const isSame = (last: Pictures | undefined): boolean =>
        last?.size === next.size && [...next].every(([path, picture]) => last.get(path) === picture);
      if (isCurrent) setPictures((last) => (isSame(last) ? last : next));
    });
    return () => {
      isCurrent = false;
    };
  }, [editor, key, version]);
  return pictures;
}
