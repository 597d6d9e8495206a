import './outline.css';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { useActiveScene, useEditor } from '../../core/context';
import { addMenu } from '../../core/menus';
import { LiveSwitch } from '../../game/LiveControls';
import { LiveOutline } from '../../game/LiveOutline';
import { EmptyState, IconButton, SearchInput } from '../../ui/controls';
import { anchorOf, openMenu } from '../../ui/menu';
import { OutlineTree } from './OutlineTree';

function focusTree(event: KeyboardEvent<HTMLElement>): void {
  if (event.key === 'ArrowDown' || event.key === 'Enter')
    event.currentTarget.closest('.panel')?.querySelector<HTMLElement>('[role=tree]')?.focus();
}

export function OutlinePanel(): ReactNode {
  const editor = useEditor();
  const scene = useActiveScene();
  const [search, setSearch] = useState('');
  const isLive = useStore(editor.live.store, (state) => state.isShown);
  if (!scene && !isLive)
    return <EmptyState icon="list-tree" title="No scene is open" hint="Double-click a scene in Assets." />;
  return (
    <div className="panel">
      <LiveSwitch />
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
          disabled={isLive}
          label="Add to the scene"
          onClick={({ currentTarget }) => openMenu(anchorOf(currentTarget), addMenu(editor, anchorOf(currentTarget)))}
        />
      </div>
      {scene && !isLive ? (
        <OutlineTree key={scene.path} scene={scene} search={search} />
      ) : (
        <LiveOutline search={search} />
      )}
    </div>
  );
}
