import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../base/json';
import type { Finding } from '../../base/problem';

/** The top-level key under which a merged file keeps what is still to be chosen. */
export const CONFLICTS_KEY = 'conflicts';

export type Side = 'ours' | 'theirs';

/** A property, an index, or the item of a list whose property `by` has the value `is`. */
export type Step = string | number | { by: string; is: Json };

/** Sets what is at a place, or without a `value` removes it. With `part`, the field there takes it in by its own rule. */
export type Edit = { at: Step[]; value?: Json; part?: Json };

/** What one side wanted: in words, and as the edits that bring the merged file to it. */
export type Choice = { says: string; edits: Edit[] };

/** In an import's conflict, ours is the project and theirs is the source. */
export type Conflict = { about: string; object?: string; isFromImport?: boolean } & Record<Side, Choice>;

const isStep = (step: Json): boolean =>
  typeof step === 'string' || typeof step === 'number' || (isJsonObject(step) && typeof step.by === 'string');

const isChoice = (choice: Json | undefined): boolean =>
  isJsonObject(choice) &&
  typeof choice.says === 'string' &&
  isJsonArray(choice.edits) &&
  choice.edits.every((edit) => isJsonObject(edit) && isJsonArray(edit.at) && edit.at.every(isStep));

export const isConflict = (value: Json | undefined): value is Conflict =>
  isJsonObject(value) && typeof value.about === 'string' && isChoice(value.ours) && isChoice(value.theirs);

export const conflictsIn = ({ [CONFLICTS_KEY]: list }: JsonObject): readonly Json[] =>
  list === undefined ? [] : isJsonArray(list) ? list : [list];

/** Splits a file's top-level values into its own, and an error for each conflict that it still holds. */
export function withoutConflicts(values: JsonObject): {
  values: JsonObject;
  findings: (Finding & { object?: string })[];
} {
  if (values[CONFLICTS_KEY] === undefined) return { values, findings: [] };
  const { [CONFLICTS_KEY]: _, ...rest } = values;
  const findings = conflictsIn(values).map((each, i): Finding & { object?: string } => {
    const place = { severity: 'error', field: `${CONFLICTS_KEY}[${i}]` } as const;
    if (!isConflict(each))
      return { ...place, message: 'This record of a merge conflict is damaged. Remove it in a text editor.' };
    const [kind, ours, theirs] = each.isFromImport ? ['Import', 'Yours', "The source's"] : ['Merge', 'Ours', 'Theirs'];
    const message = `${kind} conflict in ${each.about}. ${ours}: ${each.ours.says}. ${theirs}: ${each.theirs.says}. Choose one in the editor's Problems.`;
    return { ...place, ...(typeof each.object === 'string' && { object: each.object }), conflict: i, message };
  });
  return { values: rest, findings };
}

export function describeValue(value: Json | undefined): string {
  const text = value === undefined ? 'the default' : JSON.stringify(value).replaceAll(',', ', ');
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}
