import { messageOf } from '@diorama/engine/base/problem';
import type { Session } from '@diorama/engine/host/api';
import { type FormEvent, type ReactNode, useState } from 'react';
import { switchProject, useSession } from '../../core/session';
import { Select } from '../../fields/simple-widgets';
import { call } from '../../host/server';
import { Button } from '../../ui/controls';
import { showDialog, TextField } from '../../ui/dialog';
import { toast } from '../../ui/toast';
import { chooseFolder, FolderField, joinPath } from '../folder-picker/choose-folder';
import { ExampleCard } from './ExampleCard';

/** Switches projects, and shows a refusal. */
export function goToProject(request: () => Promise<Session>): void {
  switchProject(request).catch((error) => toast('error', messageOf(error)));
}

export async function promptOpenProject(): Promise<void> {
  const dir = await chooseFolder({
    title: 'Open a project',
    start: useSession.getState().session?.projectsDir ?? '',
    wantsProject: true,
  });
  if (dir !== undefined) goToProject(() => call('POST /api/open', { dir }));
}

function NewProjectForm({ session, close }: { session: Session; close(): void }): ReactNode {
  const [name, setName] = useState('My Game');
  const [location, setLocation] = useState(session.projectsDir);
  const starters = session.examples.filter(({ isStarter }) => isStarter);
  const firstStarter = starters.at(0)?.template ?? '';
  const [template, setTemplate] = useState(firstStarter);
  const [fault, setFault] = useState<string>();
  const [isCreating, setCreating] = useState(false);
  const dir = joinPath(session.separator, location, name.trim());
  const games = session.examples.filter(({ isStarter }) => !isStarter);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    setCreating(true);
    switchProject(() => call('POST /api/new', { dir, template: template || undefined })).then(close, (error) => {
      setFault(messageOf(error));
      setCreating(false);
    });
  };
  return (
    <form onSubmit={submit}>
      <TextField label="Name" value={name} onChange={setName} />
      <FolderField label="Location" dir={location} onChange={setLocation} />
      <div className="dialog-field">
        Start from
        <div className="template-choices" role="radiogroup" aria-label="Start from">
          {starters.map((each) => (
            <label key={each.template} className="example">
              <input
                type="radio"
                name="template"
                checked={template === each.template}
                onChange={() => setTemplate(each.template)}
              />
              <ExampleCard example={each} />
            </label>
          ))}
        </div>
      </div>
      <div className="dialog-field">
        Or copy an example
        <Select
          label="Or copy an example"
          value={games.some((game) => game.template === template) ? template : ''}
          options={['', ...games.map((game) => game.template)]}
          nameOf={(option) => games.find((game) => game.template === option)?.name ?? 'None'}
          onChange={(game) => setTemplate(game || firstStarter)}
        />
      </div>
      <p className={fault ? 'severity-error' : ''}>{fault ?? `Makes the folder ${dir}`}</p>
      <div className="dialog-buttons">
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" look="primary" disabled={isCreating || name.trim() === ''}>
          Create
        </Button>
      </div>
    </form>
  );
}

export function promptNewProject(): void {
  const { session } = useSession.getState();
  if (session)
    void showDialog('New project', (close) => <NewProjectForm session={session} close={() => close()} />, 660);
}
