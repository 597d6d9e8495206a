import type { JsonObject } from '../../base/json';
import type { Finding, Problem } from '../../base/problem';
import type { Fields, NameSet } from '../schema/fields';
import type { AssetType, ComponentType, FileType, Need, ScriptVocabulary, TextAnalysis } from '../schema/schema';
import type { Settings } from '../schema/settings';
import type { ExpandedScene } from './expanded-scene';
import type { ScriptTypes } from './script-types';
import type { ProjectReader } from './transaction';

/** The part of a bundle that checks read. */
export interface BuiltGame {
  settings: Settings;
  /** The names of those that it carries. */
  features: readonly string[];
  /** By path, the values of data files and the facts of assets. */
  data: Record<string, JsonObject>;
}

/** A text file together with the assets and packages that it imports. */
export interface Linked {
  /** Of them all as one. Its `needs` are only documents. */
  analysis: TextAnalysis;
  /** By path, what a game carries for each of the others. */
  modules: Record<string, string>;
  problems: Problem[];
}

export interface Linker {
  /** Undefined for a file that imports only documents. What `project.imports` has not read yet is left out. */
  link(project: ProjectReader, path: string): Linked | undefined;
  /** The imports of an asset that is code. */
  needsOf(text: string, path: string): Need[];
}

/** What a feature adds to documents, and when a game carries it. `catalog/feature.ts` has the whole contract. */
export interface FeatureSchema extends ScriptVocabulary {
  /** What an export's summary calls it, when its name split into words will not do. */
  label?: string;
  components: ComponentType[];
  files?: FileType[];
  assets?: AssetType[];
  /** By path, under `/builtins/`: text or values that any project may name. A project's own file of that path wins. */
  builtIns?: Record<string, string | JsonObject>;
  /** Fields that it adds to `diorama.json`. */
  settings?: Fields;
  /** The names that those settings define. */
  settingNames?: readonly NameSet[];
  /** Rules across those settings. It is called only when each value has passed its own field's check. */
  validateSettings?(data: object): Finding[];
  /** TypeScript declarations of what its `typescript-api.ts` adds to the `diorama` module. */
  typings?: string;
  /** What its `script-types.ts` exports. The catalog fills this in. */
  scriptTypes?: ScriptTypes;
  /**
   * A game whose code can add components carries it even if nothing names it, so that the code can add one of its
   * types by a computed name. Each such game grows by the feature's whole script, so set this only on small features.
   */
  bundledWithDynamicGames?: boolean;
  /** Its simulation also runs in the editor's viewport, where it must move nothing. */
  previews?: boolean;
  /** The name of the setting that enables it. If that setting is a file, only games that use the feature include the file. */
  switch?: string;
  /** Whether a game carries it for its settings alone. Those have their defaults filled in. */
  isNeededBy?(settings: Record<string, unknown>): boolean;
  /**
   * For a feature that fields of other features' types turn on. A game carries it if this matches the name of a field
   * that a scene sets, a text among a scene's values, as in an animation's track, or a script.
   */
  carriedWhenWritten?: RegExp;
  /** Features that a game must carry along with this one. */
  requires?: string[];
  /** The reverse of `requires`: these features require this one. It is for those that lie in a lower layer, and so cannot name it. */
  accompanies?: string[];
  /** Reads what a simulation must know of an asset that it cannot decode. A game has the result in `bundle.data`. */
  assetFacts?: {
    suffixes: readonly string[];
    /** `bytes` are fewer than the file's `length` when its type `isKnownByHead`. */
    read(bytes: Uint8Array, length: number): JsonObject | undefined | Promise<JsonObject | undefined>;
    /** For a file that streams, how many bytes it needs in order to start. */
    headBytes?(facts: JsonObject): number | undefined;
  };
  /** Functions, as code spells them, through which it gets at files' bytes. A game always holds what they could ask for. */
  readingCalls?: readonly string[];
  /**
   * Rules across objects. It runs after every edit, so it must not go through a whole scene each time. `changed` has
   * the addresses of the objects that were edited, added or removed since it last ran on this scene.
   */
  checkScene?(scene: ExpandedScene, changed: ReadonlySet<string>): Problem[];
  /** Rules that need what a build knows of assets. `diorama check` runs it, on the scenes that the game uses. */
  checkBuilt?(scene: ExpandedScene, game: BuiltGame): Problem[];
  /** For a language whose imports reach beyond the documents. */
  linker?: Linker;
  /** Rules about a text file that depend on other files. It runs for every text file whenever any file is replaced. */
  checkText?(project: ProjectReader, path: string, text: string): Problem[];
}

/** The parts of a schema that only the editor and the command line use. Each replaces the schema's part of that name. */
export type Authoring = Partial<Omit<FeatureSchema, 'name'>>;
