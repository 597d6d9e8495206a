import { parseFieldPath } from '@diorama/engine/base/field-path';
import type { Json, JsonObject } from '@diorama/engine/base/json';
import type { Command } from '@diorama/engine/document/commands/command';
import { editValues } from '@diorama/engine/document/schema/field-edit';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import { field } from '@diorama/engine/document/schema/fields';
import { tileFields } from '@diorama/engine/features/tilemap/tile-set';
import type { Editor } from '../../core/editor';
import { Binding } from '../../fields/binding';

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
