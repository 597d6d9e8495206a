import { clamp } from '@diorama/engine/base/math/scalar';
import { extendView } from './code-extensions';
import './code.css';
import * as monaco from 'monaco-editor/editor';
import { type MouseEvent, type ReactNode, useContext, useEffect, useRef } from 'react';
import { useEditor } from '../../core/context';
import { revealProblem } from '../../core/navigation';
import { PanelContext, usePanelScope } from '../../core/use-scope';
import { useEvents } from '../../ui/hooks';
import { Icon } from '../../ui/Icon';
import { anchorOf, openMenu } from '../../ui/menu';
import { TONE_ICONS } from '../../ui/toast';
import { codeEdits, codeMenu, selectedCode } from './code-edits';
import { codeModelsOf } from './code-models';
import { guardEnterKey } from './enter-key';

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  autoIndent: 'full',
  automaticLayout: true,
  contextmenu: false,
  fixedOverflowWidgets: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 13,
  lineHeight: 20,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  padding: { top: 8, bottom: 80 },
  renderLineHighlight: 'line',
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  stickyScroll: { enabled: false },
  suggest: { filterGraceful: false },
  tabSize: 2,
  // Each language offers the names that fit. Plain words would be offered where a new name is being typed.
  wordBasedSuggestions: 'off',
};

export function CodeView({ path, footer }: { path: string; footer?: ReactNode }): ReactNode {
  const editor = useEditor();
  const models = codeModelsOf(editor);
  const panel = useContext(PanelContext);
  const container = useRef<HTMLDivElement>(null);
  const shown = useRef<monaco.editor.IStandaloneCodeEditor>(undefined);
  useEvents(models.changes);
  usePanelScope({
    history: path,
    edits: () => (shown.current ? codeEdits(shown.current) : {}),
    selectedText: () => selectedCode(shown.current),
  });

  useEffect(() => {
    const code = models.get(path);
    const view = monaco.editor.create(container.current as HTMLElement, {
      ...OPTIONS,
      model: code.model,
      ariaLabel: path,
      glyphMargin: true,
    });
    const reveal = (takesFocus = true): void => {
      const { file, line, columns } = editor.revealing ?? {};
      if (takesFocus && editor.focus.place.panel === panel) view.focus();
      if (file !== path || line === undefined) return;
      editor.revealing = undefined;
      const lineNumber = clamp(line, 1, code.model.getLineCount());
      view.setPosition({ lineNumber, column: code.model.getLineFirstNonWhitespaceColumn(lineNumber) || 1 });
      if (columns) view.setSelection(new monaco.Range(lineNumber, columns[0], lineNumber, columns[1]));
      view.revealLineInCenter(lineNumber);
    };
    shown.current = view;
    guardEnterKey(view);
    // Delete is enabled only with a selection.
    view.onDidChangeCursorSelection(
      ({ selection, oldSelections }) =>
        selection.isEmpty() !== oldSelections?.[0].isEmpty() && editor.actionChanges.emit(),
    );
    view.restoreViewState(code.viewState);
    // The code editor loads late. What is being typed into the palette by then must not go into the file.
    reveal(!document.activeElement?.closest('.popup'));
    view.onDidBlurEditorText(() => models.commit());
    const stopListening = editor.requests.subscribe(
      (request) => request.type === 'openDocument' && request.path === path && reveal(),
    );
    const opener = monaco.editor.registerEditorOpener({
      openCodeEditor(_source, { path: file }, place) {
        const line = place && ('lineNumber' in place ? place.lineNumber : place.startLineNumber);
        const isOurs = file !== path && editor.project.files.has(file);
        if (isOurs) revealProblem(editor, { file, line });
        return isOurs;
      },
    });
    const removeExtensions = extendView(editor, view, path);
    return () => {
      removeExtensions();
      code.viewState = view.saveViewState();
      models.commit();
      stopListening();
      opener.dispose();
      shown.current = undefined;
      view.dispose();
    };
  }, [editor, models, panel, path]);

  const showMenu = (event: MouseEvent): void => {
    // The search box and its kin keep the browser's menu.
    if (!shown.current?.hasTextFocus() || event.defaultPrevented) return;
    event.preventDefault();
    openMenu(anchorOf(event), codeMenu(editor, shown.current));
  };
  const { refusal } = models.get(path);
  return (
    <div className="panel">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the event comes up from the code editor inside. */}
      <div ref={container} className="code" onContextMenu={showMenu} />
      {refusal && (
        <div className="code-refusal" role="alert">
          <Icon name={TONE_ICONS.error} className="severity-error" />
          <span>
            <strong>This text is not applied or saved until it loads.</strong>{' '}
            {refusal.line && `Line ${refusal.line}: `}
            {refusal.message.replace(' Fix it in a text editor.', '')}
          </span>
        </div>
      )}
      {footer}
    </div>
  );
}
