import type { Unsubscribe } from '@diorama/engine/base/emitter';
import { describeProblem, messageOf } from '@diorama/engine/base/problem';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import type { Command } from '@diorama/engine/document/commands/command';
import { isDeletion } from '@diorama/engine/document/model/pending-save';
import type { AssistantAnswers, AssistantAsk } from '@diorama/engine/host/assistant';
import { saveAll, unsavedPaths } from '../../core/disk/saving';
import type { Editor } from '../../core/editor';
import { applyOutsideCommands } from '../../core/outside-commands';
import { selectedItems } from '../../core/selection';
import { assistantAsks, call } from '../../host/server';
import { toast } from '../../ui/toast';
import type { FeatureEditor } from '../feature-editor';

async function edit(
  editor: Editor,
  { scene, label, commands }: Extract<AssistantAsk, { type: 'edit' }>,
): Promise<AssistantAnswers['edit']> {
  const { index, project } = editor;
  const known = new Set(index.problems().map(describeProblem));
  const outcome = await applyOutsideCommands(editor, `Assistant: ${label}`, commands as Command[], scene);
  if (!outcome.ok) return { isRefused: true, problems: withLines(project, [outcome.problem]) };
  // Its undo step is that document's, which may not be the one in front.
  const isInFront = editor.store.getState().activeDocument === scene;
  const show = (): void => editor.requests.emit({ type: 'openDocument', path: scene });
  toast('info', `Assistant: ${label}`, isInFront ? undefined : { label: `Open ${scene}`, run: show });
  const brought = index.problems().filter((problem) => !known.has(describeProblem(problem)));
  return { isRefused: false, problems: withLines(project, [...outcome.warnings, ...brought]) };
}

function stateOf(editor: Editor): AssistantAnswers['state'] {
  const saves = editor.project.pendingSaves();
  const documents = saves.filter((save) => isDeletion(save) || save.file?.kind !== 'asset');
  return {
    activeScene: editor.scene?.path,
    selection: selectedItems(editor).map(
      ({ object, component }) => object.id.slice(1) + (component ? `#${component.id}` : ''),
    ),
    unsaved: Object.fromEntries(documents.map(({ path }) => [path, editor.project.textOf(path) ?? null])),
    unsavedAssets: saves.filter((save) => !documents.includes(save)).map(({ path }) => path),
  };
}

async function answer(editor: Editor, ask: AssistantAsk): Promise<object> {
  // An assistant often writes a file itself, and names it in the very next request.
  await editor.disk.refresh();
  if (ask.type === 'edit') return edit(editor, ask);
  if (ask.type === 'state') return stateOf(editor);
  await saveAll(editor);
  return { unsaved: unsavedPaths(editor) } satisfies AssistantAnswers['save'];
}

/** Answers `diorama mcp`, whose edits so become undo steps of this window. */
function watch(editor: Editor): Unsubscribe {
  const projectId = editor.session.project.id;
  return assistantAsks.subscribe(({ askId, ask }) =>
    answer(editor, ask)
      .then(
        (result) => ({ answer: result }),
        (error) => ({ error: messageOf(error) }),
      )
      // A server that has gone has told the assistant so itself.
      .then((outcome) => call('POST /api/assistant/answer', { askId, ...outcome }, { projectId }).catch(() => {})),
  );
}

export const featureEditor: FeatureEditor = { watch };
