import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXPORT_SETTINGS } from '@diorama/engine/document/schema/export-settings';
import { expect, it } from 'vitest';
import { documentFields } from './surface/documents';

/** A release that ignores these plays the game as it is meant, or the file has format 2 for the reason given. */
const NEED_NO_FORMAT = {
  'object.isRoot': 'the structure of a prefab raises it',
  '*.atlas.json.sheets[].pictureSize': 'only the editor reads it',
  '*.atlas.json.sheets[].earlierGrids': 'the file type raises it',
  '*.atlas.json.animations[].events': 'the file type raises it',
  '*.tileset.json.pictureSize': 'only the editor reads it',
  '*.tileset.json.numbering': 'the file type raises it, from the second entry on',
  '*.tileset.json.tiles[].cost': 'needs a navigation component',
  '*.tileset.json.tiles[].sortOffset': 'needs a Y-sort',
  'tileMap.layers[].isFloor': 'needs a Y-sort',
  '*.replay.json.engineVersion': 'only a warning reads it',
  '*.replay.json.languages': 'needs a string table',
  'guiBox.borderColor': 'needs borderWidth',
  'guiText.textValues': 'needs textKey',
  'label.textValues': 'needs textKey',
  'guiText.unicodeLayout': 'the same text is shown, and at most breaks elsewhere',
  'label.unicodeLayout': 'the same text is shown, and at most breaks elsewhere',
  'sound.crossFade': 'needs music',
  'sound.minDistance': 'needs spatial',
  'sound.maxDistance': 'needs spatial',
  ...Object.fromEntries(Object.keys(EXPORT_SETTINGS).map((name) => [`settings.${name}`, 'only an export reads it'])),
  'settings.guiTheme': 'needs a widget',
  'settings.smoothScrolling': 'needs pixelArt',
  'settings.textureBudget': 'without it, pictures are drawn at full size',
};

it('each new field of a released type raises the format of its file, or is known to need none', () => {
  const surface = readFileSync(join(import.meta.dirname, '0.1.0/surface.txt'), 'utf8');
  const released = new Set(Array.from(surface.matchAll(/^field (\S+) =/gm), ([, path]) => path));
  const ownerOf = (path) => path.slice(0, path.lastIndexOf('.'));
  const owners = new Set([...released].map(ownerOf));
  const ignored = documentFields()
    .filter(([path, { format }]) => !format && !released.has(path) && owners.has(ownerOf(path)) && !path.endsWith('[]'))
    .map(([path]) => path);
  expect(ignored.sort(), 'Give the field `format: 2`, or list it with its reason').toEqual(
    Object.keys(NEED_NO_FORMAT).sort(),
  );
});
