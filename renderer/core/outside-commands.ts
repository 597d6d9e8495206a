import type { Json } from '@diorama/engine/base/json';
import type { Command } from '@diorama/engine/document/commands/command';
import { assetsToHold, picturesToMeasure } from '@diorama/engine/document/commands/needs';
import type { Outcome } from '@diorama/engine/document/project';
import { pressEnded } from '../ui/pointer-drag';
import type { Editor } from './editor';

/** Applies a tool's or an assistant's commands as one undo step of a document. They are unchecked, and the caller tells of a refusal. */
export async function applyOutsideCommands(
  editor: Editor,
  label: string,
  commands: readonly Command[],
  document: string,
): Promise<Outcome> {
  const { project, disk } = editor;
  await project.hold(assetsToHold(commands as readonly Json[]), disk.readAsset);
  await project.measurePictures(disk.readAsset, picturesToMeasure(commands as readonly Json[], project.files.keys()));
  // An edit would end the user's drag halfway.
  await pressEnded();
  const outcome = project.execute(commands, { document, label });
  if (outcome.ok) editor.focus.noteEdit(document);
  if (outcome.ok) editor.warn(outcome.warnings);
  return outcome;
}
