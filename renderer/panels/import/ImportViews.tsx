import './import.css';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import type { Progress } from '@diorama/engine/import/job';
import { type FileOutcome, groupOutcomes, OUTCOMES } from '@diorama/engine/import/update/outcome';
import { type FormEvent, type ReactNode, useState } from 'react';
import { type StoreApi, useStore } from 'zustand';
import { useSession } from '../../core/session';
import { Button } from '../../ui/controls';
import { TextField } from '../../ui/dialog';
import { counted } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { TONE_ICONS } from '../../ui/toast';
import { FolderField, joinPath } from '../folder-picker/choose-folder';
import { isConflictProblem } from '../problems/ConflictChoice';

/** In each list of a report. The command line prints them all. */
const MAX_ROWS = 300;

export interface Report {
  files: FileOutcome[];
  unsupported: Problem[];
  problems: Problem[];
  /** A whole game has come in, which can be tried. */
  isGame?: boolean;
}

export function ImportProgress({ progress, cancel }: { progress: StoreApi<Progress>; cancel(): void }): ReactNode {
  const { fraction, label } = useStore(progress);
  return (
    <>
      <progress aria-label="Import" value={fraction} />
      <p className="clip">{label}</p>
      <div className="dialog-buttons">
        <Button onClick={cancel}>Cancel</Button>
      </div>
    </>
  );
}

export function DestinationForm(props: {
  name: string;
  submit(dir: string): Promise<void>;
  cancel(): void;
}): ReactNode {
  const { projectsDir = '', separator = '/' } = useSession.getState().session ?? {};
  const [name, setName] = useState(props.name);
  const [location, setLocation] = useState(projectsDir);
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const dir = joinPath(separator, location, name.trim());
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    setBusy(true);
    props
      .submit(dir)
      .catch((error) => setFault(messageOf(error)))
      .finally(() => setBusy(false));
  };
  return (
    <form onSubmit={submit}>
      <TextField label="Name" value={name} onChange={setName} />
      <FolderField label="Location" dir={location} onChange={setLocation} />
      <p className={fault ? 'severity-error' : ''}>
        {fault ?? `Makes the project ${dir}, or updates it if it is there.`}
      </p>
      <div className="dialog-buttons">
        <Button onClick={props.cancel}>Cancel</Button>
        <Button type="submit" look="primary" disabled={isBusy || name.trim() === ''}>
          Import
        </Button>
      </div>
    </form>
  );
}

function Section({ title, rows, isOpen }: { title: string; rows: ReactNode[]; isOpen: boolean }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <details open={isOpen}>
      <summary>
        <Icon name="chevron-right" size={13} />
        {title}
      </summary>
      <ul>
        {rows.slice(0, MAX_ROWS)}
        {rows.length > MAX_ROWS && <li className="faint">and {rows.length - MAX_ROWS} more</li>}
      </ul>
    </details>
  );
}

const problemRow = ({ severity, file, line, message }: Problem, key: number): ReactNode => (
  <li key={key}>
    <Icon name={TONE_ICONS[severity]} className={`severity-${severity}`} />
    <span>
      {message} <span className="faint">{line ? `${file}:${line}` : file}</span>
    </span>
  </li>
);

/** What the user wants to go on to. */
export type NextStep = 'conflicts' | 'trial';

export function ImportReport({
  report: { files, unsupported, problems, isGame },
  close,
}: {
  report: Report;
  close(next?: NextStep): void;
}): ReactNode {
  const conflicts = problems.filter(isConflictProblem).length;
  const [errors, warnings] = ['error', 'warning'].map((wanted) =>
    problems.filter((problem) => problem.severity === wanted && !isConflictProblem(problem)),
  );
  const isClean = unsupported.length + problems.length === 0;
  const isFirst = files.every(({ outcome }) => outcome === 'added');
  return (
    <>
      {isClean && isFirst && <p>Nothing was left behind.</p>}
      {!isFirst && (
        <p>
          {conflicts > 0 && `You and the source disagree in ${counted(conflicts, 'place')}. `}
          {files.every(({ outcome }) => ['unchanged', 'kept', 'leftOut'].includes(outcome))
            ? 'The source has nothing new for these files.'
            : 'Save to keep the update, or undo it in one step.'}
        </p>
      )}
      <div className="import-report">
        <Section title={counted(errors.length, 'error')} rows={errors.map(problemRow)} isOpen />
        <Section
          title={`${counted(unsupported.length, 'thing')} did not come in`}
          rows={unsupported.map(problemRow)}
          isOpen
        />
        <Section title={counted(warnings.length, 'warning')} rows={warnings.map(problemRow)} isOpen />
        {groupOutcomes(files).map(({ outcome, names }) => (
          <Section
            key={outcome}
            title={isFirst ? `${counted(names.length, 'file')} came in` : `${OUTCOMES[outcome]} (${names.length})`}
            rows={names.map((name) => <li key={name}>{name}</li>)}
            isOpen={isFirst ? isClean : outcome !== 'unchanged'}
          />
        ))}
      </div>
      <div className="dialog-buttons">
        {isGame && (
          <Button icon="keyboard" onClick={() => close('trial')}>
            Try with keys pressed
          </Button>
        )}
        {conflicts > 0 && <Button onClick={() => close()}>Later</Button>}
        <Button look="primary" autoFocus onClick={() => close(conflicts > 0 ? 'conflicts' : undefined)}>
          {conflicts > 0 ? 'Choose sides' : 'Done'}
        </Button>
      </div>
    </>
  );
}
