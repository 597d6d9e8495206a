import type { Command } from '@diorama/engine/document/commands/command';
import type { ContributionPoint } from '../contributions';
import type { Editor } from '../editor';

/** Gives the commands to run in place of each update of one gesture. */
export type Redirect = (commands: readonly Command[]) => readonly Command[];

export interface EditContribution {
  /** Asked as each gesture on the document at `path` begins. A feature that records edits elsewhere answers it. */
  redirectEdit?(editor: Editor, path: string): Redirect | undefined;
}

export const EDIT_CONTRIBUTIONS: ContributionPoint<EditContribution> = { name: 'edits' };
