import { parseFieldPath } from '@diorama/engine/base/field-path';
import { isJsonObject, type Json, type JsonObject } from '@diorama/engine/base/json';
import type { Command } from '@diorama/engine/document/commands/command';
import { editValues } from '@diorama/engine/document/schema/field-edit';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import { field } from '@diorama/engine/document/schema/fields';
import { tileFields } from '@diorama/engine/features/tilemap/tile-set';
import { parseClipboard, writeClipboard } from '../../core/editing/system-clipboard';
import type { Editor } from '../../core/editor';
import type { Edits } from '../../core/focus';
import { Binding } from '../../fields/binding';
import { toast } from '../../ui/toast';

/** By a tile's number, new values by field path. An undefined one resets its field. */
export type TileChanges = ReadonlyMap<number, Record<string, Json | undefined>>;

const numberOf = ({ tile = 1 }: JsonObject): number => Number(tile);

export function storedTiles({ project }: Editor, path: string): readonly JsonObject[] {
  const file = project.files.get(path);
  const tiles = file?.kind === 'data' ? file.values.tiles : undefined;
  return Array.isArray(tiles) ? tiles : [];
}

/** The list stays in order, and holds only the tiles that have something to say. */
export function changeTiles(file: string, stored: readonly JsonObject[], changes: TileChanges): Command {
  const tiles = new Map(stored.map((record) => [numberOf(record), record]));
  for (const [tile, values] of changes) {
    let record = tiles.get(tile) ?? { tile };
    for (const [name, value] of Object.entries(values))
      record = editValues(tileFields, record, {}, parseFieldPath(name), value);
    tiles.set(tile, record);
  }
  const value = [...tiles.values()].filter((record) => Object.keys(record).some((name) => name !== 'tile'));
  return { op: 'setData', file, field: 'tiles', value: value.sort((a, b) => numberOf(a) - numberOf(b)) };
}

/** One tile's fields, whether or not the file lists it yet. */
export function bindTile(editor: Editor, path: string, tile: number): Binding {
  const stored = storedTiles(editor, path);
  const index = stored.findIndex((record) => numberOf(record) === tile);
  const prefix = `tiles[${index}].`;
  const subject = {
    values: completeValues(tileFields, stored[index] ?? {}),
    baseline: completeValues(tileFields, {}),
    problems: editor.index
      .problemsOfFile(path)
      .flatMap((problem) =>
        problem.field?.startsWith(prefix) ? { ...problem, field: problem.field.slice(prefix.length) } : [],
      ),
    command: (name: string, value?: Json) => changeTiles(path, stored, new Map([[tile, { [name]: value }]])),
  };
  return new Binding(editor, path, [subject], field.record(tileFields, { doc: '' }), '');
}

/** They say which tile it is and how it looks. The rest say how it behaves. */
const IDENTITY_FIELDS = ['tile', 'image', 'rect'];

/** What the editing keys do to a tile's collision, terrain, animation and properties. The tile itself stays. */
export function tileEdits(editor: Editor, path: string, tile: number): Edits {
  const stored = storedTiles(editor, path);
  const names = Object.keys(tileFields).filter((name) => !IDENTITY_FIELDS.includes(name));
  const record = stored.find((each) => numberOf(each) === tile) ?? {};
  const settings = Object.fromEntries(Object.entries(record).filter(([name]) => names.includes(name)));
  const replace = (label: string, values: JsonObject): void => {
    const changes = Object.fromEntries(names.map((name) => [name, values[name]]));
    editor.edit(label, [changeTiles(path, stored, new Map([[tile, changes]]))], path);
  };
  const copy = (): void => writeClipboard({ tile: settings });
  const clear = (): void => replace('Clear a tile', {});
  const cut = (): void => {
    copy();
    clear();
  };
  return {
    copy,
    ...(Object.keys(settings).length > 0 && { cut, delete: clear }),
    paste(text) {
      const { tile: copied } = parseClipboard(text);
      if (isJsonObject(copied)) replace('Paste onto a tile', copied);
      else toast('info', 'The clipboard holds no tile.');
    },
  };
}
