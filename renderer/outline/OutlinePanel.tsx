import './outline.css';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { addMenu } from '../actions/menus';
import { useActiveScene, useEditor } from '../editor/context';
import { EmptyState, IconButton, SearchInput } from '../ui/controls';
import { anchorOf, openMenu } from '../ui/menu';
import { OutlineTree } from './OutlineTree';

function focusTree(event: KeyboardEvent<HTMLElement>): void {
  if (event.key === 'ArrowDown' || event.key === 'Enter')
    event.currentTarget.closest('.panel')?.querySelector<HTMLElement>('[role=tree]')?.focus();
}

export function OutlinePanel(): ReactNode {
  const editor = useEditor();
  const scene = useActiveScene();
  const [search, setSearch] = useState('');
  if (!scene) return <EmptyState icon="list-tree" title="No scene is open" hint="Double-click a scene in Assets." />;
  return (
    <div className="panel">
      <div className="toolbar">
        <SearchInput
          id="outline-search"
          label="Search the scene"
          value={search}
          onChange={setSearch}
          onKeyDown={focusTree}
        />
        <IconButton
          icon="plus"
          label="Add to the scene"
          onClick={({ currentTarget }) => openMenu(anchorOf(currentTarget), addMenu(editor, anchorOf(currentTarget)))}
        />
      </div>
      <OutlineTree key={scene.path} scene={scene} search={search} />
    </div>
  );
}
