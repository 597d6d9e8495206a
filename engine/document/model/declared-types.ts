import type { ComponentType } from '../schema/schema';
import type { FeatureSchema } from './feature-schema';
import { analysisOf } from './text-analysis';
import type { ProjectReader } from './transaction';

/** A component type that one of the project's own files declares. */
export interface DeclaredType {
  type: ComponentType;
  path: string;
  line: number;
}

function declaredIn(project: ProjectReader, path: string): DeclaredType[] {
  return (analysisOf(project, path).componentTypes ?? []).map((declared) => ({ ...declared, path }));
}

/** `applyPatches` forgets a project's whenever one of its text files changes. */
const known = new WeakMap<ProjectReader['files'], DeclaredType[]>();

export function forgetDeclaredTypes(files: ProjectReader['files']): void {
  known.delete(files);
}

export function declaredTypes(project: ProjectReader): readonly DeclaredType[] {
  const types = known.get(project.files) ?? [...project.files.keys()].flatMap((path) => declaredIn(project, path));
  known.set(project.files, types);
  return types;
}

export function findDeclaredType(project: ProjectReader, name: string): DeclaredType | undefined {
  return declaredTypes(project).find(({ type }) => type.name === name);
}

/** Whether the project has a type of its own in the place of one of a feature's. It then does without that feature. */
export function isShadowed(project: ProjectReader, { givesWay, components }: FeatureSchema): boolean {
  return givesWay === true && components.some(({ name }) => findDeclaredType(project, name));
}

/** One of the engine's types, unless the project does without its feature. */
export function findBuiltInType(project: ProjectReader, name: string): ComponentType | undefined {
  const feature = project.registry.featureGivingWay(name);
  return feature && isShadowed(project, feature) ? undefined : project.registry.componentType(name);
}

/** One of the engine's types, or else one of the project's own. */
export function findComponentType(project: ProjectReader, name: string): ComponentType | undefined {
  return findBuiltInType(project, name) ?? findDeclaredType(project, name)?.type;
}

export function allComponentTypes(project: ProjectReader): ComponentType[] {
  return [
    ...project.registry.componentTypes.filter(({ name }) => findBuiltInType(project, name)),
    ...declaredTypes(project).map(({ type }) => type),
  ];
}
