import '../../core/messages.css';
import type { Direction } from '@diorama/engine/document/model/history';
import { type ReactNode, useEffect, useRef } from 'react';
import { useEditor, useEditorState } from '../../core/context';
import { travelInHistory } from '../../core/travel';
import { EmptyState } from '../../ui/controls';
import { counted } from '../../ui/format';
import { useEvents } from '../../ui/hooks';
import { Icon } from '../../ui/Icon';

/** Steps further than this from the present are reached by going there in stages. */
const MAX_LISTED = 200;

/** The undo list of the document being worked in. Clicking a step goes to the state just after it. */
export function HistoryPanel(): ReactNode {
  const editor = useEditor();
  const { project } = editor;
  const path = useEditorState((state) => state.undoTarget) ?? '';
  const present = useRef<HTMLButtonElement>(null);
  useEvents(project.historyChanges);
  useEffect(() => {
    present.current?.scrollIntoView({ block: 'nearest' });
  });
  const [done, undone] = [project.history.entries('undo', path), project.history.entries('redo', path)];
  if (done.length + undone.length === 0)
    return (
      <EmptyState
        icon="undo-dot"
        title="No edits yet"
        hint="Each edit to the document in front is listed here. Click one to go back to it."
      />
    );

  const travel = (direction: Direction, steps: number): void => {
    for (let i = 0; i < steps; i++) if (!travelInHistory(editor, direction, path)) break;
  };
  const steps = [...done, ...undone.toReversed()].map(({ label, versions }, i) => ({
    label,
    files: versions.size,
    distance: i + 1 - done.length,
  }));
  const states = [{ label: 'As it was opened', files: 0, distance: -done.length }, ...steps].filter(
    ({ distance }) => Math.abs(distance) <= MAX_LISTED,
  );
  const rows = states.map(({ label, files, distance }) => (
    <li key={distance + done.length}>
      <button
        type="button"
        ref={distance === 0 ? present : undefined}
        className="message"
        aria-current={distance === 0}
        onClick={() => travel(distance < 0 ? 'undo' : 'redo', Math.abs(distance))}
      >
        <Icon name={distance === 0 ? 'circle-dot' : distance < 0 ? 'circle' : 'circle-dashed'} className="faint" />
        <span className={`message-text ${distance > 0 ? 'faint' : ''}`}>{label}</span>
        {files > 1 && <span className="faint">{counted(files, 'file')}</span>}
      </button>
    </li>
  ));
  return (
    <div className="panel">
      <ul className="panel-body" aria-label={`History of ${path === '/' ? 'the assets' : path}`}>
        {rows}
      </ul>
    </div>
  );
}
