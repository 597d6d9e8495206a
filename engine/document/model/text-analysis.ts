import type { ComponentType, TextAnalysis } from '../schema/schema';
import type { Linked } from './feature-schema';
import type { ProjectFile } from './project-file';
import type { Registry } from './registry';
import type { ProjectReader } from './transaction';

/**
 * A file's record is replaced at each edit, so these never go stale. A move reads one record at two paths, and each must
 * keep its analysis, since the types that it declares are told apart by identity.
 */
const analyses = new WeakMap<ProjectFile, Map<string, TextAnalysis>>();
const extendedTypes = new WeakMap<TextAnalysis, ComponentType>();

const NOTHING: TextAnalysis = {};

/** A file of the project, or else one of the engine's own. */
export const fileAt = ({ files, registry }: ProjectReader, path: string): ProjectFile | undefined =>
  files.get(path) ?? registry.builtIns.get(path);

export function analysisOf(project: ProjectReader, path: string): TextAnalysis {
  return analyzeAhead(project.registry, path, fileAt(project, path));
}

/** The same for a file that need not be in a project yet. The result is kept for when it is. */
export function analyzeAhead(registry: Registry, path: string, file: ProjectFile | undefined): TextAnalysis {
  if (file?.kind !== 'text') return NOTHING;
  const known = analyses.get(file)?.get(path);
  if (known) return known;
  const analysis = registry.fileType(path)?.analyze?.(file.text, path, registry.features) ?? NOTHING;
  analyses.set(file, (analyses.get(file) ?? new Map()).set(path, analysis));
  return analysis;
}

export function linkOf(project: ProjectReader, path: string): Linked | undefined {
  for (const { linker } of project.registry.features) {
    const linked = linker?.link(project, path);
    if (linked) return linked;
  }
  return undefined;
}

/** It takes in what the file imports from assets and packages. */
export const linkedAnalysisOf = (project: ProjectReader, path: string): TextAnalysis =>
  linkOf(project, path)?.analysis ?? analysisOf(project, path);

/** The files that a text file needs and the project has, apart from those that are linked into it. */
export function neededBy(project: ProjectReader, path: string): string[] {
  const { needs = [] } = linkedAnalysisOf(project, path);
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
