import type { Json, JsonObject } from '../../base/json';
import type { Affine } from '../../base/math/affine';
import type { Rotation, Vec2, Vec3, Vec4 } from '../../base/math/quaternion';

/** Red, green, blue and alpha from 0 to 1, in sRGB, with straight alpha. */
export type Color = Vec4;

interface Common {
  /** One sentence, for the tooltip and the reference. */
  doc: string;
  /** Shown in place of the name split into words. */
  label?: string;
  /** A heading in the properties panel, over this field and those that follow. */
  section?: string;
  /** Names a special widget that the editor has for this field. */
  widget?: string;
  /** Hides the field in the editor while it has no effect. `siblings` has its defaults filled in. */
  shownWhen?(siblings: JsonObject): boolean;
  /** An edit goes to the component's file, not beside the reference as an override. */
  inFile?: boolean;
  /** What scripts see in place of a plain string. */
  scriptType?: 'hash' | 'url';
  standsFor?: StandIn;
  /** It lies in its object's space, so the viewport gives it handles. A point is `{ x, y }`, and a rectangle adds `width` and `height` about that. */
  spatial?: 'point' | 'rect' | 'radius';
  /** A file that stores a value for it takes this format, since an editor that reads only older ones would play it wrongly. */
  format?: 2;
}

/** A field of a component of the same scene. */
export interface FieldTarget {
  /** An id. Empty for the object that has the reference. */
  object: string;
  /** An id. Empty for the object's first component of `type`. */
  component: string;
  type?: string;
  field: string;
}

/** The field holds a value of another component's field, as a key does. It follows the renames that the other follows. */
export interface StandIn {
  /** `record` has the stored values beside the field, and `values` those of the whole component or file. */
  target(record: JsonObject, values: JsonObject): FieldTarget;
  /** For a list of records: the name under which each has such a value. */
  key?: string;
}

export interface NumberRules {
  min?: number;
  max?: number;
  /** Like `min`, without the value itself. */
  above?: number;
  integer?: boolean;
  /** The change for one pixel of scrubbing or one arrow key. */
  step?: number;
  unit?: string;
  /**
   * Set on a length whose default suits a screen of 1920 by 1080. In a project of pixel art, a new component starts with
   * that scaled to the design size, as a whole number of these steps.
   */
  pixelStep?: number;
}

/** Things that a file or a component defines, and that others refer to by name: an atlas's animations, a map's layers. */
export interface NameSet {
  /** The names that these stored values define, which may be invalid. Each key is a place, which a rename leaves as it is. */
  namesIn(values: JsonObject): Map<string, string>;
  /** Several places may have one name, as several keys give one action. */
  allowsRepeats?: boolean;
  /** Whether a string that follows this much of a script's source is certainly one of these names. */
  isNameAfter?(source: string): boolean;
  /** For names of the whole project that markup can hold. It puts what `map` gives in place of each. */
  mapInMarkup?(text: string, map: (name: string) => string): string;
  /** With `mapInMarkup`: this and one of the names is the key of the name's translation. */
  keyPrefix?: string;
}

/** A string is one of the names of a `NameSet`, and follows when that name is changed. */
export interface NameReference {
  names: NameSet;
  /** What defines the names: the component or file that has the string, any component of its scene, any file of the project, or the file that a field names. */
  in: 'self' | 'scene' | 'project' | { fileField: string };
}

/** On a field that names an object. */
interface ObjectRules {
  /**
   * For a record that holds the object's local transform. The object has got another parent, and `change` takes points from
   * the old parent's space to the new one's. Returns the record in the new space, or undefined if it cannot be put there.
   */
  rebase?(record: JsonObject, change: Affine): JsonObject | undefined;
}

interface TextRules extends ObjectRules {
  multiline?: boolean;
  /** What its widget shows while it is empty. */
  placeholder?: string;
  /** It is an object's id that stays text in a game. `inside` is an id within the prefab that the owner is an instance of. */
  objectId?: 'flat' | 'inside';
  /** It is the id of a component. This names the field with the component's object; when that is empty, the owner is meant. */
  componentOf?: string;
  refersTo?: NameReference;
  /** It is one of the names that the file at this path defines. A field that a script declares is plain JSON, and cannot hold a `refersTo`. */
  keyOf?: string;
  /** For markup, with paths of files in it, which are then carried and followed. It puts what `map` gives in place of each. */
  mapPaths?(text: string, map: (path: string) => string): string;
}

interface ListRules {
  /** What the editor adds, where that is not the item's default: new things turn on newer behaviour. */
  newItem?: Json;
  /** The editor hides its items until asked, since there are many and they are edited elsewhere. */
  startsFolded?: boolean;
  /** The name of a list beside it that has a value for each of its items, such as the durations of frames. */
  alongside?: string;
  /** New values for the fields beside it that depend on its items, when the editor removes one. `siblings` is complete. */
  afterRemoval?(siblings: JsonObject, index: number): JsonObject;
}

interface CustomRules {
  /** Finishes the sentence "<field> ..." for a bad value. */
  fault(value: Json): string | undefined;
  merging?: Merging;
  /** For a value that names files or objects: a field of its shape, through which those are found, carried and followed. */
  shapeOf?(value: Json): Field | undefined;
}

interface AssetRules {
  /** The owner stores numbers of the file's cells, so an edit of the owner pins that numbering: see `SheetRules`. */
  usesNumbering?: boolean;
}

/** How a value of a feature's own shape is merged in parts. */
export interface Merging {
  /** Undefined when a side is invalid. The value has our side of each clash, and the clash's `part` has theirs. */
  merge(
    base: Json,
    ours: Json,
    theirs: Json,
  ):
    | { value: Json; clashes: { where: string; says: readonly [ours: string, theirs: string]; part: Json }[] }
    | undefined;
  take(current: Json, part: Json): Json;
}

export type Field = Common & { default: Json } & (
    | ({ kind: 'number' | 'range' } & NumberRules)
    | ({ kind: 'vector'; axes: readonly string[] } & NumberRules)
    | { kind: 'boolean' | 'color' | 'rotation' }
    | ({ kind: 'object' } & ObjectRules)
    | ({ kind: 'string' } & TextRules)
    | { kind: 'choice'; options: readonly string[]; numbered?: boolean }
    | ({ kind: 'asset'; accepts: readonly string[] } & AssetRules)
    | { kind: 'record'; fields: Fields }
    | ({ kind: 'list'; item: Field; itemLabel: string } & ListRules)
    | ({ kind: 'custom' } & CustomRules)
  );

export type Fields = { readonly [name: string]: Field };

/** A field, with the type that its value has in a running world. `live` exists only for the type checker. */
export type FieldOf<Live> = Field & { readonly live?: Live };

/** What a component with these fields holds in a running world. */
export type DataOf<F extends Fields> = { -readonly [Name in keyof F]: F[Name] extends FieldOf<infer T> ? T : never };

type Numeric = Common & NumberRules;

/** Builders for every kind of field. The first argument is the default, where the kind has no obvious one. */
export const field = {
  number: (value: number, options: Numeric): FieldOf<number> => ({ kind: 'number', default: value, ...options }),

  boolean: (value: boolean, options: Common): FieldOf<boolean> => ({ kind: 'boolean', default: value, ...options }),

  string: (value: string, options: Common & TextRules): FieldOf<string> => ({
    kind: 'string',
    default: value,
    ...options,
  }),

  choice: <const T extends string>(value: NoInfer<T>, names: readonly T[], options: Common): FieldOf<T> => ({
    kind: 'choice',
    default: value,
    options: names,
    ...options,
  }),

  /** A name in files, and that name's index in a running world, for APIs whose enums are numbers. */
  numberedChoice: (value: string, names: readonly string[], options: Common): FieldOf<number> => ({
    kind: 'choice',
    default: value,
    options: names,
    numbered: true,
    ...options,
  }),

  vec2: (value: Vec2, options: Numeric & { axes?: [string, string] }): FieldOf<Vec2> => ({
    kind: 'vector',
    default: value,
    axes: ['x', 'y'],
    ...options,
  }),

  /** A file may leave z out. */
  vec3: (value: Vec3, options: Numeric): FieldOf<Vec3> => ({
    kind: 'vector',
    default: value,
    axes: ['x', 'y', 'z'],
    ...options,
  }),

  vec4: (value: Vec4, options: Numeric & { axes?: [string, string, string, string] }): FieldOf<Vec4> => ({
    kind: 'vector',
    default: value,
    axes: ['x', 'y', 'z', 'w'],
    ...options,
  }),

  /** `[min, max]`. */
  range: (value: Vec2, options: Numeric): FieldOf<Vec2> => ({ kind: 'range', default: value, ...options }),

  /** A file may leave alpha out, which means opaque. */
  color: (value: Color, options: Common): FieldOf<Color> => ({ kind: 'color', default: value, ...options }),

  rotation: (options: Common): FieldOf<Rotation> => ({ kind: 'rotation', default: 0, ...options }),

  /** A project path with one of these endings, or empty for none. An export includes the file. */
  asset: (accepts: readonly string[], options: Common & AssetRules): FieldOf<string> => ({
    kind: 'asset',
    default: '',
    accepts,
    ...options,
  }),

  /** An object's id in files, or empty for none. In a running world, its entity or -1. */
  object: (options: Common & ObjectRules): FieldOf<number> => ({ kind: 'object', default: '', ...options }),

  record: <F extends Fields>(fields: F, options: Common): FieldOf<DataOf<F>> => ({
    kind: 'record',
    default: {},
    fields,
    ...options,
  }),

  list: <T>(
    item: FieldOf<T>,
    options: Common & ListRules & { itemLabel: string; default?: readonly Json[] },
  ): FieldOf<T[]> => ({
    kind: 'list',
    default: [],
    item,
    ...options,
  }),

  /** Any other shape. `widget` names its editor. */
  custom: <T>(value: T, options: Common & CustomRules & { widget: string }): FieldOf<T> => ({
    kind: 'custom',
    default: value as Json,
    ...options,
  }),
};

/** The field that describes this value: the field itself, unless it is a custom one that knows the value's shape. */
export const fieldFor = (given: Field, value: Json): Field =>
  (given.kind === 'custom' && given.shapeOf?.(value)) || given;

/** `orthoSize` as "Ortho size". */
export function wordsOf(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])/g, '$1 $2').replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}
