import { capitalized, snakeCase } from '../base/letter-case';
import type { FeatureSchema } from '../document/model/feature-schema';
import type { TextAnalysis } from '../document/schema/schema';

/** What one text file asks of a game, as far as its words tell. */
export interface CodeNeeds {
  /** The features whose types it imports or requires. */
  imported: FeatureSchema[];
  /** The features of which any of its words names a type. */
  named: FeatureSchema[];
  /** The features whose `carriedWhenWritten` it matches. */
  written: FeatureSchema[];
  /** The paths that it gives to a call that reads a file's bytes. */
  readPaths: string[];
  /** It also makes such a call with a path that is not written there. */
  readsAnyPath: boolean;
}

/** Whether code with these words names one of a feature's types. */
function isNamedIn(words: ReadonlySet<string>, { components }: FeatureSchema): boolean {
  return components.some(
    ({ name, fields }) => !fields.file && [name, snakeCase(name), capitalized(name)].some((word) => words.has(word)),
  );
}

/** A reading call, and its path if that is all that stands between its brackets. */
function readingPattern(features: readonly FeatureSchema[]): RegExp {
  const calls = features.flatMap(({ readingCalls = [] }) => readingCalls).map((call) => call.replace('.', '\\.'));
  return new RegExp(`\\b(?:${calls.join('|')})\\b(?:\\s*\\(\\s*(["'])([^"'\\\\]*)\\1\\s*\\))?`, 'g');
}

const known = new WeakMap<TextAnalysis, { text: string; needs: CodeNeeds }>();

export function codeNeedsOf(text: string, analysis: TextAnalysis, features: readonly FeatureSchema[]): CodeNeeds {
  const last = known.get(analysis);
  if (last?.text === text) return last.needs;
  const [typeNames, words] = [new Set(analysis.typeNames), new Set(text.match(/\w+/g))];
  const paths = Array.from(text.matchAll(readingPattern(features)), (match) => match[2]);
  const needs = {
    imported: features.filter((feature) => isNamedIn(typeNames, feature)),
    named: features.filter((feature) => isNamedIn(words, feature)),
    written: features.filter(({ carriedWhenWritten }) => carriedWhenWritten?.test(text)),
    readPaths: paths.filter((path) => path !== undefined),
    readsAnyPath: paths.some((path) => path === undefined),
  };
  known.set(analysis, { text, needs });
  return needs;
}
