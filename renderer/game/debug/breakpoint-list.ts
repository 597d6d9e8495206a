import * as z from 'zod/mini';
import { createStore } from 'zustand';
import type { Editor } from '../../core/editor';
import { perEditor } from '../../core/per-editor';
import { findLine, followLine, linesOf, nextCodeLine } from './follow-line';

/** A breakpoint as the user set it. Its line is one of the file's text of the moment, saved or not. */
export interface UserBreakpoint {
  file: string;
  line: number;
  condition?: string;
  message?: string;
  isDisabled?: boolean;
}

export interface BreakpointState {
  breakpoints: readonly UserBreakpoint[];
  watches: readonly string[];
}

/** With the text of each line, by which it is found again if the file changes while the project is closed. */
const stored = z.catch(
  z.object({
    breakpoints: z.array(
      z.object({
        file: z.string(),
        line: z.int().check(z.positive()),
        text: z.string(),
        condition: z.optional(z.string()),
        message: z.optional(z.string()),
        isDisabled: z.optional(z.boolean()),
      }),
    ),
    watches: z.array(z.string()),
  }),
  { breakpoints: [], watches: [] },
);

export const isDebuggable = (path: string): boolean => /(?<!\.d)\.(lua|ts|[cm]?js)$/i.test(path);

const byPlace = (a: UserBreakpoint, b: UserBreakpoint): number => a.file.localeCompare(b.file) || a.line - b.line;

/** The project's breakpoints and watches. They belong to the user, and are kept with the layout and not in the project. */
class BreakpointList {
  readonly store = createStore<BreakpointState>(() => ({ breakpoints: [], watches: [] }));
  private readonly editor: Editor;
  /** By file, the text that its breakpoints' lines are of. */
  private readonly texts = new Map<string, string>();

  constructor(editor: Editor) {
    this.editor = editor;
    const { breakpoints, watches } = stored.parse(editor.savedLayout.debugging);
    const found = breakpoints.flatMap(({ text, ...breakpoint }) => {
      const source = editor.project.textOf(breakpoint.file);
      return source === undefined ? [] : { ...breakpoint, line: findLine(source, breakpoint.line, text) };
    });
    this.replace(found);
    this.store.setState({ watches });
    this.store.subscribe(() => this.remember());
    editor.index.changes.subscribe(({ files, moves }) => this.follow(files, moves));
  }

  /** Breakpoints in a deleted file are hidden but kept, in case the deletion is undone. */
  get shown(): UserBreakpoint[] {
    return this.store.getState().breakpoints.filter(({ file }) => this.editor.project.files.has(file));
  }

  /** The breakpoint of a line, or a new one for the first line of code from there on. */
  at(file: string, clicked: number): UserBreakpoint {
    const find = (line: number): UserBreakpoint | undefined =>
      this.shown.find((each) => each.file === file && each.line === line);
    const line = nextCodeLine(this.editor.project.textOf(file) ?? '', clicked);
    return find(clicked) ?? find(line) ?? { file, line };
  }

  has(breakpoint: UserBreakpoint): boolean {
    return this.store.getState().breakpoints.includes(breakpoint);
  }

  toggle(file: string, line: number): void {
    const breakpoint = this.at(file, line);
    if (this.has(breakpoint)) this.remove(breakpoint);
    else this.put(breakpoint);
  }

  /** In place of any on the same line. */
  put(breakpoint: UserBreakpoint): void {
    this.replace([breakpoint, ...this.store.getState().breakpoints]);
  }

  remove(breakpoint: UserBreakpoint): void {
    this.replace(this.store.getState().breakpoints.filter((each) => each !== breakpoint));
  }

  /** Of several on one line, the first stays. */
  replace(all: readonly UserBreakpoint[]): void {
    const breakpoints = all
      .filter((each, i) => all.findIndex((other) => byPlace(each, other) === 0) === i)
      .sort(byPlace);
    for (const { file } of breakpoints)
      this.texts.set(file, this.editor.project.textOf(file) ?? this.texts.get(file) ?? '');
    this.store.setState({ breakpoints });
  }

  setWatches(watches: readonly string[]): void {
    this.store.setState({ watches: [...new Set(watches)] });
  }

  private follow(files: ReadonlySet<string>, moves: ReadonlyMap<string, string>): void {
    const { breakpoints } = this.store.getState();
    if (!breakpoints.some(({ file }) => files.has(file) || moves.has(file))) return;
    this.replace(
      breakpoints.map((each) => {
        const file = moves.get(each.file) ?? each.file;
        const before = this.texts.get(each.file) ?? '';
        return { ...each, file, line: followLine(before, this.editor.project.textOf(file) ?? before, each.line) };
      }),
    );
  }

  private remember(): void {
    const { savedLayout } = this.editor;
    const breakpoints = this.shown.map((each) => ({
      ...each,
      text: linesOf(this.texts.get(each.file) ?? '')[each.line - 1] ?? '',
    }));
    savedLayout.debugging = { breakpoints, watches: this.store.getState().watches };
    savedLayout.keep();
  }
}

export const breakpointsOf = perEditor((editor) => new BreakpointList(editor));
