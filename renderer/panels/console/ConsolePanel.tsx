import type { StackFrame } from '@diorama/engine/base/problem';
import { writeClipboardText } from '../../core/editing/system-clipboard';
import { revealProblem } from '../../core/navigation';
import { ProblemLink } from '../../core/ProblemLink';
import { usePanelScope } from '../../core/use-scope';
import '../../core/messages.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useEditor } from '../../core/context';
import { EmptyState, IconButton, SearchInput } from '../../ui/controls';
import { useEvents } from '../../ui/hooks';
import { Icon } from '../../ui/Icon';
import { TONE_ICONS } from '../../ui/toast';

/** The callers. The place of the error itself is at the end of its line. */
function StackLinks({ stack }: { stack: readonly StackFrame[] }): ReactNode {
  const editor = useEditor();
  return stack.map(({ name, file, line }, i) => (
    <button
      // biome-ignore lint/suspicious/noArrayIndexKey: a function that calls itself is there several times.
      key={i}
      type="button"
      className="message-link stack-link"
      onClick={() => revealProblem(editor, { file, line })}
    >
      from {name} ({file}:{line})
    </button>
  ));
}

export function ConsolePanel({ prompt }: { prompt?: ReactNode }): ReactNode {
  const { console: log } = useEditor();
  useEvents(log.changes);
  const [search, setSearch] = useState('');
  const scroller = useRef<HTMLDivElement>(null);
  const followsEnd = useRef(true);
  const entries = log.entries.filter(({ text }) => text.toLowerCase().includes(search.toLowerCase()));
  const toolbar = useRef<HTMLDivElement>(null);
  // Only the lines in view are in the page, so the browser's own selection cannot hold them all.
  const [isAllSelected, setAllSelected] = useState(false);
  usePanelScope({
    edits: () => ({
      copy: isAllSelected && (() => writeClipboardText(entries.map(({ text }) => text).join('\n'))),
      selectAll: entries.length > 0 && (() => setAllSelected(true)),
      deselect() {
        setAllSelected(false);
        getSelection()?.removeAllRanges();
      },
      search: () => toolbar.current?.querySelector('input')?.select(),
    }),
  });
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 25,
    getItemKey: (index) => entries[index].id,
  });
  useEffect(() => {
    if (followsEnd.current && scroller.current) scroller.current.scrollTop = scroller.current.scrollHeight;
  });

  return (
    <div className="panel">
      <div ref={toolbar} className="toolbar">
        <SearchInput label="Filter the console" value={search} onChange={setSearch} />
        <IconButton icon="eraser" label="Clear the console" onClick={() => log.clear()} />
      </div>
      <div
        className="panel-body"
        ref={scroller}
        role="log"
        aria-label="Console"
        onPointerDown={() => setAllSelected(false)}
        onScroll={({ currentTarget: box }) => {
          followsEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
        }}
      >
        {log.entries.length === 0 && (
          <EmptyState
            icon="terminal"
            title="Nothing printed yet"
            hint="Press Play. What the game prints, and its errors, appear here."
          />
        )}
        <div style={{ height: list.getTotalSize(), position: 'relative' }}>
          {list.getVirtualItems().map(({ index, start, key }) => {
            const { tone, text, count, problem } = entries[index];
            return (
              <div
                key={key}
                ref={list.measureElement}
                data-index={index}
                data-selected={isAllSelected}
                className={`message console-line tone-${tone}`}
                style={{ top: start }}
              >
                {problem && <Icon name={TONE_ICONS[problem.severity]} className={`severity-${tone}`} />}
                <span className="message-text">
                  {text}
                  {problem?.stack && <StackLinks stack={problem.stack.slice(1)} />}
                </span>
                {count > 1 && <span className="count">{count}</span>}
                {problem && <ProblemLink problem={problem} />}
              </div>
            );
          })}
        </div>
      </div>
      {prompt}
    </div>
  );
}
