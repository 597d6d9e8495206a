import { LIMITS } from '@diorama/engine/base/limits';
import './export.css';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import { encodeExportRequest } from '@diorama/engine/bundle/encoding';
import type { ExportResult } from '@diorama/engine/host/api';
import { RadioGroup } from 'radix-ui';
import { type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { buildGame } from '../../core/build-game';
import type { Editor } from '../../core/editor';
import { exportGame } from '../../host/server';
import { Button } from '../../ui/controls';
import { showDialog, TextField } from '../../ui/dialog';
import { Icon } from '../../ui/Icon';
import { FolderField, joinPath } from '../folder-picker/choose-folder';
import { ExportSummary } from './ExportSummary';

const FORMS = [
  {
    ending: '.html',
    icon: 'file-code',
    label: 'Single HTML',
    hint: `One file, of up to ${LIMITS.singlePageBytes / 1e6} MB`,
  },
  { ending: '.zip', icon: 'file-archive', label: 'Zip', hint: 'To upload to a game site' },
  { ending: '/', icon: 'folder', label: 'Folder', hint: 'For your own web server' },
];

const GATHERING = 'Checking and gathering what the game uses…';
const WRITING = 'Writing the game…';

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
  const [work, setWork] = useState<{ label: string; fraction: number }>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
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
    setWork({ label: GATHERING, fraction: 0 });
    running.current = new AbortController();
    const { signal } = running.current;
    try {
      const warnings: Problem[] = [];
      const bundle = await buildGame(editor, 'export', {
        onWarnings: (found) => warnings.push(...found),
        signal,
        isHidden: true,
        onProgress: (done, total) => setWork({ label: GATHERING, fraction: done / total }),
      });
      if (!bundle) return close();
      const bytes = new Blob([encodeExportRequest(editor.assets.exportRequestFor(bundle))]);
      // A folder's name may end as a file's does.
      const query = ending === '/' ? ({ out, form: 'folder' } as const) : { out };
      const options = { projectId: editor.session.project.id, bytes, signal };
      const written = await exportGame(query, options, (fraction) => setWork({ label: WRITING, fraction }));
      setResult({ ...written, problems: [...warnings, ...written.problems] });
    } catch (error) {
      setFault(messageOf(error));
    }
    setWork(undefined);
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
      {work === undefined ? (
        <p className={fault ? 'severity-error' : ''}>{fault ?? `Writes ${out}, with your unsaved changes too.`}</p>
      ) : (
        <div className="dialog-field">
          {work.label}
          <progress aria-label="Export" value={work.fraction} />
        </div>
      )}
      <div className="dialog-buttons">
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" look="primary" disabled={work !== undefined || name.trim() === ''}>
          Export
        </Button>
      </div>
    </form>
  );
}

export function showExportDialog(editor: Editor): void {
  void showDialog('Export the game', (close) => <ExportForm editor={editor} close={() => close()} />, 580);
}
