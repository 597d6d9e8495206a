import './export.css';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import { encodeBundle } from '@diorama/engine/bundle/encoding';
import type { ExportResult } from '@diorama/engine/host/api';
import { RadioGroup } from 'radix-ui';
import { type FormEvent, type ReactNode, useState } from 'react';
import { buildGame } from '../../core/build-game';
import type { Editor } from '../../core/editor';
import { call } from '../../host/server';
import { Button } from '../../ui/controls';
import { showDialog, TextField } from '../../ui/dialog';
import { Icon } from '../../ui/Icon';
import { FolderField, joinPath } from '../folder-picker/choose-folder';
import { ExportSummary } from './ExportSummary';

const FORMS = [
  { ending: '.html', icon: 'file-code', label: 'Single HTML', hint: 'One file to send to anyone' },
  { ending: '.zip', icon: 'file-archive', label: 'Zip', hint: 'To upload to a game site' },
  { ending: '/', icon: 'folder', label: 'Folder', hint: 'For your own web server' },
];

const STAGES = ['Checking and gathering what the game uses', 'Packing scenes and assets', 'Writing the game'];

interface Choices {
  ending: string;
  dir: string;
  name: string;
}

/** The dialog opens with what it was last given for the project. */
const lastChoices = new WeakMap<Editor, Choices>();

function firstChoices({ session, index }: Editor): Choices {
  const { dir } = session.project;
  const name =
    index.settings.name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '') || 'game';
  return { ending: '.html', dir: dir.slice(0, dir.lastIndexOf(session.separator)) || dir, name: `${name}-web` };
}

function ExportForm({ editor, close }: { editor: Editor; close(): void }): ReactNode {
  const [choices, setChoices] = useState(lastChoices.get(editor) ?? firstChoices(editor));
  const [stage, setStage] = useState<number>();
  const [fault, setFault] = useState<string>();
  const [result, setResult] = useState<ExportResult>();
  const { ending, dir, name } = choices;
  const out = joinPath(
    editor.session.separator,
    dir,
    name.trim() + (ending === '/' || name.trim().endsWith(ending) ? '' : ending),
  );

  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    lastChoices.set(editor, choices);
    setFault(undefined);
    setStage(0);
    try {
      const warnings: Problem[] = [];
      const bundle = await buildGame(editor, 'export', undefined, (found) => warnings.push(...found));
      if (!bundle) return close();
      setStage(1);
      await new Promise(requestAnimationFrame);
      const bytes = encodeBundle(bundle);
      setStage(2);
      // A folder's name may end as a file's does.
      const query = ending === '/' ? ({ out, form: 'folder' } as const) : { out };
      const written = await call('PUT /api/export', query, { projectId: editor.session.project.id, bytes });
      setResult({ ...written, problems: [...warnings, ...written.problems] });
    } catch (error) {
      setFault(messageOf(error));
    }
    setStage(undefined);
  };

  if (result) return <ExportSummary editor={editor} result={result} close={close} />;
  return (
    <form onSubmit={submit}>
      <RadioGroup.Root
        className="export-forms"
        aria-label="Form"
        value={ending}
        onValueChange={(value) => setChoices({ ...choices, ending: value })}
      >
        {FORMS.map((form) => (
          <RadioGroup.Item key={form.ending} className="export-form" value={form.ending}>
            <Icon name={form.icon} size={20} />
            <strong>{form.label}</strong>
            <span className="faint">{form.hint}</span>
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
      <TextField label="Name" value={name} onChange={(value) => setChoices({ ...choices, name: value })} />
      <FolderField label="Export into" dir={dir} onChange={(value) => setChoices({ ...choices, dir: value })} />
      {stage === undefined ? (
        <p className={fault ? 'severity-error' : ''}>{fault ?? `Writes ${out}, with your unsaved changes too.`}</p>
      ) : (
        <div className="dialog-field">
          {STAGES[stage]}…
          <progress aria-label="Export" value={stage + 1} max={STAGES.length + 1} />
        </div>
      )}
      <div className="dialog-buttons">
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" look="primary" disabled={stage !== undefined || name.trim() === ''}>
          Export
        </Button>
      </div>
    </form>
  );
}

export function showExportDialog(editor: Editor): void {
  void showDialog('Export the game', (close) => <ExportForm editor={editor} close={() => close()} />, 580);
}
