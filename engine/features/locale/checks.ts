// Checks across files: keys that nothing defines, tables that disagree, and characters that a font lacks.

import { missingCharacters } from '../../assets/text/coverage';
import { STRING_KEYS } from '../../assets/text/keys';
import { TEXT_FIELDS, type TextStyle } from '../../assets/text/style';
import { isJsonArray, isJsonObject, type Json, own } from '../../base/json';
import { rooted } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import { mapScriptStrings } from '../../document/follow/script-strings';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedComponent } from '../../document/model/expansion';
import type { BuiltGame } from '../../document/model/feature-schema';
import type { ProjectReader } from '../../document/model/transaction';
import { liveData } from '../../document/schema/field-values';
import { holdsField } from '../../document/schema/field-walk';
import type { Field } from '../../document/schema/fields';
import type { ComponentType } from '../../document/schema/schema';
import { lineageOf } from './codes';
import { allPieces, parseMessage } from './message';
import { stringsOf } from './project-strings';
import { isTablePath, type Strings, stringsIn } from './strings';

/** The keys that stored values name at any depth, each with the path of its field. */
function keysIn(value: Json | undefined, path = ''): { key: string; field: string }[] {
  if (isJsonArray(value)) return value.flatMap((item, i) => keysIn(item, `${path}[${i}]`));
  if (!isJsonObject(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) => {
    const field = path ? `${path}.${name}` : name;
    return name === 'textKey' && typeof inner === 'string' && inner ? { key: inner, field } : keysIn(inner, field);
  });
}

const namesKey = (field: Field): boolean => field.kind === 'string' && field.refersTo?.names === STRING_KEYS;
const keyedTypes = new WeakMap<ComponentType, boolean>();

function isKeyed(type: ComponentType | undefined): boolean {
  if (type && !keyedTypes.has(type))
    keyedTypes.set(
      type,
      Object.values(type.fields).some((field) => holdsField(field, namesKey)),
    );
  return type !== undefined && keyedTypes.get(type) === true;
}

/** Looking for a near name goes through every key, and the scene's problems are listed again after each edit. */
const advice = new WeakMap<Strings, Map<string, string>>();

function noSuchKey(strings: Strings, key: string): string {
  const known = advice.get(strings) ?? new Map<string, string>();
  if (!known.has(key)) advice.set(strings, known.set(key, didYouMean(key, strings.keys())));
  return `No string table has the key "${key}".${known.get(key) || ' Add it to a *.strings.csv file.'}`;
}

type KeyUse = Pick<Problem, 'object' | 'component' | 'field'> & { key: string };

/** By the address of an object. */
const usesByScene = new WeakMap<ExpandedScene, Map<string, KeyUse[]>>();

export function checkScene(scene: ExpandedScene, changed: ReadonlySet<string>): Problem[] {
  const known = usesByScene.get(scene);
  const uses = known ?? new Map<string, KeyUse[]>();
  usesByScene.set(scene, uses);
  const all = (): string[] =>
    scene.project.registry.componentTypes.filter(isKeyed).flatMap(({ name }) => [...scene.withType(name)]);
  for (const address of known ? changed : all()) {
    const object = scene.get(address);
    // What a prefab sets is checked in the prefab.
    const found = object?.components.flatMap(({ type, id, values, own, isOwn }) =>
      keysIn(isKeyed(type) && (isOwn ? values : own)).map((use) => ({
        ...use,
        object: object.id.slice(1),
        component: id,
      })),
    );
    if (found?.length) uses.set(address, found);
    else uses.delete(address);
  }
  if (uses.size === 0) return [];
  const { strings } = stringsOf(scene.project);
  return [...uses.values()]
    .flat()
    .filter(({ key }) => !strings.has(key))
    .map(({ key, ...place }) => ({
      severity: 'warning',
      file: scene.path,
      ...place,
      message: noSuchKey(strings, key),
    }));
}

function checkCalls(project: ProjectReader, file: string, source: string): Problem[] {
  if (!/\blocale\.text|set_?text_?key/i.test(source)) return [];
  const { strings, tables } = stringsOf(project);
  const problems: Problem[] = [];
  mapScriptStrings(source, ({ text, offset, line }) => {
    const before = source.slice(Math.max(0, offset - 400), offset);
    const isWhole =
      /^\s*[,)]/.test(source.slice(offset + text.length + 2, offset + text.length + 40)) && !text.includes('${');
    const isAskedFor = source.includes(`locale.has(${source.slice(offset, offset + text.length + 2)})`);
    if (text && isWhole && !strings.has(text) && STRING_KEYS.isNameAfter?.(before) && !isAskedFor)
      problems.push({ severity: 'warning', file, line, message: noSuchKey(strings, text) });
    return text;
  });
  // With no table, "locale" may be the project's own.
  return tables.size > 0 ? problems : [];
}

/** Of the keys that two tables share. */
const MAX_TWINS_LISTED = 5;

function checkAmongTables(project: ProjectReader, file: string): Problem[] {
  const { strings, tables } = stringsOf(project);
  const table = tables.get(file);
  if (!table?.keys.length || tables.size === 1) return [];
  const keys = new Set(table.keys);
  const messages = strings.languages
    .filter((language) => !lineageOf(language).some((code) => table.languages.includes(code)))
    .map((language) => `It has no column for ${language}, which another table has. Add one.`);
  for (const [path, other] of tables) {
    const twins = path > file ? other.keys.filter((key) => keys.has(key)).slice(0, MAX_TWINS_LISTED) : [];
    for (const key of twins)
      messages.push(`${path} has the key "${key}" too, and its texts are used. Rename or delete one.`);
  }
  return messages.map((message) => ({ severity: 'warning', file, line: 1, message }));
}

export function checkText(project: ProjectReader, path: string, text: string): Problem[] {
  return isTablePath(path) ? checkAmongTables(project, path) : checkCalls(project, path, text);
}

const MAX_CHARACTERS_LISTED = 12;

/** A widget has no font of its own, and takes that of the nearest theme. */
function lookOf(
  scene: ExpandedScene,
  game: BuiltGame,
  address: string,
  { type, values }: ResolvedComponent,
): TextStyle {
  const themes = [...scene.lineage(address)].flatMap(({ components }) => components.map((each) => each.values.theme));
  const theme = themes.find(Boolean) ?? Reflect.get(game.settings, 'guiTheme');
  const { font, bold } = type?.fields.font ? values : (own(game.data, rooted(String(theme ?? ''))) ?? {});
  return liveData(TEXT_FIELDS, { font, bold });
}

function lackingIn(game: BuiltGame, look: TextStyle, key: string, language: string): string[] {
  const found = stringsIn(game.data).find(key, language);
  if (found?.language !== language) return [];
  const plain = allPieces(parseMessage(found.text).pieces).filter((piece) => typeof piece === 'string');
  return missingCharacters(game, look, plain.join(''));
}

/** One problem for each font and language, at the first text that has it. */
export function checkGlyphs(scene: ExpandedScene, game: BuiltGame): Problem[] {
  const { languages } = stringsIn(game.data);
  const gaps = new Map<string, KeyUse & { font: string; language: string; characters: Set<string> }>();
  for (const { id, address, components } of languages.length > 0 ? scene.descendants() : [])
    for (const component of components.filter(({ type }) => isKeyed(type)))
      for (const use of keysIn(component.values)) {
        const look = lookOf(scene, game, address, component);
        for (const language of languages)
          for (const character of lackingIn(game, look, use.key, language)) {
            const place = { ...use, object: id.slice(1), component: component.id };
            const gap = gaps.get(language + look.font) ?? {
              ...place,
              font: look.font,
              language,
              characters: new Set(),
            };
            gaps.set(language + look.font, gap);
            gap.characters.add(character);
          }
      }
  return Array.from(gaps.values(), ({ key: _key, font, language, characters, ...place }) => {
    const listed = [...characters].slice(0, MAX_CHARACTERS_LISTED).join(' ');
    const more = characters.size > MAX_CHARACTERS_LISTED ? ' and more' : '';
    const message = `${font || 'The default font'} lacks ${listed}${more}, which the texts in ${language} have. Add a font that has them to the fallback fonts in the project settings.`;
    return { severity: 'warning', file: scene.path, ...place, message };
  });
}
