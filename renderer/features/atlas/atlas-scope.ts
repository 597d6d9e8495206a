import type { Atlas } from '@diorama/engine/assets/atlas/atlas';
import { isJsonObject, type JsonObject } from '@diorama/engine/base/json';
import { freeName } from '@diorama/engine/document/model/ids';
import { parseClipboard, writeClipboard, writeClipboardText } from '../../core/editing/system-clipboard';
import type { Editor } from '../../core/editor';
import type { Edits } from '../../core/focus';
import { askForText } from '../../ui/dialog';
import { toast } from '../../ui/toast';
import { addImages, editList, newPictures, storedList } from './atlas-edits';

export interface AtlasSelection {
  /** Names, in the order that they were picked. */
  frames: string[];
  /** The index of the animation that was clicked. The editing keys then act on it, and not on its frames. */
  animation?: number;
}

export const NOTHING_SELECTED: AtlasSelection = { frames: [] };

interface OpenAtlas {
  editor: Editor;
  path: string;
  atlas: Atlas;
  select(selection: AtlasSelection): void;
}

function addAnimation({ editor, path, atlas, select }: OpenAtlas, label: string, animation: JsonObject): void {
  const { animations } = atlas.data;
  const name = freeName(String(animation.name ?? 'animation'), (each) => animations.some((it) => it.name === each));
  editList(editor, path, label, 'animations', (items) => [...items, { ...animation, name }]);
  select({ frames: Array.isArray(animation.frames) ? animation.frames.map(String) : [], animation: animations.length });
}

/** It takes an animation, or the paths of pictures, as Assets and other atlases copy them. */
function paste(open: OpenAtlas, text: string): void {
  const { editor, path } = open;
  const { animation } = parseClipboard(text);
  const files = text.split(/\r?\n/).filter((line) => editor.project.files.has(line));
  const pictures = newPictures(editor, path, files);
  if (isJsonObject(animation)) addAnimation(open, 'Paste animation', animation);
  else if (pictures.length > 0) addImages(editor, path, pictures);
  else toast('info', 'The clipboard holds no animation, and no picture that is new to this atlas.');
}

function animationEdits(open: OpenAtlas, index: number): Edits {
  const { editor, path, atlas, select } = open;
  const { name } = atlas.data.animations[index];
  const stored = { name, ...(storedList(editor, path, 'animations')[index] as JsonObject) };
  const submit = (to: string): string | undefined => {
    if (to === name) return undefined;
    if (atlas.data.animations.some((other) => other.name === to))
      return `There is already an animation "${to}". Choose another name.`;
    editor.edit(
      'Rename animation',
      [{ op: 'setData', file: path, field: `animations[${index}].name`, value: to }],
      path,
    );
    return undefined;
  };
  return {
    copy: () => writeClipboard({ animation: stored }),
    duplicate: () => addAnimation(open, 'Duplicate animation', stored),
    rename: () => askForText(`Rename ${name}`, { label: 'Name', initial: name, confirm: 'Rename', submit }),
    delete() {
      editList(editor, path, 'Remove animation', 'animations', (items) => items.toSpliced(index, 1));
      select(NOTHING_SELECTED);
    },
  };
}

/** A cell cannot leave its sheet, so these apply only when every picked frame is a whole picture. */
function frameEdits({ editor, path, atlas }: OpenAtlas, names: string[]): Edits {
  const frames = atlas.frames.filter(({ name }) => names.includes(name));
  if (frames.length === 0 || frames.some(({ cell, region }) => cell ?? region)) return {};
  const fields = new Set(frames.map(({ field }) => field));
  return {
    copy: () => writeClipboardText(frames.map(({ image }) => image).join('\n')),
    delete: () =>
      editList(editor, path, frames.length === 1 ? 'Remove image' : 'Remove images', 'images', (items) =>
        items.filter((_, i) => !fields.has(`images[${i}]`)),
      ),
  };
}

/** What the editing keys do in an atlas's tab. */
export function atlasEdits(open: OpenAtlas, { frames, animation }: AtlasSelection): Edits {
  const { atlas, select } = open;
  const hasAnimation = animation !== undefined && animation < atlas.data.animations.length;
  const edits = hasAnimation ? animationEdits(open, animation) : frameEdits(open, frames);
  const { copy, delete: remove } = edits;
  return {
    ...edits,
    cut:
      copy &&
      remove &&
      (() => {
        copy();
        remove();
      }),
    paste: (text) => paste(open, text),
    selectAll: () => select({ frames: atlas.frames.map(({ name }) => name) }),
    deselect: () => select(NOTHING_SELECTED),
  };
}
