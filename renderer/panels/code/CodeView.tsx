import './code.css';
import * as monaco from 'monaco-editor/editor';
import { type ReactNode, useEffect, useRef } from 'react';
import { useEditor } from '../../core/context';
import { revealProblem } from '../../core/navigation';
import { useEvents } from '../../ui/hooks';
import { Icon } from '../../ui/Icon';
import { TONE_ICONS } from '../../ui/toast';
import { codeModelsOf } from './code-models';

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 13,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  padding: { top: 8, bottom: 80 },
  renderLineHighlight: 'line',
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  stickyScroll: { enabled: false },
  tabSize: 2,
};

export function CodeView({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const models = codeModelsOf(editor);
  const container = useRef<HTMLDivElement>(null);
  useEvents(models.changes);

  useEffect(() => {
    const code = models.get(path);
    const view = monaco.editor.create(container.current as HTMLElement, {
      ...OPTIONS,
      model: code.model,
      ariaLabel: path,
    });
    const reveal = (): void => {
      const { file, line } = editor.revealing ?? {};
      view.focus();
      if (file !== path || line === undefined) return;
      editor.revealing = undefined;
      const lineNumber = Math.min(Math.max(line, 1), code.model.getLineCount());
      view.setPosition({ lineNumber, column: code.model.getLineFirstNonWhitespaceColumn(lineNumber) || 1 });
      view.revealLineInCenter(lineNumber);
    };
    view.restoreViewState(code.viewState);
    reveal();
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
    return () => {
      code.viewState = view.saveViewState();
      models.commit();
      stopListening();
      opener.dispose();
      view.dispose();
    };
  }, [editor, models, path]);

  const { refusal } = models.get(path);
  return (
    <div className="panel">
      <div ref={container} className="code" />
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
    </div>
  );
}
