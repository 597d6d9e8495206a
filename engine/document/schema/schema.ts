import type { JsonObject } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { GUI_SUFFIX, hasSuffix, PREFAB_SUFFIX } from '../../base/paths';
import type { Finding } from '../../base/problem';
import { type DataOf, type Fields, field, type NameSet } from './fields';

export const TRANSFORM_FIELDS = {
  position: field.vec3([0, 0, 0], { doc: 'In design pixels from the parent. A greater z is nearer the viewer.' }),
  rotation: field.rotation({ doc: 'Degrees counter-clockwise about z, or about x, y and z.' }),
  scale: field.vec3([1, 1, 1], { doc: 'A factor for each axis. A negative one mirrors.', step: 0.01 }),
};

export const OBJECT_FIELDS = {
  prefab: field.asset([PREFAB_SUFFIX, GUI_SUFFIX], {
    doc: 'The prefab, or in a GUI the template, that this object is an instance of.',
  }),
  instancing: field.choice('nested', ['nested', 'flat', 'merged'], {
    doc: "What an instance becomes in the game. Nested: the parent of the prefab's objects. Flat: no object, and they take its transform. Merged: one object with the first of them.",
    label: 'In the game',
  }),
  isRoot: field.boolean(false, {
    doc: "Marks a prefab's top object as its root: each instance takes that object's place, instead of being its parent. Make Prefab sets it.",
  }),
  ...TRANSFORM_FIELDS,
  hiddenInEditor: field.boolean(false, { doc: 'Hides the object and its children in the viewport, not in the game.' }),
  lockedInEditor: field.boolean(false, { doc: 'Keeps the object and its children from being picked or dragged.' }),
};

/** Beside `objects` in a scene file. */
export const SCENE_FIELDS = {
  name: field.string('', { doc: "What addresses call the scene, in place of its file's name." }),
};

const ENABLED_FIELD = field.boolean(true, { doc: 'Whether the component starts enabled.' });

/** In pixels. Undefined for a picture that is missing, damaged or not measured yet. */
export type PictureSizes = (path: string) => Vec2 | undefined;

/** For a kind of file that cuts pictures into numbered cells. The values that these get have passed their fields' checks. */
export interface SheetRules {
  /** The pictures that it cuts, which hosts measure. */
  pictures(values: JsonObject): string[];
  /** Writes down the pictures' present sizes, so that cells keep their numbers when those grow. It runs after each edit. */
  pin(values: JsonObject, beforeEdit: JsonObject, sizeOf: PictureSizes): JsonObject;
  /** Finds the changes to its pictures that could not be followed. */
  check(values: JsonObject, sizeOf: PictureSizes): Finding[];
}

/** A kind of project file with a schema or a text editor. Any other file is an opaque asset. */
export interface FileType {
  /** Like `.particles.json`. */
  suffix: string;
  label: string;
  /** A Lucide icon name. */
  icon: string;
  /** Absent for a text file, such as a script. */
  fields?: Fields;
  /** Rules across fields. It is called only when each value has passed its own field's check. */
  validate?(data: object): Finding[];
  /** What a new file holds: text, or the values of `fields`. Absent when the editor does not offer to make one. */
  template?: string | JsonObject;
  /** The names that such a file defines. */
  names?: readonly NameSet[];
  sheets?: SheetRules;
  /** Other features that a game must carry when it has a file with these values. */
  featuresFor?(values: JsonObject): string[];
  /** Its references follow a move, but are no use of the file, and may name one that has gone. */
  hasWeakReferences?: boolean;
  /** The oldest format that can hold these values, where the `format` of its fields does not tell. */
  formatFor?(values: JsonObject): number;
  /** The scene whose objects a record of such a file names. `file` has the values of the whole file. */
  sceneOf?(record: JsonObject, file: JsonObject, mainScene: string): string;
  /**
   * Set for a text file that holds data and no code, and that people also edit in spreadsheets. A game carries the `values`
   * of every such file, wherever it lies: with `isOnlyForScripts`, once a script names the file's feature. It is saved with a byte-order mark, without which Excel misreads UTF-8.
   * `merge` gets the base, ours and theirs, and what to call each in an error. `followFiles` gets new paths by old ones.
   * `followNames` can ask what a name of its own `names` is now called in the file that defines it.
   * `mapMarkup` puts what `map` gives in place of each cell that can hold markup, and what `mapKey` gives in place of each key.
   */
  spreadsheet?: {
    isOnlyForScripts?: boolean;
    merge(texts: readonly string[], labels: readonly string[]): string;
    followFiles?(text: string, moves: ReadonlyMap<string, string>): string;
    mapMarkup?(text: string, map: (cell: string) => string, mapKey: (key: string) => string): string;
    followNames?(text: string, renamed: (name: string, definer: string) => string | undefined): string;
  };
  /** Parses a text file. It must not throw, nor run the file's code. */
  analyze?(text: string, path: string, features: readonly ScriptVocabulary[]): TextAnalysis;
}

/** An import or an include. */
export interface Need {
  /** The first of these that exists is meant. */
  paths: string[];
  /** The one to name when none exists. By default it is the first. */
  expected?: string;
  line: number;
  /** The string as the source has it, between its quotes, on that line or soon after. */
  written?: string;
  /** What to write in its place, for a file at `importer` that means `target`. Undefined if the language cannot name that. */
  spell?(importer: string, target: string): string | undefined;
}

/** What parsing a text file tells. None of its code is ever run for this. Lines count from 1. */
export interface TextAnalysis {
  /** Fields that it adds to each component that uses it, stored beside `file`. They must be plain JSON. */
  fields?: Fields;
  /** One that is `waivedBy` a project setting does not count while that setting is on. */
  findings?: (Finding & { line?: number; waivedBy?: string })[];
  /** Files that it cannot run without. */
  needs?: Need[];
  /** Strings in it that may be project paths. A game carries those that are. */
  mentions?: string[];
  /** Features that a game must carry along with it. */
  features?: string[];
  /** The script modules, of those that give way, whose names it gives to globals of its own. */
  claimedNames?: string[];
  /** Words by which it may mean component types, such as `Sprite`. A game carries their features. */
  typeNames?: string[];
  /** It can spawn objects and add components, so a scene that uses it is sized by `maxCounts`. */
  isDynamic?: boolean;
  /** Component types that it adds to the project. A scene that has one of them uses this file. */
  componentTypes?: { type: ComponentType; line: number }[];
  /** Commands that it adds to the editor. */
  tools?: ToolDeclaration[];
  /** What a game carries in place of the text. */
  compiled?: string;
  /** Of a `spreadsheet`: what a game has in `bundle.data`, and what defines the file's `names`. */
  values?: JsonObject;
}

/** One of a project's own editor commands. */
export interface ToolDeclaration {
  /** What its module exports it as. */
  name: string;
  label: string;
  doc?: string;
  icon?: string;
  /** What it asks for before it runs. */
  fields: Fields;
}

/** What a project's own extension declares about itself. */
export interface ExtensionDeclaration {
  name: string;
  label?: string;
  icon?: string;
  doc?: string;
  fields: Fields;
  functions: string[];
}

/** The words by which scripts reach a feature. The analysis of each language works from these, and has no list of its own. */
export interface ScriptVocabulary {
  /** The feature's name, which is that of its folder. */
  name: string;
  /**
   * Lua globals and exports of `diorama`. If a script uses one, the game includes this feature, even though no scene
   * has any of its components.
   */
  carriedWhenNamed?: readonly string[];
  /** Functions, in snake_case, that create objects. A scene whose scripts call one is sized by `maxCounts`. */
  spawningCalls?: readonly string[];
  /** The names of its script modules. The catalog fills this in. */
  scriptModules?: readonly string[];
  /** A project's own component type, extension or Lua global wins over one of its names. The catalog fills this in. */
  givesWay?: boolean;
  /** Makes the component type of a project's own extension. For an invalid declaration it throws an error that the user sees. */
  createExtensionType?(declaration: ExtensionDeclaration): ComponentType;
}

/** What a feature finds in a kind of file when it is checked or built. For a damaged file, both functions throw an error that the user sees. */
export interface AssetType {
  suffixes: readonly string[];
  /** It is only drawn or heard, so its bytes come and go with the scenes that use it. Otherwise a game always has them. */
  loadsWithScene?: boolean;
  /** Whether `check` and `assetFacts` can do with this start of a file, so that a large one is never read whole. */
  isKnownByHead?(head: Uint8Array): boolean;
  /** The other files that it names, which a game carries along with it if the project has them. */
  companions?(path: string, bytes: Uint8Array): string[];
  check?(path: string, bytes: Uint8Array, read: (path: string) => Promise<Uint8Array>): unknown;
}

export interface Spawning {
  prototype: string;
  isDynamic: boolean;
}

export interface ComponentDefinition<F extends Fields> {
  /** camelCase; the `type` in files. */
  name: string;
  label: string;
  doc: string;
  /** A Lucide icon name. */
  icon: string;
  /** Its group in the Add Component menu. */
  category: string;
  fields: F;
  /** Values that no file stores and that keys can change. Its simulation provides them, as `liveFieldsOf` its name. */
  liveFields?: Fields;
  /** The endings of the only files that it has an effect in. */
  onlyIn?: readonly string[];
  /** Whether the component has a position, rotation and scale of its own, relative to its object. */
  hasTransform?: boolean;
  /** Scripts may set that transform's scale while the game runs. The rest of it is always read-only. */
  isScalableByScripts?: boolean;
  /**
   * Snapshots and hashes skip such a component until `Components` hears of a change. Set it for a type that comes in
   * crowds, if no resource or other component refers to it or shares a part of its data or state.
   */
  isTracked?: boolean;
  /** Its simulation's `reload` takes in edits of scenes, so play mode sends a scene when an object that has one changes. */
  reloadsFromScenes?: boolean;
  /** Values that it gets, beside the path, when it is made by dropping a file into a scene. */
  valuesWhenDropped?: JsonObject;
  /** Values that it gets when it is added in the editor. A default cannot change, so this is how newer behaviour is turned on. */
  valuesWhenAdded?: JsonObject;
  /** Components that it cannot work without. The editor adds those of a type that the object lacks, before it. */
  addedWith?: readonly (JsonObject & { type: string })[];
  /** It acts on what is under its object, as a Y-sort does, so the editor puts new instances there. */
  gathersObjects?: boolean;
  /** What `go.get` reads of it as it runs, beside its fields. The editor offers these names. */
  readings?: readonly string[];
  /** Set for a type that is written against the extension interface: the functions that it gives to scripts. */
  extension?: { functions: string[] };
  /**
   * Set when the component always lives in a file, which Add Component then creates. With a text `template` the file
   * is text, and its path is the component's `file` field. Other types may be shared as `name.<type>.json`.
   * With `isPartOfScene` the file is a level's own content, so a duplicate of the scene gets a copy of it.
   */
  file?: {
    suffix: string;
    template: string | JsonObject;
    /** Takes the place of `template` when the component is added inside a GUI file. */
    guiTemplate?: string;
    analyze?: FileType['analyze'];
    isPartOfScene?: boolean;
  };
  /** Whether a component with these stored values moves its object by itself, as a body does. */
  movesObject?(values: JsonObject): boolean;
  /** The names that such a component defines. */
  names?: readonly NameSet[];
  /** Set for a factory: the file whose objects it spawns into its own world, and whether code may choose another. */
  spawns?(data: DataOf<F>): Spawning | undefined;
  /** Rules across fields. It is called only when each value has passed its own field's check. */
  validate?(data: DataOf<F>): Finding[];
  /** Rules about what is in the data files that it names. `read` gives a file's values if they are valid. */
  validateLinks?(data: DataOf<F>, read: (path: string) => JsonObject | undefined, sizeOf: PictureSizes): Finding[];
}

/** `Data` is what a component of this type holds in a running world. */
export interface ComponentType<Data extends object = object>
  extends Omit<ComponentDefinition<Fields>, 'validate' | 'validateLinks' | 'spawns'> {
  /** All that a file may set: `fields`, with `enabled` and any transform. */
  storedFields: Fields;
  validate?(data: Data): Finding[];
  validateLinks?(data: Data, read: (path: string) => JsonObject | undefined, sizeOf: PictureSizes): Finding[];
  spawns?(data: Data): Spawning | undefined;
}

export function defineComponentType<F extends Fields>(definition: ComponentDefinition<F>): ComponentType<DataOf<F>> {
  const transform = definition.hasTransform ? TRANSFORM_FIELDS : {};
  return { ...definition, storedFields: { enabled: ENABLED_FIELD, ...definition.fields, ...transform } };
}

/** Whether a type has an effect in a scene-shaped file. A GUI takes its own types, and scripts. */
export function fitsIn({ onlyIn, file }: ComponentType, path: string): boolean {
  return onlyIn ? hasSuffix(path, onlyIn) : !hasSuffix(path, [GUI_SUFFIX]) || typeof file?.template === 'string';
}
