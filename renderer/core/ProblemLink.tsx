import './messages.css';
import type { Problem } from '@diorama/engine/base/problem';
import type { ReactNode } from 'react';
import { useEditor } from './context';
import { revealProblem } from './navigation';

export function ProblemLink({ problem }: { problem: Problem }): ReactNode {
  const editor = useEditor();
  const { file, line, object, component } = problem;
  const place = [`${file}${line === undefined ? '' : `:${line}`}`, object, component]
    .filter((part) => part !== undefined)
    .join(' › ');
  return (
    <button type="button" className="message-link clip" title={place} onClick={() => revealProblem(editor, problem)}>
      {place}
    </button>
  );
}
