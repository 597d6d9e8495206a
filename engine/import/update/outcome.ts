/** What an import can do with a file, each with its heading in a report, in the order that they are listed. */
export const OUTCOMES = {
  conflict: 'In conflict, with both sides kept',
  merged: "Merged: your edits and the source's changes",
  orphaned: 'Gone from the source, but kept: edited or still used',
  replaced: 'Replaced, with the old version in the local history',
  removed: 'Removed: gone from the source, and not edited',
  updated: 'Updated: you had not edited these',
  added: 'Added',
  kept: 'Your edits kept: the source has not changed these',
  leftOut: 'Left out: you deleted these',
  unchanged: 'Unchanged',
} as const;

export type Outcome = keyof typeof OUTCOMES;

export interface FileOutcome {
  path: string;
  outcome: Outcome;
  /** Its earlier path, if the source has renamed it. */
  from?: string;
}

/** The outcomes that occur, each with its files as a report names them. */
export function groupOutcomes(files: readonly FileOutcome[]): { outcome: Outcome; names: string[] }[] {
  return (Object.keys(OUTCOMES) as Outcome[]).flatMap((outcome) => {
    const group = files.filter((file) => file.outcome === outcome);
    const names = group.map(({ path, from }) => (from ? `${path} (was ${from})` : path));
    return names.length > 0 ? { outcome, names } : [];
  });
}

/** Whether the file is in the project afterwards, as one of the import's. */
export const isImported = ({ outcome }: FileOutcome): boolean => !['orphaned', 'removed', 'leftOut'].includes(outcome);
