import { Emitter, type Unsubscribe } from '@diorama/engine/base/emitter';
import { createProjectTypings } from '@diorama/engine/scripting/typescript/typings/project-typings';
import { call } from '../host/server';
import type { Editor } from './editor';
import { perEditor } from './per-editor';

const PAUSE_MILLISECONDS = 400;

/** Keeps the declarations of a project's own names fresh, for the code editor and on disk. */
class ProjectTypings {
  readonly changes = new Emitter();
  /** Undefined while the project has no TypeScript. */
  text: string | undefined;
  private readonly editor: Editor;
  private written: string | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  follow(): Unsubscribe {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const schedule = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => this.refresh(), PAUSE_MILLISECONDS);
    };
    const subscriptions = [
      this.editor.index.changes.subscribe(({ isPoseOnly }) => isPoseOnly || schedule()),
      this.editor.disk.versionsKept.subscribe(schedule),
    ];
    schedule();
    return () => {
      clearTimeout(timer);
      for (const unsubscribe of subscriptions) unsubscribe();
    };
  }

  private refresh(): void {
    const { project, session } = this.editor;
    if (![...project.files.keys()].some((path) => path.endsWith('.ts'))) return;
    const text = createProjectTypings(project);
    if (text !== this.text) {
      this.text = text;
      this.changes.emit();
    }
    // An outside editor sees the saved files, and needs a tsconfig.json to find the declarations.
    if (text === this.written || project.dirtyPaths().length > 0 || !project.files.has('/tsconfig.json')) return;
    call('POST /api/types/declarations', { text }, { projectId: session.project.id }).then(
      () => {
        this.written = text;
      },
      // A folder that cannot be written says so when it is saved, and the next save tries this again.
      () => undefined,
    );
  }
}

export const projectTypingsOf = perEditor((editor) => new ProjectTypings(editor));
