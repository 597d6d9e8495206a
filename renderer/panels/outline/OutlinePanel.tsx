import './outline.css';
import { type ComponentType, type KeyboardEvent, type ReactNode, useState } from 'react';
import { useActiveScene, useEditor, useEditorState } from '../../core/context';
import { sceneScope } from '../../core/editing/scene-scope';
import { addMenu } from '../../core/menus';
import { usePanelScope } from '../../core/use-scope';
import { EmptyState, IconButton, SearchInput } from '../../ui/controls';
import { anchorOf, openMenu } from '../../ui/menu';
import { ChangeList } from './ChangeList';
import { OutlineTree } from './OutlineTree';

function focusTree(event: KeyboardEvent<HTMLElement>): void {
  if (event.key === 'ArrowDown' || event.key === 'Enter')
    event.currentTarget.closest('.panel')?.querySelector<HTMLElement>('[role=tree]')?.focus();
}

interface OutlinePanelProps {
  /** Shown above the search field, or beside it in a low panel. */
  header: ReactNode;
  /** Shown in place of the scene's tree while the editor shows the running game. */
  GameTree: ComponentType<{ search: string }>;
}

export function OutlinePanel({ header, GameTree }: OutlinePanelProps): ReactNode {
  const editor = useEditor();
  const scene = useActiveScene();
  const [search, setSearch] = useState('');
  // A search in one scene would hide the objects of the next.
  const [searchedPath, setSearchedPath] = useState(scene?.path);
  if (searchedPath !== scene?.path) {
    setSearchedPath(scene?.path);
    setSearch('');
  }
  const isLive = useEditorState((state) => state.showsGame);
  usePanelScope(isLive ? {} : sceneScope(editor, scene?.path));
  if (!scene && !isLive)
    return <EmptyState icon="list-tree" title="No scene is open" hint="Double-click a scene in Assets." />;
  return (
    <div className="panel outline-panel">
      <div className="toolbar outline-toolbar">
        {header}
        <SearchInput
          id="outline-search"
          label="Search the scene"
          placeholder="Search"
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
      {scene && !isLive ? <OutlineTree key={scene.path} scene={scene} search={search} /> : <GameTree search={search} />}
      {scene && !isLive && <ChangeList path={scene.path} />}
    </div>
  );
}
