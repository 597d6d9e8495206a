import type { ComponentType } from '../schema/schema';
import { analysisOf } from './text-analysis';
import type { ProjectReader } from './transaction';

/** A component type that one of the project's own files declares. */
export interface DeclaredType {
  type: ComponentType;
  path: string;
  line: number;
}

/** Where each name was last found. It is only a guess, checked at every use, so no edit can make it wrong. */
const lastPaths = new WeakMap<ProjectReader['files'], Map<string, string>>();

function declaredIn(project: ProjectReader, path: string): DeclaredType[] {
  return (analysisOf(project, path).componentTypes ?? []).map((declared) => ({ ...declared, path }));
}

export function declaredTypes(project: ProjectReader): DeclaredType[] {
  return [...project.files.keys()].flatMap((path) => declaredIn(project, path));
}

export function findDeclaredType(project: ProjectReader, name: string): DeclaredType | undefined {
  const guesses = lastPaths.get(project.files) ?? new Map<string, string>();
  lastPaths.set(project.files, guesses);
  const isWanted = ({ type }: DeclaredType): boolean => type.name === name;
  const found = declaredIn(project, guesses.get(name) ?? '').find(isWanted) ?? declaredTypes(project).find(isWanted);
  if (found) guesses.set(name, found.path);
  return found;
}

/** One of the engine's types, or else one of the project's own. */
export function findComponentType(project: ProjectReader, name: string): ComponentType | undefined {
  return project.registry.componentType(name) ?? findDeclaredType(project, name)?.type;
}

export function allComponentTypes(project: ProjectReader): ComponentType[] {
  return [...project.registry.componentTypes, ...declaredTypes(project).map(({ type }) => type)];
}
