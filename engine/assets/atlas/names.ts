import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../base/json';
import { fileNameOf } from '../../base/paths';
import { secondArgumentOf } from '../../document/schema/field-walk';
import type { NameReference, NameSet } from '../../document/schema/fields';

/** The name of the frame that a whole picture makes, and of a sheet that has none of its own. */
export const baseNameOf = (path: string): string => fileNameOf(path).replace(/\.[^.]*$/, '');

/** More than an atlas may have, so a sheet with invalid counts costs little. */
const MAX_CELLS = 65_536;

const listOf = (value: Json | undefined): readonly Json[] => (isJsonArray(value) ? value : []);
const recordsOf = (value: Json | undefined): JsonObject[] =>
  listOf(value).map((item) => (isJsonObject(item) ? item : {}));

function framesIn({ images, sheets, regions }: JsonObject): [place: string, name: string][] {
  const cellsOf = ({ image = '', name, columns = 1, rows = 1 }: JsonObject, i: number): [string, string][] =>
    Array.from({ length: Math.min(Number(columns) * Number(rows), MAX_CELLS) }, (_, n) => [
      `sheet ${i} ${n}`,
      `${name || baseNameOf(String(image))}_${n + 1}`,
    ]);
  return [
    ...listOf(images).map((image, i): [string, string] => [`image ${i}`, baseNameOf(String(image))]),
    ...recordsOf(sheets).flatMap(cellsOf),
    ...recordsOf(regions).map(({ name = 'region' }, i): [string, string] => [`region ${i}`, String(name)]),
  ];
}

export const FRAME_NAMES: NameSet = { namesIn: (values) => new Map(framesIn(values)) };

/** What a sprite can show: an animation, or one frame. */
export const CLIP_NAMES: NameSet = {
  namesIn: (values) =>
    new Map([
      ...framesIn(values),
      ...recordsOf(values.animations).map(({ name = 'animation' }, i): [string, string] => [
        `animation ${i}`,
        String(name),
      ]),
    ]),
  isNameAfter: secondArgumentOf('play_?flipbook'),
};

/** For a field that sits beside one called `atlas`. */
export const CLIP_OF_ATLAS: NameReference = { names: CLIP_NAMES, in: { fileField: 'atlas' } };
