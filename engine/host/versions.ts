/** What changed a file: the editor, or a command of the command line. */
export type Writer = 'editor' | 'edit' | 'import' | 'merge' | 'mergeSetup' | 'restore' | 'types';

/** The side of a conflict with the disk that the user did not choose. */
export const UNCHOSEN_REASONS = ['outsideNotChosen', 'unsavedNotChosen'] as const;

/** Why a version is in the local history. `written` is kept in case another program overwrites the file. */
export type VersionReason = 'written' | 'overwritten' | 'deleted' | 'discarded' | (typeof UNCHOSEN_REASONS)[number];

/** One version of one file in the local history. */
export interface Version {
  id: string;
  /** A project path. */
  path: string;
  /** When it was kept, in milliseconds since 1970. */
  time: number;
  reason: VersionReason;
  by: Writer;
  bytes: number;
  /** The SHA-256 of its content, in hexadecimal. */
  hash: string;
}

/** Of each project's history. The oldest versions go first. */
export const HISTORY_LIMITS = {
  days: 30,
  versions: 20_000,
  /** Content that several versions share counts once. */
  totalBytes: 1_000_000_000,
  fileBytes: 300_000_000,
};

const WORDS: Record<Writer, { written: string; before: string }> = {
  types: { written: 'Declarations written', before: 'Before declarations were written' },
  editor: { written: 'Saved', before: 'Before a save' },
  edit: { written: 'Saved by diorama edit', before: 'Before diorama edit' },
  import: { written: 'Imported', before: 'Before an import' },
  merge: { written: 'Merged', before: 'Before a merge' },
  mergeSetup: { written: 'Set up for merging', before: 'Before merging was set up' },
  restore: { written: 'Restored', before: 'Before a restore' },
};

/** Why it was kept, in a few words. */
export function describeVersion({ reason, by }: Version): string {
  const words: Record<VersionReason, string | undefined> = {
    written: WORDS[by]?.written,
    overwritten: WORDS[by]?.before,
    deleted: 'Before it was deleted',
    discarded: 'Unsaved changes, discarded',
    outsideNotChosen: 'Outside version, not chosen',
    unsavedNotChosen: 'Unsaved changes, not chosen',
  };
  // A later release that shares the config folder may have more reasons.
  return words[reason] ?? 'Kept';
}

/**
 * The version that another file had on disk at the time of `version`: the one that the next write replaced, or else the
 * last that was written. Undefined if the history has seen no change to it. One save gives all its versions one time.
 */
export function versionBeside(versions: readonly Version[], version: Version, path: string): Version | undefined {
  const isEarlier = ({ time }: Version): boolean =>
    time < version.time || (time === version.time && version.reason === 'written');
  const ofFile = versions.filter((each) => each.path === path).sort((a, b) => a.time - b.time);
  const later = ofFile.filter(
    (each) => !isEarlier(each) && ['written', 'overwritten', 'deleted'].includes(each.reason),
  );
  return (
    later.find(({ time, reason }) => time === later[0].time && reason !== 'written') ??
    ofFile.findLast((each) => isEarlier(each) && each.reason === 'written')
  );
}
