import { Emitter } from '@diorama/engine/base/emitter';
import { jsonEqual } from '@diorama/engine/base/json';
import { clamp } from '@diorama/engine/base/math/scalar';
import type { Problem } from '@diorama/engine/base/problem';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import type { Gesture } from '@diorama/engine/document/project';
import * as monaco from 'monaco-editor/editor';
import { runAction } from '../../core/action-registry';
import type { Editor } from '../../core/editor';
import { textOfFile } from '../../core/texts';
import { FIND_IN_PROJECT } from '../search/search-action';
import { followDeclarations } from './declarations';
import { registerLuaDefinitions } from './lua-navigation';
import { languageOf } from './monaco';
import { createTypeChecker, TYPE_PROBLEM_PREFIX } from './type-problems';

export interface CodeModel {
  model: monaco.editor.ITextModel;
  viewState: monaco.editor.ICodeEditorViewState | null;
  /** Why the text is not in the project: JSON that does not load is held here until it does. */
  refusal: Problem | undefined;
}

/**
 * Monaco's copies of the project's texts. Every keystroke goes into the project at once, as one open gesture, so that
 * saving, playing and validation never see an older text; and what changes a file elsewhere comes back here.
 */
export class CodeModels {
  readonly changes = new Emitter();
  private readonly editor: Editor;
  private readonly models = new Map<string, CodeModel>();
  private typing: { path: string; gesture: Gesture } | undefined;
  /** Set while a change is being copied in either direction. */
  private isCopying = false;
  /** What the game reported about a file before this console entry is about an older text. */
  private readonly staleBefore = new Map<string, number>();

  constructor(editor: Editor) {
    this.editor = editor;
    const checkTypes = createTypeChecker(editor);
    this.loadModules();
    followDeclarations(editor, checkTypes);
    registerLuaDefinitions(editor, (path) => this.get(path).model);
    const command = monaco.editor.registerCommand(FIND_IN_PROJECT, () => runAction(editor, FIND_IN_PROJECT));
    editor.closed.subscribe(() => command.dispose());
    checkTypes();
    editor.index.changes.subscribe(({ files, objects }) => {
      if (!this.isCopying) for (const path of [...files, ...objects.keys()]) this.pull(path);
      if (files.size > 0) this.loadModules();
      if ([...files].some((path) => languageOf(path) === 'typescript')) checkTypes();
      this.mark();
    });
    editor.console.changes.subscribe(() => this.mark());
    editor.store.subscribe(({ assetProblems }, previous) => assetProblems !== previous.assetProblems && this.mark());
  }

  get(path: string): CodeModel {
    const known = this.models.get(path);
    // An asset's text can arrive after its change was announced.
    if (known && !known.model.isAttachedToEditor() && this.editor.project.heldBytes(path)) this.pull(path);
    if (known) return known;
    const model = monaco.editor.createModel(
      textOfFile(this.editor.project, path) ?? '',
      languageOf(path),
      monaco.Uri.file(path),
    );
    const created: CodeModel = { model, viewState: null, refusal: undefined };
    model.onDidChangeContent(() => this.isCopying || this.push(path, created));
    model.onDidChangeAttached(() => this.mark());
    this.models.set(path, created);
    this.mark();
    return created;
  }

  /** Ends the undo step that typing has been adding to. */
  commit(): void {
    this.typing?.gesture.commit();
  }

  /** Imports resolve only among models, so every module has one. */
  private loadModules(): void {
    for (const [path, { kind }] of this.editor.project.files)
      if (kind === 'text' && languageOf(path) === 'typescript') this.get(path);
  }

  private copying(work: () => void): void {
    this.isCopying = true;
    try {
      work();
    } finally {
      this.isCopying = false;
    }
  }

  private push(path: string, code: CodeModel): void {
    if (this.typing?.path !== path || !this.typing.gesture.isOpen())
      this.typing = { path, gesture: this.editor.begin('Typing', path) };
    const { gesture } = this.typing;
    this.staleBefore.set(path, this.editor.console.entries.at(-1)?.id ?? 0);
    this.copying(() => {
      const outcome = gesture.update([{ op: 'setText', file: path, text: code.model.getValue() }]);
      code.refusal = outcome.ok ? undefined : outcome.problem;
    });
    this.announce();
  }

  private announce(): void {
    const { project, store } = this.editor;
    const heldTexts = [...this.models]
      .filter(([path, { refusal, model }]) => refusal && model.getValue() !== textOfFile(project, path))
      .map(([path]) => path);
    if (!jsonEqual(heldTexts, store.getState().heldTexts)) store.setState({ heldTexts });
    this.changes.emit();
  }

  private pull(path: string): void {
    const code = this.models.get(path);
    const { project } = this.editor;
    const isUnread = project.files.get(path)?.kind === 'asset' && !project.heldBytes(path);
    const text = code && !isUnread ? (textOfFile(project, path) ?? '') : undefined;
    if (!code || text === undefined || text === code.model.getValue()) return;
    code.refusal = undefined;
    // As an edit, so that the code editor's own undo can go back past it.
    this.copying(() =>
      code.model.pushEditOperations([], [{ range: code.model.getFullModelRange(), text }], () => null),
    );
    this.announce();
  }

  private mark(): void {
    const { index, project, store, console: log } = this.editor;
    const reported = log.entries.filter(({ problem, id }) => problem && id > (this.staleBefore.get(problem.file) ?? 0));
    // TypeScript marks its own type errors.
    const found = [...store.getState().assetProblems].filter(([key]) => !key.startsWith(TYPE_PROBLEM_PREFIX));
    const elsewhere = [...reported.flatMap(({ problem }) => problem ?? []), ...found.map(([, problem]) => problem)];
    for (const [path, { model }] of this.models) {
      if (!model.isAttachedToEditor()) continue;
      // TypeScript marks its own syntax errors, and more exactly.
      const own = index
        .problemsOfFile(path)
        .filter(({ file }) => file === path)
        .filter(({ message }) => model.getLanguageId() !== 'typescript' || !message.startsWith('Syntax error'));
      const isAsWritten = project.textOf(path) === model.getValue();
      const problems = [
        ...(isAsWritten ? withLines(project, own) : []),
        ...elsewhere.filter(({ file }) => file === path),
      ];
      const markers = problems.map(({ severity, message, line = 1 }) => {
        const row = clamp(line, 1, model.getLineCount());
        const range = new monaco.Range(
          row,
          model.getLineFirstNonWhitespaceColumn(row) || 1,
          row,
          model.getLineMaxColumn(row),
        );
        return {
          ...range,
          message,
          severity: severity === 'error' ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
        };
      });
      monaco.editor.setModelMarkers(model, 'diorama', markers);
    }
  }
}

let current: { editor: Editor; models: CodeModels } | undefined;

/** Monaco's models are global, so those of the last project go when another's are first needed. */
export function codeModelsOf(editor: Editor): CodeModels {
  if (current?.editor !== editor) {
    for (const model of monaco.editor.getModels()) model.dispose();
    current = { editor, models: new CodeModels(editor) };
  }
  return current.models;
}
