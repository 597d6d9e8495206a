import { toBase64 } from '@diorama/engine/base/base64';
import { fileNameOf } from '@diorama/engine/base/paths';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import type { Command } from '@diorama/engine/document/commands/command';
import { conflictsIn, isConflict, type Side } from '@diorama/engine/document/model/conflict';
import { isRecordPath, recordAt } from '@diorama/engine/import/update/record';
import type { ReactNode } from 'react';
import { useEditor } from '../../core/context';
import type { Editor } from '../../core/editor';
import { ASSETS_HISTORY } from '../../core/file-edits';
import { Button } from '../../ui/controls';
import { toast } from '../../ui/toast';

const MERGE_LABELS: Record<Side, string> = { ours: 'Take ours', theirs: 'Take theirs' };
const IMPORT_LABELS: Record<Side, string> = { ours: 'Keep mine', theirs: "Take the source's" };

/** For an import's conflict over a whole file, the file's place in the record. */
function offerIndexOf({ file, field = '' }: Problem): number | undefined {
  const index = isRecordPath(file) ? /^files\[(\d+)\]\.offered$/.exec(field)?.[1] : undefined;
  return index === undefined ? undefined : Number(index);
}

export const isConflictProblem = (problem: Problem): boolean =>
  problem.conflict !== undefined || offerIndexOf(problem) !== undefined;

/** Either way the source's copy goes, which ends the conflict. */
async function chooseFile(editor: Editor, file: string, offered: string, side: Side): Promise<void> {
  const { project, disk } = editor;
  try {
    await project.hold([file, offered], disk.readAsset);
    const base64 = toBase64(project.heldBytes(offered) ?? new TextEncoder().encode(project.textOf(offered)));
    const taking: Command[] = side === 'theirs' ? [{ op: 'createFile', file, base64, replace: true }] : [];
    const label = `${side === 'theirs' ? "Take the source's" : 'Keep my'} ${fileNameOf(file)}`;
    editor.edit(label, [...taking, { op: 'deleteFile', file: offered }], ASSETS_HISTORY);
  } catch (error) {
    toast('error', messageOf(error));
  }
}

export function ConflictChoice({ problem }: { problem: Problem }): ReactNode {
  const editor = useEditor();
  const { file, conflict: index } = problem;
  const buttons = (labels: Record<Side, string>, choose: (side: Side) => unknown): ReactNode =>
    (['ours', 'theirs'] as const).map((side) => (
      <Button key={side} onClick={() => choose(side)}>
        {labels[side]}
      </Button>
    ));
  if (index === undefined) {
    const { file: own, offered } = recordAt(editor.project, file)?.files[offerIndexOf(problem) ?? -1] ?? {};
    return own && offered && buttons(IMPORT_LABELS, (side) => chooseFile(editor, own, offered, side));
  }
  const holder = editor.project.files.get(file);
  const values = holder?.kind === 'scene' ? holder.scene.extras : holder?.kind === 'data' ? holder.values : {};
  const conflict = conflictsIn(values)[index];
  const labels = isConflict(conflict) && conflict.isFromImport ? IMPORT_LABELS : MERGE_LABELS;
  return buttons(labels, (side) => editor.edit(labels[side], [{ op: 'resolveConflict', file, index, side }], file));
}
