import './start.css';
import type { Session } from '@diorama/engine/host/api';
import type { ReactNode } from 'react';
import { call } from '../../host/server';
import { Button } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import logo from '../../ui/logo.svg';
import { promptImport } from '../import/prompt';
import { goToProject, promptNewProject, promptOpenProject } from './project-dialogs';

export function StartScreen({ session: { version, recent, examples } }: { session: Session }): ReactNode {
  return (
    <main className="start">
      <section className="start-side" aria-label="Your projects">
        <header>
          <img src={logo} alt="" width={44} height={44} />
          <div>
            <h1>Diorama</h1>
            <p className="faint">Version {version}</p>
          </div>
        </header>
        <Button look="primary" icon="plus" onClick={promptNewProject}>
          New project
        </Button>
        <Button icon="folder-open" onClick={promptOpenProject}>
          Open a project
        </Button>
        <Button icon="import" onClick={promptImport}>
          Import a Defold project
        </Button>
        <h2>Recent</h2>
        {recent.length === 0 && <p className="faint">Projects that you open will be listed here.</p>}
        <div className="recent-list">
          {recent.map(({ dir, name }) => (
            <button
              key={dir}
              type="button"
              className="recent"
              title={dir}
              onClick={() => goToProject(() => call('POST /api/open', { dir }))}
            >
              <strong className="clip">{name}</strong>
              <span className="clip faint">{dir}</span>
            </button>
          ))}
        </div>
      </section>
      <section className="start-examples" aria-label="Examples">
        <h2>Start from an example</h2>
        <p className="faint">Each opens as a copy of your own, so change whatever you like.</p>
        <div className="example-grid">
          {examples.map(({ template, name, description, thumbnail }) => (
            <button
              key={template}
              type="button"
              className="example"
              onClick={() => goToProject(() => call('POST /api/example', { template }))}
            >
              <span className="example-picture">
                {thumbnail ? <img src={thumbnail} alt="" /> : <Icon name="clapperboard" size={32} />}
              </span>
              <strong>{name}</strong>
              <span className="faint">{description}</span>
            </button>
          ))}
        </div>
      </section>
    </main>
  );
}
