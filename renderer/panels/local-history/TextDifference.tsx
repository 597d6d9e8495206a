import * as monaco from 'monaco-editor/editor';
import { type ReactNode, useEffect, useRef } from 'react';
import { useEditor } from '../../core/context';
import { codeModelsOf } from '../code/code-models';
import { languageOf } from '../code/monaco';

const OPTIONS: monaco.editor.IStandaloneDiffEditorConstructionOptions = {
  automaticLayout: true,
  contextmenu: false,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12,
  lineHeight: 18,
  lineNumbersMinChars: 5,
  hideUnchangedRegions: { enabled: true, contextLineCount: 3 },
  ignoreTrimWhitespace: false,
  minimap: { enabled: false },
  occurrencesHighlight: 'off',
  readOnly: true,
  renderGutterMenu: false,
  renderLineHighlight: 'none',
  renderMarginRevertIcon: false,
  renderOverviewRuler: false,
  renderSideBySide: false,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  stickyScroll: { enabled: false },
};

/** Lines that only the old text has are red, and lines that only the present one has are green. */
export function TextDifference({ path, old, now }: { path: string; old: string; now: string }): ReactNode {
  const editor = useEditor();
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Its first call for a project disposes of every model, so it must come before these are made.
    codeModelsOf(editor);
    // The type checker reads every TypeScript model, and would take an old version for a part of the project.
    const language = languageOf(path) === 'typescript' ? 'plaintext' : languageOf(path);
    const [original, modified] = [old, now].map((text) => monaco.editor.createModel(text, language));
    const view = monaco.editor.createDiffEditor(container.current as HTMLElement, {
      ...OPTIONS,
      hideUnchangedRegions: { ...OPTIONS.hideUnchangedRegions, enabled: old !== now },
    });
    const comparison = view.createViewModel({ original, modified });
    view.setModel(comparison);
    view.getOriginalEditor().updateOptions({ ariaLabel: 'This version' });
    view.getModifiedEditor().updateOptions({ ariaLabel: 'The file now' });
    return () => {
      // In this order, a comparison that is still running is called off before its texts go.
      view.setModel(null);
      for (const part of [comparison, view, original, modified]) part.dispose();
    };
  }, [editor, path, old, now]);
  return <div ref={container} className="version-text" />;
}
