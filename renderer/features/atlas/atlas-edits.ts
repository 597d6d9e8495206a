import { isJsonArray, type Json } from '@diorama/engine/base/json';
import { fileNameOf, folderOf, hasSuffix, IMAGE_SUFFIXES } from '@diorama/engine/base/paths';
import { bitmapOf } from '@diorama/engine/render/image-decoding';
import type { Editor } from '../../core/editor';
import { askForText } from '../../ui/dialog';
import type { PickerItem } from '../../ui/picker';
import { atlasAt } from './use-atlas';

type ListName = 'images' | 'sheets' | 'animations';

export function storedList(editor: Editor, file: string, field: ListName): readonly Json[] {
  const stored = editor.project.files.get(file);
  return stored?.kind === 'data' && isJsonArray(stored.values[field]) ? stored.values[field] : [];
}

export function editList(
  editor: Editor,
  file: string,
  label: string,
  field: ListName,
  change: (items: readonly Json[]) => Json[],
): void {
  editor.edit(label, [{ op: 'setData', file, field, value: change(storedList(editor, file, field)) }], file);
}

/** Those of `paths` that are pictures which the atlas does not have yet, with `run_2` before `run_10`. */
export function newPictures(editor: Editor, file: string, paths: Iterable<string>): string[] {
  const used = new Set(atlasAt(editor, file)?.frames.map(({ image }) => image));
  return [...paths]
    .filter((path) => hasSuffix(path, IMAGE_SUFFIXES) && !used.has(path))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

export function addImages(editor: Editor, file: string, paths: string[]): void {
  editList(editor, file, paths.length === 1 ? 'Add image' : 'Add images', 'images', (items) => [...items, ...paths]);
}

/** A picker's entries for adding every picture of a folder at once. */
export function folderItems(editor: Editor, file: string, paths: string[]): PickerItem[] {
  return [...new Set(paths.map(folderOf))].flatMap((folder) => {
    const inside = paths.filter((path) => folderOf(path) === folder);
    const run = (): void => addImages(editor, file, inside);
    return inside.length > 1 ? { label: `All ${inside.length} in ${folder}`, icon: 'folder', run } : [];
  });
}

/** A strip whose length is a multiple of its width is taken for a row of squares. */
export async function addSheet(editor: Editor, file: string, image: string): Promise<void> {
  const { width, height } = await editor.disk
    .readAsset(image)
    .then((bytes) => bitmapOf(bytes))
    .catch(() => ({ width: 1, height: 1 }));
  const count = (long: number, short: number): number | undefined =>
    long > short && long % short === 0 ? long / short : undefined;
  const sheet = JSON.parse(JSON.stringify({ image, columns: count(width, height), rows: count(height, width) }));
  editList(editor, file, `Slice ${fileNameOf(image)}`, 'sheets', (items) => [...items, sheet]);
}

export function promptAnimation(editor: Editor, file: string, frames: string[], done: () => void): void {
  askForText('New animation', {
    label: 'Name',
    initial: frames[0].replace(/[\s_-]*\d+$/, ''),
    confirm: 'Create',
    submit(name) {
      if (atlasAt(editor, file)?.data.animations.some((animation) => animation.name === name))
        return `There is already an animation "${name}". Choose another name.`;
      editList(editor, file, 'New animation', 'animations', (items) => [...items, { name, frames }]);
      done();
      return undefined;
    },
  });
}
