import type { Unsubscribe } from '@diorama/engine/base/emitter';
import { freeName } from '@diorama/engine/document/model/ids';
import { analysisOf } from '@diorama/engine/document/model/text-analysis';
import type { Action } from '../../core/action';
import type { Editor } from '../../core/editor';
import { openFile } from '../../core/navigation';
import { askForText } from '../../ui/dialog';
import { runProjectTool } from './run-project-tool';
import template from './template.txt?raw';

const PREFIX = 'projectTool.';

export const NEW_TOOL: Action = {
  id: 'newProjectTool',
  label: 'New Tool…',
  icon: 'wrench',
  run: (editor) =>
    askForText('New Tool', {
      label: 'File',
      initial: `/tools/${freeName('ring', (name) => editor.project.files.has(`/tools/${name}.ts`))}.ts`,
      confirm: 'Create',
      submit(typed) {
        const file = `/${typed.replace(/^\/|\.ts$/g, '')}.ts`;
        const outcome = editor.project.execute([{ op: 'createFile', file, text: template }], {
          document: file,
          label: 'New tool',
        });
        if (outcome.ok) openFile(editor, file);
        return outcome.ok ? undefined : outcome.problem.message;
      },
    }),
};

/** Keeps an action for each tool that the project's modules declare. Nothing of a module runs until its action does. */
export function followProjectTools(editor: Editor): Unsubscribe {
  const { actions, project } = editor;
  const idsByFile = new Map<string, string[]>();
  const update = (paths: Iterable<string>): void => {
    for (const file of paths) {
      const tools = (file.endsWith('.ts') && analysisOf(project, file).tools) || [];
      const old = idsByFile.get(file) ?? [];
      if (old.length + tools.length === 0) continue;
      const made = tools.map(
        (tool): Action => ({
          id: `${PREFIX}${file}#${tool.name}`,
          label: Object.keys(tool.fields).length > 0 ? `${tool.label}…` : tool.label,
          icon: tool.icon ?? 'wrench',
          run: () => runProjectTool(editor, file, tool),
        }),
      );
      const ids = made.map(({ id }) => id);
      for (const id of old) if (!ids.includes(id)) actions.delete(id);
      for (const action of made) actions.set(action.id, action);
      idsByFile.set(file, ids);
      editor.actionChanges.emit();
    }
  };
  update([...project.files.keys()].sort());
  return editor.index.changes.subscribe(({ files }) => update(files));
}
