import { useStore } from 'zustand';
import { ProblemLink } from '../../core/ProblemLink';
import { usePanelScope } from '../../core/use-scope';
import '../../core/messages.css';
import { fixesOf } from '@diorama/engine/document/commands/quick-fix';
import type { ReactNode } from 'react';
import { useEditor } from '../../core/context';
import { revealProblem } from '../../core/navigation';
import { applyQuickFix, useProblems } from '../../core/use-problems';
import { Button, EmptyState } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { TONE_ICONS } from '../../ui/toast';
import { ConflictChoice, isConflictProblem } from './ConflictChoice';

const MAX_LISTED = 200;

export function ProblemsPanel(): ReactNode {
  const editor = useEditor();
  const problems = useProblems();
  // It has no undo list of its own, and one comes here straight from the edit that made a problem.
  usePanelScope({ history: useStore(editor.store, (state) => state.undoTarget) });
  if (problems.length === 0) {
    return (
      <EmptyState
        icon="circle-check"
        title="No problems"
        hint="Invalid values and missing files are listed here as you work."
      />
    );
  }
  const listed = new Map(problems.slice(0, MAX_LISTED).map((problem) => [JSON.stringify(problem), problem]));
  return (
    <div className="panel">
      <ul className="panel-body" aria-label="Problems">
        {Array.from(listed, ([key, problem]) => (
          <li key={key} className="message">
            <Icon name={TONE_ICONS[problem.severity]} className={`severity-${problem.severity}`} />
            <button type="button" className="message-text" onClick={() => revealProblem(editor, problem)}>
              {isConflictProblem(problem) ? problem.message.replace(/ Choose one[^.]*\.$/, '') : problem.message}
            </button>
            {fixesOf(problem).map((fix) => (
              <Button key={fix.label} onClick={() => applyQuickFix(editor, problem, fix)}>
                {fix.label}
              </Button>
            ))}
            <ConflictChoice problem={problem} />
            <ProblemLink problem={problem} />
          </li>
        ))}
        {problems.length > MAX_LISTED && <li className="message faint">And {problems.length - MAX_LISTED} more.</li>}
      </ul>
    </div>
  );
}
