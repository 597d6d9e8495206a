import { fileNameOf } from '@diorama/engine/base/paths';
import type { Problem } from '@diorama/engine/base/problem';
import { lazy, type ReactNode, Suspense } from 'react';
import { useEditor, useFileChanges } from '../core/context';
import { documentViewOf } from '../core/contribution-points';
import { openAsText } from '../core/navigation';
import { usePanelScope } from '../core/use-scope';
import { CodeTimeline } from '../game/TimelineBar';
import { HeldText } from '../panels/code/HeldText';
import { Button, EmptyState } from '../ui/controls';
import { SceneView } from '../viewport/SceneView';

const CONTEXT_LINES = 3;

// Monaco is most of the editor's weight, so it loads with the first file that needs it.
const CodeView = lazy(async () => ({ default: (await import('../panels/code/CodeView')).CodeView }));

function DamagedFile({ problem: { file, line, message } }: { problem: Problem }): ReactNode {
  const editor = useEditor();
  usePanelScope({ history: file });
  const lines = editor.project.textOf(file)?.split(/\r\n|\r|\n/) ?? [];
  const numbers = lines
    .map((_, i) => i + 1)
    .filter((number) => line !== undefined && Math.abs(number - line) <= CONTEXT_LINES);
  return (
    <EmptyState
      icon="file-x"
      title={`${fileNameOf(file)} cannot be opened`}
      hint={`${file}${line ? `, line ${line}` : ''}: ${message}`}
    >
      {numbers.length > 0 && (
        <pre className="excerpt">
          {numbers.map((number) => (
            <span key={number} className="clip" data-faulty={number === line}>
              <span className="faint">{String(number).padStart(5)}</span> {lines[number - 1].slice(0, 200)}
            </span>
          ))}
        </pre>
      )}
      <p>Diorama leaves the file as it is, and opens it here as soon as it is mended.</p>
      {lines.length > 0 && <Button onClick={() => openAsText(editor, file, line)}>Edit as text</Button>}
    </EmptyState>
  );
}

function MissingFile({ path }: { path: string }): ReactNode {
  usePanelScope({ history: path });
  return (
    <EmptyState
      icon="file-x"
      title={`${fileNameOf(path)} is gone`}
      hint="It is no longer in the project. Undo or Redo here brings it back."
    />
  );
}

export function DocumentPanel({ path, asText }: { path: string; asText: boolean }): ReactNode {
  const editor = useEditor();
  const { project, index } = editor;
  useFileChanges();
  const scene = index.scene(path);
  const file = project.files.get(path);
  const View = (file?.kind === 'data' || file?.kind === 'text') && documentViewOf(editor, path);
  const code = (
    <Suspense
      fallback={
        <div className="panel" aria-busy>
          <progress aria-label="Opening" className="panel-opening" />
        </div>
      }
    >
      <CodeView path={path} footer={<CodeTimeline path={path} />} />
    </Suspense>
  );
  if (file?.kind === 'asset') return <HeldText path={path}>{code}</HeldText>;
  if (file && (asText || (file.kind === 'text' && !View))) return code;
  if (scene) return <SceneView scene={scene} />;
  if (View) return <View path={path} />;
  if (file?.kind === 'broken') return <DamagedFile problem={file.problem} />;
  return <MissingFile path={path} />;
}
