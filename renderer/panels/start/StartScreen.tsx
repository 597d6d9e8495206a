import './start.css';
import type { Session } from '@diorama/engine/host/api';
import type { ReactNode } from 'react';
import { call } from '../../host/server';
import { Button } from '../../ui/controls';
import { showDialog } from '../../ui/dialog';
import logo from '../../ui/logo.svg';
import { promptImport } from '../import/prompt';
import { Manual } from '../manual/Manual';
import { ExampleCard } from './ExampleCard';
import { goToProject, promptNewProject, promptOpenProject } from './project-dialogs';

function showManual(): void {
  void showDialog(
    'Manual',
    (close) => (
      <>
        <div className="start-manual">
          <Manual />
        </div>
        <div className="dialog-buttons">
          <Button onClick={() => close()}>Close</Button>
        </div>
      </>
    ),
    1080,
  );
}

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
        <Button icon="book-open" onClick={showManual}>
          Read the manual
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
          {examples
            .filter(({ isStarter }) => !isStarter)
            .map((example) => (
              <button
                key={example.template}
                type="button"
                className="example"
                onClick={() => goToProject(() => call('POST /api/example', { template: example.template }))}
              >
                <ExampleCard example={example} />
              </button>
            ))}
        </div>
      </section>
    </main>
  );
}
