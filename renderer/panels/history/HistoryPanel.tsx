import './history.css';
import '../../core/messages.css';
import { fileNameOf } from '@diorama/engine/base/paths';
import type { Direction } from '@diorama/engine/document/model/history';
import { type ReactNode, useEffect, useRef } from 'react';
import { ActionButton } from '../../core/ActionButton';
import { useEditor, useEditorState } from '../../core/context';
import { ASSETS_HISTORY } from '../../core/file-edits';
import { LOCAL_HISTORY_PANEL } from '../../core/local-history';
import { travelInHistory } from '../../core/travel';
import { usePanelScope } from '../../core/use-scope';
import { Button, EmptyState } from '../../ui/controls';
import { counted } from '../../ui/format';
import { useEvents } from '../../ui/hooks';
import { Icon } from '../../ui/Icon';

/** Steps further than this from the present are reached by going there in stages. */
const MAX_LISTED = 200;

/** Clicking a step goes to the state just after it. */
function UndoList({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const { project } = editor;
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
        hint={`Each ${path === ASSETS_HISTORY ? 'file that you add, move, replace or delete' : 'edit to the document in front'} is listed here. Click one to go back to it.`}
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
    <ul className="panel-body" aria-label={`History of ${path === ASSETS_HISTORY ? 'the assets' : path}`}>
      {rows}
    </ul>
  );
}

/** The list that Undo acts on. The list of the assets has no tab to bring it forward, so it is always offered here. */
export function HistoryPanel(): ReactNode {
  const editor = useEditor();
  const path = useEditorState((state) => state.undoTarget) ?? '';
  usePanelScope({ history: path });
  const inFront = useEditorState(
    ({ inspectedFile, activeDocument = '' }) => inspectedFile ?? activeDocument.replace(/^[^/]*/, ''),
  );
  const lists = [path === ASSETS_HISTORY ? inFront : path, ASSETS_HISTORY].filter(Boolean);
  return (
    <div className="panel">
      <div className="toolbar history-lists">
        {lists.map((list) => (
          <Button
            key={list}
            look="quiet"
            aria-pressed={list === path}
            onClick={() => editor.store.setState({ undoTarget: list })}
          >
            {list === ASSETS_HISTORY ? 'Asset edits' : fileNameOf(list)}
          </Button>
        ))}
        <span className="grow" />
        <ActionButton id={`panel.${LOCAL_HISTORY_PANEL}`} />
      </div>
      <UndoList path={path} />
    </div>
  );
}
