import './export.css';
import type { Json } from '@diorama/engine/base/json';
import { SETTINGS_PATH } from '@diorama/engine/base/paths';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import { encodeExportRequest } from '@diorama/engine/bundle/encoding';
import { newGameId } from '@diorama/engine/document/schema/export-settings';
import type { ExportResult } from '@diorama/engine/host/api';
import { type FormEvent, type ReactNode, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { buildGame } from '../../core/build-game';
import { saveAll } from '../../core/disk/saving';
import type { Editor } from '../../core/editor';
import { revealProblem } from '../../core/navigation';
import { setPreferences, usePreferences } from '../../host/preferences';
import { exportGame } from '../../host/server';
import { Button } from '../../ui/controls';
import { askForText, showDialog } from '../../ui/dialog';
import { joinPath } from '../folder-picker/choose-folder';
import { ExportChoiceFields } from './ExportChoiceFields';
import { ExportSummary } from './ExportSummary';
import {
  type Choices,
  fileNameOf,
  firstChoices,
  isPresetChosen,
  type ProjectPlace,
  presetOf,
  withGameRenamed,
  withPreset,
} from './export-choices';

const GATHERING = 'Checking and gathering what the game uses…';
const WRITING = 'Writing the game…';

/** The dialog opens with what it was last given for the project. */
const lastChoices = new WeakMap<Editor, { choices: Choices; gameName: string }>();

const placeOf = ({ session }: Editor): ProjectPlace => ({ dir: session.project.dir, separator: session.separator });

function openingChoices(editor: Editor): Choices {
  const [last, { name }] = [lastChoices.get(editor), editor.index.settings];
  return last ? withGameRenamed(last.choices, last.gameName, name) : firstChoices(name, placeOf(editor));
}

/** Each change is one undo step of the project's settings. */
function changeSetting(editor: Editor, label: string, field: string, value: Json): void {
  editor.edit(label, [{ op: 'setData', file: SETTINGS_PATH, field, value }]);
}

function askForPreset(editor: Editor, choices: Choices, onSaved: () => void): Promise<void> {
  const presets = editor.index.settings.exportPresets;
  return askForText('Save as a preset', {
    label: 'Name, for this dialog and for diorama export --preset. The project is saved with it.',
    initial: presets.find((preset) => isPresetChosen(choices, preset, placeOf(editor)))?.name ?? choices.target,
    confirm: 'Save',
    submit(name) {
      const at = presets.findIndex((each) => each.name === name);
      const preset = presetOf(name, choices, placeOf(editor));
      changeSetting(
        editor,
        'Save an export preset',
        'exportPresets',
        at < 0 ? [...presets, preset] : presets.with(at, preset),
      );
      onSaved();
      // The command line reads presets from the disk.
      void saveAll(editor);
      return undefined;
    },
  });
}

function ExportForm({ editor, close }: { editor: Editor; close(): void }): ReactNode {
  const [choices, setChoices] = useState(() => openingChoices(editor));
  // No preset has these, since they belong to one machine.
  const [runtimeFolders, setRuntimeFolders] = useState(usePreferences.getState().runtimeFolders);
  const settings = useSyncExternalStore(
    (onChange) => editor.index.changes.subscribe(onChange),
    () => editor.index.settings,
  );
  const [work, setWork] = useState<{ label: string; fraction: number }>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  const [fault, setFault] = useState<string>();
  const [result, setResult] = useState<ExportResult>();
  const { target, ending, dir, name, arch } = choices;
  const runtime = runtimeFolders[target] ?? '';
  const out = joinPath(editor.session.separator, dir, fileNameOf(choices));

  const choose = (next: Choices): void => {
    setChoices(next);
    setFault(undefined);
  };
  const chooseRuntime = (folder: string): void => {
    setRuntimeFolders({ ...runtimeFolders, [target]: folder });
    setFault(undefined);
  };
  const rememberChoices = (): void => void lastChoices.set(editor, { choices, gameName: settings.name });
  const rememberRuntime = (): void => {
    const known = usePreferences.getState().runtimeFolders;
    if ((known[target] ?? '') !== runtime.trim())
      setPreferences({ runtimeFolders: { ...known, [target]: runtime.trim() } });
  };

  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    rememberChoices();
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
      const query = {
        out,
        target,
        arch,
        runtime: runtime.trim(),
        ...(ending === '/' && ({ form: 'folder' } as const)),
      };
      const options = { projectId: editor.session.project.id, bytes, signal };
      const written = await exportGame(query, options, (fraction, label = WRITING) => setWork({ label, fraction }));
      rememberRuntime();
      setResult({ ...written, problems: [...warnings, ...written.problems] });
    } catch (error) {
      setFault(messageOf(error));
    }
    setWork(undefined);
  };

  const showSettings = (): void => {
    rememberChoices();
    close();
    revealProblem(editor, { file: SETTINGS_PATH, field: 'icon' });
  };

  if (result)
    return (
      <ExportSummary
        editor={editor}
        result={result}
        isServed={(target === 'web' || target === 'pwa') && ending !== '.zip'}
        close={close}
      />
    );
  return (
    <form onSubmit={submit}>
      {settings.exportPresets.length > 0 && (
        <div className="dialog-row export-presets">
          <span className="faint">Presets</span>
          {settings.exportPresets.map((preset) => (
            <Button
              key={preset.name}
              aria-pressed={isPresetChosen(choices, preset, placeOf(editor))}
              onClick={() => choose(withPreset(choices, preset, placeOf(editor)))}
            >
              {preset.name}
            </Button>
          ))}
        </div>
      )}
      <ExportChoiceFields choices={choices} onChange={choose} runtime={runtime} onRuntimeChange={chooseRuntime} />
      <div className="dialog-row export-identity">
        <span className="grow">
          {settings.gameId
            ? `${settings.name}: ${settings.gameId}, version ${settings.gameVersion || '1.0.0'}`
            : "The game has no id, so players' saves go by its name."}
        </span>
        {!settings.gameId && (
          <Button onClick={() => changeSetting(editor, 'Give the game an id', 'gameId', newGameId(settings.name))}>
            Make an id
          </Button>
        )}
        <Button icon="settings" onClick={showSettings}>
          Icon, version…
        </Button>
      </div>
      {work === undefined ? (
        <>
          <p>Writes {out}, with your unsaved changes too.</p>
          {fault && (
            <p className="severity-error export-fault" role="alert">
              {fault}
            </p>
          )}
        </>
      ) : (
        <div className="dialog-field">
          {work.label}
          <progress aria-label="Export" value={work.fraction} />
        </div>
      )}
      <div className="dialog-buttons">
        <Button
          className="export-save-preset"
          disabled={name.trim() === ''}
          onClick={() => askForPreset(editor, choices, rememberRuntime)}
        >
          Save as a preset…
        </Button>
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" look="primary" disabled={work !== undefined || name.trim() === ''}>
          Export
        </Button>
      </div>
    </form>
  );
}

export function showExportDialog(editor: Editor): void {
  void showDialog('Export the game', (close) => <ExportForm editor={editor} close={() => close()} />, 620);
}
