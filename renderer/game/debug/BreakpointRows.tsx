import { fileNameOf } from '@diorama/engine/base/paths';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../../core/context';
import { revealProblem } from '../../core/navigation';
import { IconButton } from '../../ui/controls';
import { counted } from '../../ui/format';
import { anchorOf, openMenu } from '../../ui/menu';
import { breakpointsOf } from './breakpoint-list';
import { breakpointMenu, markClassOf } from './breakpoint-menu';
import { debuggerOf } from './debug-controller';

export function BreakpointRows(): ReactNode {
  const editor = useEditor();
  const [list, debug] = [breakpointsOf(editor), debuggerOf(editor)];
  useStore(list.store);
  useStore(debug.store, (state) => state.hits);
  const isSearching = useStore(debug.store, (state) => state.searched < 1);
  if (list.shown.length === 0) return <p className="debug-hint faint">Click left of a line's number to set one.</p>;
  return (
    <ul>
      {list.shown.map((breakpoint) => {
        const { file, line, condition, message } = breakpoint;
        const status = debug.statusOf(breakpoint);
        const detail = [condition, message].filter(Boolean).join(': ');
        return (
          <li key={`${file}:${line}`} data-breakpoint={`${file}:${line}`}>
            <div className="debug-row">
              <button
                type="button"
                className="debug-row-text"
                title={`${file}:${line} ${detail}`}
                onClick={() => revealProblem(editor, { file, line })}
              >
                <span className={markClassOf(breakpoint)} />
                <span className="clip debug-place">
                  {fileNameOf(file)}:{line}
                </span>
                <span className="clip faint grow">{detail}</span>
                {status && (
                  <span className="faint debug-hits">{isSearching ? 'searching…' : counted(status.hits, 'hit')}</span>
                )}
              </button>
              <IconButton
                small
                icon="ellipsis"
                label={`More for ${fileNameOf(file)}:${line}`}
                onClick={(event) => openMenu(anchorOf(event.currentTarget), breakpointMenu(editor, breakpoint))}
              />
            </div>
            {status?.error && <p className="debug-hint severity-warning">The condition failed: {status.error}</p>}
          </li>
        );
      })}
    </ul>
  );
}
