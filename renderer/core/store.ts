import { jsonEqual } from '@diorama/engine/base/json';
import type { Problem } from '@diorama/engine/base/problem';
import { createStore, type StoreApi } from 'zustand';

/** With `paint`, the pointer belongs to the selected component's own tool. `scatter` is the prefab brush. */
export type Tool = 'select' | 'move' | 'rotate' | 'scale' | 'size' | 'measure' | 'scatter' | 'paint';

/** Whether files can be saved, or why not. With `replaced`, the server has restarted or has opened another project. */
export type Connection = 'connected' | 'serverLost' | 'replaced' | 'folderGone';

/** What the user is looking at and has chosen. The scene itself is only ever in the project. */
export interface EditorState {
  /** The id of the document tab that was last in front. */
  activeDocument: string | undefined;
  /** The scene or prefab that was last in front, which the outline shows. */
  activeScene: string | undefined;
  /** The document that History lists: that of the last focused scope to have one. `Focus` keeps it. */
  undoTarget: string | undefined;
  /** By scene: addresses of objects and components, the latest last. Some may have gone; undo can bring them back. */
  selections: Readonly<Record<string, readonly string[]>>;
  /** A file that Properties shows in place of the selection. */
  inspectedFile: string | undefined;
  /** The folder that Assets shows, with its closing slash. New and dropped files go there. */
  assetFolder: string;
  /** Made in Assets. A folder reaches the disk with its first file, and until then is only here. */
  newFolders: readonly string[];
  /** The address whose id is being typed in the outline. */
  renaming: string | undefined;
  /** A prefab that is being edited in place, with the scene that shows around it and the address of its instance there. */
  inPlace: { prefab: string; scene: string; address: string } | undefined;
  tool: Tool;
  /** What only drawing or the type checker finds out, such as a damaged picture. By path, or by a feature's own kind of key. */
  assetProblems: ReadonlyMap<string, Problem>;
  /** The files whose JSON, as typed in the code editor, does not load, and so is not in the project. */
  heldTexts: readonly string[];
  connection: Connection;
  /** A game is stepping in play mode, so previews stand still and leave it the processor. */
  isGameRunning: boolean;
  /** The outline and Properties show the running game in place of the scene. */
  showsGame: boolean;
  /** The language that viewports show and that Play starts in. Without one, it is the game's first. */
  previewLanguage: string | undefined;
}

/** Replaces the `assetProblems` whose keys start with `prefix`. Each source of them has a prefix of its own. */
export function setAssetProblems(
  store: StoreApi<EditorState>,
  prefix: string,
  problems: Iterable<readonly [string, Problem]>,
): void {
  const [all, next] = [[...store.getState().assetProblems], [...problems]];
  const isOurs = ([key]: [string, Problem]): boolean => key.startsWith(prefix);
  if (!jsonEqual(next, all.filter(isOurs)))
    store.setState({ assetProblems: new Map([...all.filter((entry) => !isOurs(entry)), ...next]) });
}

export function createEditorStore(): StoreApi<EditorState> {
  return createStore<EditorState>(() => ({
    activeDocument: undefined,
    activeScene: undefined,
    undoTarget: undefined,
    selections: {},
    inspectedFile: undefined,
    assetFolder: '/',
    newFolders: [],
    renaming: undefined,
    inPlace: undefined,
    tool: 'move',
    assetProblems: new Map(),
    heldTexts: [],
    connection: 'connected',
    isGameRunning: false,
    showsGame: false,
    previewLanguage: undefined,
  }));
}
