import { noSuchClip, readAtlas } from '../../assets/atlas/atlas';
import { missingCharacters } from '../../assets/text/coverage';
import { TEXT_FIELDS } from '../../assets/text/style';
import { joinFieldPath } from '../../base/field-path';
import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import type { Problem } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedObject } from '../../document/model/expansion';
import type { BuiltGame } from '../../document/model/feature-schema';
import { liveData } from '../../document/schema/field-values';
import { holdsField } from '../../document/schema/field-walk';
import type { Field, Fields } from '../../document/schema/fields';
import { actionsIn } from '../../scripting/stdlib/input/project-actions';
import { stringsIn } from '../locale/api';
import { type Piece, parseMarkup } from './parse';

const MAX_LISTED = 8;

/** A record with a text that can have markup: a label, a text node, or a caption of a widget. */
interface Site {
  values: JsonObject;
  text: string;
  warn(message: string): Problem;
}

const isShownText = (field: Field): boolean => field.kind === 'string' && field.mapPaths !== undefined;

function recordsWithText(fields: Fields, values: JsonObject, path: string): [JsonObject, string][] {
  const within = (field: Field, value: Json | undefined, at: string): [JsonObject, string][] => {
    if (field.kind === 'record' && isJsonObject(value)) return recordsWithText(field.fields, value, at);
    if (field.kind !== 'list' || !isJsonArray(value) || !holdsField(field, isShownText)) return [];
    return value.flatMap((item, i) => within(field.item, item, joinFieldPath(at, i)));
  };
  return Object.entries(values).flatMap(([name, value]): [JsonObject, string][] => {
    const field = own(fields, name);
    if (!field || (typeof value !== 'object' && !isShownText(field))) return [];
    const at = joinFieldPath(path, name);
    return typeof value === 'string' ? [[values, at]] : within(field, value, at);
  });
}

/** What is wrong with a text that comes whole from a prefab is reported there, unless `withInherited`. */
function sitesOf(scene: ExpandedScene, object: ResolvedObject, withInherited: boolean): Site[] {
  return object.components.flatMap(({ id, type, values, own: overridden, isOwn }) => {
    const isInherited = !isOwn && Object.keys(overridden).length === 0;
    if (!type || (isInherited && !withInherited)) return [];
    const place = { severity: 'warning', file: scene.path, object: object.id.slice(1), component: id } as const;
    return recordsWithText(type.fields, values, '').map(([record, field]) => ({
      values: record,
      text: String(record.text),
      warn: (message: string) => ({ ...place, field, message }),
    }));
  });
}

function faultsOf({ values, text, warn }: Site): Problem[] {
  if (values.markup !== true) return [];
  return parseMarkup(text, 1)
    .faults.slice(0, MAX_LISTED)
    .map(({ at, tag, advice }) => {
      const lines = text.slice(0, at).split('\n');
      const place = `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
      return warn(`${tag.slice(0, 40)} at ${place} of the text is shown as it is written. ${advice}`);
    });
}

/** By the address of each object that has any. */
const faultsIn = new WeakMap<ExpandedScene, Map<string, Problem[]>>();

export function checkMarkup(scene: ExpandedScene, changed: ReadonlySet<string>): Problem[] {
  const known = faultsIn.get(scene);
  const faults = known ?? new Map<string, Problem[]>();
  faultsIn.set(scene, faults);
  // Those with faults are looked at again too, since their ids may have changed.
  const addresses = known ? [...changed, ...faults.keys()] : Array.from(scene.descendants(), ({ address }) => address);
  for (const address of addresses) {
    const object = scene.get(address);
    const found = object ? sitesOf(scene, object, false).flatMap(faultsOf) : [];
    if (found.length > 0) faults.set(address, found);
    else faults.delete(address);
  }
  return [...faults.values()].flat();
}

function unknownName({ insertion }: Piece, { data }: BuiltGame, actions: readonly string[]): string | undefined {
  if (insertion?.kind === 'action' && !actions.includes(insertion.name)) {
    const advice = didYouMean(insertion.name, actions) || ' Add it to the input bindings.';
    return `No binding has the action "${insertion.name}".${advice}`;
  }
  if (insertion?.kind !== 'picture' || insertion.frame === '') return undefined;
  const values = own(data, insertion.path);
  const atlas = values && readAtlas(values);
  return atlas && !atlas.clips.has(insertion.frame) ? noSuchClip(insertion.path, atlas, insertion.frame) : undefined;
}

function missingGlyphs({ values: { font }, warn }: Site, shown: string, game: BuiltGame): Problem[] {
  const look = liveData(TEXT_FIELDS, { font });
  const missing = own(game.data, look.font) ? missingCharacters(game, look, shown) : [];
  if (missing.length === 0) return [];
  const listed = missing.slice(0, MAX_LISTED).join(' ') + (missing.length > MAX_LISTED ? ' and more' : '');
  return [
    warn(
      `${look.font} and its fallbacks lack ${listed}. Add a font that has them to the fallback fonts in the project settings, or choose another font.`,
    ),
  ];
}

/** The texts, in every language, of the keys that an object shows with markup. */
function translatedSites(scene: ExpandedScene, object: ResolvedObject, game: BuiltGame): Site[] {
  const strings = stringsIn(game.data);
  return object.components.flatMap(({ id, values: { markup, textKey } }) => {
    if (markup !== true || typeof textKey !== 'string') return [];
    const place = {
      severity: 'warning',
      file: scene.path,
      object: object.id.slice(1),
      component: id,
      field: 'textKey',
    } as const;
    return strings.languages.flatMap((language): Site[] => {
      const found = strings.find(textKey, language);
      const warn = (message: string): Problem => ({
        ...place,
        message: `In the ${language} text of "${textKey}": ${message}`,
      });
      // A tag that holds a placeholder is whole only once that is filled.
      return found?.language === language && !/\[[^\]]*\{/.test(found.text)
        ? [{ values: { markup }, text: found.text, warn }]
        : [];
    });
  });
}

/** Finds the frames and actions that tags name and the game lacks, and the characters that a text's fonts lack. */
export function checkAgainstGame(scene: ExpandedScene, game: BuiltGame): Problem[] {
  const actions = actionsIn(scene.project);
  const sites = [...scene.descendants()].flatMap((object) => sitesOf(scene, object, true));
  const translated = [...scene.descendants()].flatMap((object) => translatedSites(scene, object, game));
  const problems = [...sites, ...translated].flatMap((site) => {
    const pieces = site.values.markup ? parseMarkup(site.text, 1).pieces : [{ text: site.text, look: {} }];
    const unknown = pieces.flatMap((piece) => {
      const fault = unknownName(piece, game, actions);
      return fault ? site.warn(`${piece.text} is shown as it is written. ${fault}`) : [];
    });
    const words = pieces.map(({ text, insertion }: Piece) => (insertion ? '' : text)).join('');
    return [...unknown, ...missingGlyphs(site, words, game)];
  });
  problems.push(...translated.flatMap(faultsOf));
  // The instances of a prefab share their faults, and one report is enough.
  const firsts = new Map(problems.toReversed().map((problem) => [problem.message, problem]));
  return problems.filter((problem) => firsts.get(problem.message) === problem);
}
