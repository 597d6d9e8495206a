import { messageOf } from '@diorama/engine/base/problem';
import type { Command } from '@diorama/engine/document/commands/command';
import { createStore } from 'zustand';
import type { Editor } from '../../core/editor';
import { perEditor } from '../../core/per-editor';
import { holdReadTexts, readTexts, textOfFile } from '../../core/texts';
import { counted } from '../../ui/format';
import { toast } from '../../ui/toast';
import { type Only, patternOf, type Query, type Replaced, type Results } from './matching';
import type { SearchJob } from './search.worker';
import SearchWorker from './search.worker?worker';

const PAUSE_MILLISECONDS = 150;
const LONGEST_SEARCH_SECONDS = 5;

export interface SearchState {
  query: Query;
  replacement: string;
  /** Undefined while there is nothing to look for. */
  results?: Results;
  /** Why the query cannot be run. */
  failure?: string;
  /** The results are those of an earlier query or text. */
  isSearching: boolean;
  /** The file whose undo list has the last replacement. */
  undoTarget?: string;
  /** Rises each time that the panel's field should take the focus. */
  focusRequests: number;
}

/** Find and replace over every text of a project, open or not. */
class ProjectSearch {
  readonly store = createStore<SearchState>(() => ({
    query: { text: '', matchesCase: false, isWholeWord: false, isRegex: false, files: '' },
    replacement: '',
    isSearching: false,
    focusRequests: 0,
  }));
  private readonly editor: Editor;
  private worker: Worker | undefined;
  /** By path, the texts that the worker has. */
  private sent = new Map<string, string>();
  /** The worker takes one job at a time. */
  private queue: Promise<unknown> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
    editor.closed.subscribe(() => {
      clearTimeout(this.timer);
      this.worker?.terminate();
    });
  }

  change(query: Partial<Query>, replacement = this.store.getState().replacement): void {
    this.store.setState((state) => ({ query: { ...state.query, ...query }, replacement }));
    this.refresh();
  }

  /** Searches again, once typing has paused. */
  refresh(): void {
    clearTimeout(this.timer);
    const { query, replacement } = this.store.getState();
    this.timer = undefined;
    if (query.text === '') {
      this.store.setState({ results: undefined, failure: undefined, isSearching: false });
      return;
    }
    this.store.setState({ isSearching: true });
    const timer = setTimeout(async () => {
      const isCurrent = (): boolean => this.timer === timer;
      const outcome = await this.inTurn(() =>
        isCurrent() ? this.run<Results>({ kind: 'search', query, replacement }) : Promise.resolve(undefined),
      ).then(
        (results) => ({ results, failure: undefined }),
        (error) => ({ results: undefined, failure: messageOf(error) }),
      );
      if (isCurrent()) this.store.setState({ ...outcome, isSearching: false });
    }, PAUSE_MILLISECONDS);
    this.timer = timer;
  }

  /** One undo step, however many files it changes. If a scene or a data file would no longer load, nothing changes. */
  replace(only?: Only): Promise<void> {
    const { editor } = this;
    const { project } = editor;
    const { query, replacement } = this.store.getState();
    return this.inTurn(async () => {
      const { texts, count } = await this.run<Replaced>({ kind: 'replace', query, replacement, only });
      const paths = texts.map(([path]) => path);
      if (count === 0) return;
      await holdReadTexts(editor, paths);
      const changed = paths.find((path) => textOfFile(project, path) !== this.sent.get(path));
      if (changed) throw new Error(`${changed} has changed meanwhile. Try again.`);
      const commands = texts.map(([file, text]): Command => ({ op: 'setText', file, text }));
      const outcome = project.execute(commands, { document: paths[0], label: only ? 'Replace' : 'Replace All' });
      if (!outcome.ok) {
        const { file, message } = outcome.problem;
        throw new Error(
          `${file} would no longer load: ${message.replace(/^Command \d+: | Fix it in a text editor\./g, '')}`,
        );
      }
      this.store.setState({ undoTarget: paths[0] });
      if (!only) toast('info', `Replaced ${counted(count, 'result')} in ${counted(paths.length, 'file')}.`);
    }).catch((error) => toast('error', `Nothing was replaced. ${messageOf(error)}`));
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private changes(): SearchJob['changes'] {
    const { project } = this.editor;
    const before = this.sent;
    this.sent = new Map();
    for (const [path, { kind }] of project.files) {
      const text = kind === 'broken' ? undefined : textOfFile(project, path);
      if (text !== undefined) this.sent.set(path, text);
    }
    const gone = [...before.keys()].filter((path) => !this.sent.has(path));
    const changed = [...this.sent].filter(([path, text]) => before.get(path) !== text);
    return [...gone.map((path): [string, undefined] => [path, undefined]), ...changed];
  }

  private async run<Answer>(job: Omit<SearchJob, 'changes'>): Promise<Answer> {
    // It throws for an invalid expression.
    patternOf(job.query);
    await readTexts(this.editor, [...this.editor.project.files.keys()]);
    this.worker ??= new SearchWorker();
    const { worker } = this;
    return new Promise((resolve, reject) => {
      const giveUp = (reason: string): void => {
        clearTimeout(timer);
        worker.terminate();
        [this.worker, this.sent] = [undefined, new Map()];
        reject(new Error(reason));
      };
      const reason = `The search took over ${LONGEST_SEARCH_SECONDS} seconds. Make the expression simpler.`;
      const timer = setTimeout(() => giveUp(reason), LONGEST_SEARCH_SECONDS * 1000);
      worker.onerror = ({ message }) => giveUp(`The search failed. ${message ?? ''}`);
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        resolve(data);
      };
      worker.postMessage({ ...job, changes: this.changes() } satisfies SearchJob);
    });
  }
}

export const projectSearchOf = perEditor((editor) => new ProjectSearch(editor));
