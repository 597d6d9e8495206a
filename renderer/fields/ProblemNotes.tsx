import type { Problem } from '@diorama/engine/base/problem';
import { fixesOf } from '@diorama/engine/document/commands/quick-fix';
import type { ReactNode } from 'react';
import { useEditor } from '../core/context';
import { applyQuickFix } from '../core/use-problems';
import { Button } from '../ui/controls';
import { Icon } from '../ui/Icon';
import { TONE_ICONS } from '../ui/toast';

export function ProblemNotes({ problems }: { problems: readonly Problem[] }): ReactNode {
  const editor = useEditor();
  return Array.from(new Map(problems.map((problem) => [problem.message, problem])), ([message, problem]) => (
    <div key={message} className={`field-note note-${problem.severity}`} role="alert">
      <Icon name={TONE_ICONS[problem.severity]} size={13} className={`severity-${problem.severity}`} />
      <div>
        {/* The row already shows which list item is meant. */}
        <p>{message.replace(/^\w+\[\d+\]\./, '')}</p>
        {fixesOf(problem).map((fix) => (
          <Button key={fix.label} icon="wand-sparkles" onClick={() => applyQuickFix(editor, problem, fix)}>
            {fix.label}
          </Button>
        ))}
      </div>
    </div>
  ));
}
