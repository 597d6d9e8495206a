import type { ScriptVocabulary } from '../../document/schema/schema';

/** The features that a game must carry for a script which uses these Lua globals, or these exports of `diorama`. */
export function featuresNamedBy(features: readonly ScriptVocabulary[], usedNames: readonly string[]): string[] {
  const isUsed = (name: string): boolean => usedNames.includes(name);
  return features.flatMap(({ name, carriedWhenNamed }) => (carriedWhenNamed?.some(isUsed) ? name : []));
}

/** In snake_case. */
export const spawningCallsOf = (features: readonly ScriptVocabulary[]): string[] =>
  features.flatMap(({ spawningCalls = [] }) => spawningCalls);
