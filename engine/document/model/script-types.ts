import type { ProjectReader } from './transaction';

/**
 * TypeScript's types for a function, where its description says only `table`, `list`, `callback` or `any`: by the name of
 * a parameter, and under `returns`. A type such as `Named<ActionName>` takes any string but a literal that is not one of
 * those. A list has whole signatures instead, from the type parameters on.
 */
export type FunctionTypes = Readonly<Record<string, string>> | readonly string[];

/** What makes a feature's script API precise in TypeScript. All types are source text, and no game carries them. */
export interface ScriptTypes {
  /** The interfaces and aliases that the other members use. */
  declarations?: string;
  /** By full name, as in `physics.raycast`. `gui.*` has parameters for every function of a module. */
  functions?: Record<string, FunctionTypes>;
  /** By name: what `go.get` reads beyond the fields of components. */
  properties?: Record<string, string>;
  /** By name: the type of a custom field. */
  fields?: Record<string, string>;
  /** By message: fields that its description lacks, as the members of an object type. */
  messages?: Record<string, string>;
  /**
   * By the name of a type that it declares, such as `ActionName`: the project's own names of that kind. Undefined where
   * they cannot be known, so that any will do.
   */
  names?: Record<string, (project: ProjectReader) => Iterable<string> | undefined>;
  /** Lines of declarations that the project's own files give rise to. */
  projectDeclarations?(project: ProjectReader): string[];
  /** By name: the types of properties that the project's own files add. */
  projectProperties?(project: ProjectReader): Iterable<[name: string, type: string]>;
}
