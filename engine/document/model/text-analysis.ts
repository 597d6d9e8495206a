import type { Finding } from '../../base/problem';
import type { ProjectFile } from '../io/project-file';
import type { Fields } from '../schema/fields';
import type { ComponentType } from '../schema/schema';
import type { ProjectReader } from './transaction';

/** What parsing a text file tells. None of its code is ever run for this. Lines count from 1. */
export interface TextAnalysis {
  /** Fields that it adds to each component that uses it, stored beside `file`. They must be plain JSON. */
  fields?: Fields;
  findings?: (Finding & { line?: number })[];
  /** Files that it cannot run without. The first of `paths` that exists is meant. */
  needs?: { paths: string[]; line: number }[];
  /** Strings in it that may be project paths. A game carries those that are. */
  mentions?: string[];
  /** Features that a game must carry along with it. */
  features?: string[];
  /** Words by which it may mean component types, such as `Sprite`. A game carries their features. */
  typeNames?: string[];
  /** It can spawn objects and add components, so a scene that uses it is sized by `maxCounts`. */
  isDynamic?: boolean;
  /** Component types that it adds to the project. A scene that has one of them uses this file. */
  componentTypes?: { type: ComponentType; line: number }[];
  /** What a game carries in place of the text. */
  compiled?: string;
}

/** A file's record is replaced at each edit, so these never go stale. */
const analyses = new WeakMap<ProjectFile, { path: string; analysis: TextAnalysis }>();
const extendedTypes = new WeakMap<TextAnalysis, ComponentType>();

const NOTHING: TextAnalysis = {};

/** A file of the project, or else one of the engine's own. */
export const fileAt = ({ files, registry }: ProjectReader, path: string): ProjectFile | undefined =>
  files.get(path) ?? registry.builtIns.get(path);

export function analysisOf(project: ProjectReader, path: string): TextAnalysis {
  const file = fileAt(project, path);
  if (file?.kind !== 'text') return NOTHING;
  const known = analyses.get(file);
  if (known?.path === path) return known.analysis;
  const analysis = project.registry.fileType(path)?.analyze?.(file.text, path) ?? NOTHING;
  analyses.set(file, { path, analysis });
  return analysis;
}

/** The files that a text file needs and the project has. */
export function neededBy(project: ProjectReader, path: string): string[] {
  const { needs = [] } = analysisOf(project, path);
  return needs.flatMap(({ paths }) => paths.find((each) => fileAt(project, each)) ?? []);
}

/** The type with the fields that its file declares. Compare it with others by `name`. */
export function withDeclaredFields(project: ProjectReader, type: ComponentType, path: string): ComponentType {
  const analysis = analysisOf(project, path);
  const { fields } = analysis;
  if (!fields) return type;
  const known = extendedTypes.get(analysis);
  if (known?.name === type.name) return known;
  const extended = {
    ...type,
    fields: { ...type.fields, ...fields },
    storedFields: { ...type.storedFields, ...fields },
  };
  extendedTypes.set(analysis, extended);
  return extended;
}
