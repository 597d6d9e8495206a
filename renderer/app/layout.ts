import type { Unsubscribe } from '@diorama/engine/base/emitter';
import { fileNameOf, isScenePath, rooted } from '@diorama/engine/base/paths';
import { CONFLICTS_KEY } from '@diorama/engine/document/model/conflict';
import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import type { AddPanelPositionOptions, DockviewApi, IDockviewPanel, SerializedDockview } from 'dockview-react';
import { documentViewOf, type PanelDefinition } from '../core/contribution-points';
import type { Editor, Request } from '../core/editor';
import { MANUAL_PANEL } from '../core/manual';
import { openFile } from '../core/navigation';
import { debuggerOf } from '../game/debug/debug-controller';
import { GAME_PANEL, playModeOf } from '../game/play-mode';
import { focusPanel } from './PanelFrame';
import { PANELS } from './panels';

const WELCOME_PANEL = 'welcome';

const TEXT_PREFIX = 'text:';
/** With less width than this in the middle, the game or the manual takes a tab and not half of the room. */
const SIDE_BY_SIDE_PIXELS = 1000;

/** A document's panel has its path for an id, behind a prefix if it shows JSON as text. No other id holds a slash. */
export const isDocumentPanel = (id: string): boolean => id.includes('/');
export const pathOfPanel = (id: string): string => id.slice(id.indexOf('/'));
export const isTextPanel = (id: string): boolean => id.startsWith(TEXT_PREFIX);
const isScenePanel = (id: string): boolean => !isTextPanel(id) && isScenePath(id);

const isCentral = ({ id }: IDockviewPanel): boolean =>
  isDocumentPanel(id) || [GAME_PANEL, MANUAL_PANEL, WELCOME_PANEL].includes(id);

/** Where each panel goes when it has no neighbour to join. */
const EDGES: Record<string, { direction: 'left' | 'right'; width: (window: number) => number } | undefined> = {
  outline: { direction: 'left', width: (window) => Math.max(240, window * 0.16) },
  properties: { direction: 'right', width: (window) => Math.max(330, window * 0.2) },
};

/** Arranges the dock, and keeps it and the editor's idea of the active document in step. */
export class Layout {
  readonly dispose: Unsubscribe;
  private readonly editor: Editor;
  private readonly dock: DockviewApi;
  /** What was put off until the next microtask must then leave the dock alone. */
  private isDisposed = false;
  private readonly afterPlay: (() => void)[] = [];

  constructor(editor: Editor, dock: DockviewApi) {
    this.editor = editor;
    this.dock = dock;
    const listeners = [
      dock.onDidActivePanelChange(() => this.activated(dock.activePanel?.id)),
      dock.onDidActivePanelChange(() => this.keepFocusInView()),
      dock.onDidRemovePanel(({ id }) => this.removed(id)),
      dock.onDidLayoutChange(() => this.remember()),
    ];
    const subscriptions = [
      editor.requests.subscribe((request) => this.serve(request)),
      editor.index.changes.subscribe(({ moves }) => this.follow(moves)),
      editor.index.changes.subscribe(({ files }) => this.showConflictsIn(files)),
      playModeOf(editor).play.errors.subscribe(() => this.show('console', false)),
      debuggerOf(editor).store.subscribe(({ stop }, previous) => {
        // Whoever resumes from a stop is about to play, and the stop's code may have covered the game.
        if (previous.stop && !stop && playModeOf(editor).play.mode === 'running') this.openGame();
      }),
      playModeOf(editor).play.store.subscribe(({ mode, run }, previous) => {
        if (run !== previous.run) this.openGame();
        // A restart stops and starts in one go, and should leave the panel where it is.
        else if (mode === 'stopped')
          queueMicrotask(() => playModeOf(editor).play.mode === 'stopped' && this.closeGame());
      }),
    ];
    this.dispose = () => {
      this.isDisposed = true;
      for (const listener of listeners) listener.dispose();
      for (const unsubscribe of subscriptions) unsubscribe();
    };
    queueMicrotask(() => this.showConflictsIn(editor.project.files.keys()));
    if (this.restore()) return;
    this.arrange([]);
    const first = [rooted(editor.index.settings.mainScene), ...editor.project.files.keys()].find(
      (path) => isScenePath(path) && editor.project.files.has(path),
    );
    if (first !== undefined) openFile(editor, first);
  }

  /** False when there is no stored layout, or it cannot be used. */
  private restore(): boolean {
    const { dock, editor } = this;
    try {
      dock.fromJSON(editor.savedLayout.layout as SerializedDockview);
    } catch {
      return false;
    }
    const isKnown = (id: string): boolean =>
      isDocumentPanel(id)
        ? editor.project.files.has(pathOfPanel(id))
        : id === WELCOME_PANEL || PANELS.some((panel) => panel.id === id);
    for (const { id } of dock.panels) if (!isKnown(id)) this.close(id);
    // Scenes first, so that the outline has one even when code is in front.
    const documents = dock.panels.filter(({ id }) => isDocumentPanel(id));
    for (const { id } of [...documents, ...documents.filter(({ api }) => api.isVisible)]) this.activated(id);
    focusPanel(editor, this.centralPanel()?.id ?? '');
    return dock.panels.some(isCentral);
  }

  /** A merge that has left something to choose brings Problems forward. */
  private showConflictsIn(paths: Iterable<string>): void {
    const hasConflicts = (file: ProjectFile | undefined): boolean =>
      (file?.kind === 'scene' || file?.kind === 'data') &&
      CONFLICTS_KEY in (file.kind === 'scene' ? file.scene.extras : file.values);
    if ([...paths].some((path) => hasConflicts(this.editor.project.files.get(path)))) this.show('problems', false);
  }

  private remember(): void {
    if (playModeOf(this.editor).play.mode === 'stopped' && this.dock.panels.length > 0)
      this.editor.savedLayout.keep(this.dock.toJSON());
  }

  /** A moved file's tab, selection and view go with it. */
  private follow(moves: ReadonlyMap<string, string>): void {
    const { dock, editor } = this;
    if (moves.size === 0) return;
    const before = editor.store.getState();
    const moved = <Path extends string | undefined>(path: Path): Path => (moves.get(path ?? '') ?? path) as Path;
    for (const panel of dock.panels.filter(({ id }) => isDocumentPanel(id) && moves.has(pathOfPanel(id)))) {
      const id = (isTextPanel(panel.id) ? TEXT_PREFIX : '') + moved(pathOfPanel(panel.id));
      const position = { referencePanel: panel, index: panel.group.panels.indexOf(panel) };
      if (!dock.getPanel(id))
        dock.addPanel({ id, component: 'document', title: fileNameOf(id), position, inactive: !panel.api.isVisible });
      panel.api.close();
    }
    editor.store.setState({
      activeScene: moved(before.activeScene),
      inspectedFile: moved(before.inspectedFile),
      selections: Object.fromEntries(
        Object.entries(before.selections).map(([path, selection]) => [moved(path), selection]),
      ),
    });
  }

  private arrange(documents: string[]): void {
    this.dock.clear();
    this.dock.addPanel({ id: WELCOME_PANEL, component: WELCOME_PANEL, title: 'Start' });
    for (const id of ['outline', 'properties', 'assets', 'console', 'problems']) this.show(id, false);
    this.dock.getPanel('assets')?.api.setActive();
    for (const [id, edge] of Object.entries(EDGES))
      this.dock.getPanel(id)?.api.setSize({ width: Math.round(edge?.width(innerWidth) ?? 0) });
    for (const id of documents) this.openDocument(id);
  }

  private serve(request: Request): void {
    if (request.type === 'openDocument' && request.leavesFocus) this.showCode(request.path);
    else if (request.type === 'openDocument') this.openDocument((request.asText ? TEXT_PREFIX : '') + request.path);
    if (request.type === 'closeTab') this.close(request.id);
    if (request.type === 'showPanel') this.show(request.id, !request.leavesFocus);
    if (request.type === 'resetLayout') this.reset();
  }

  /** The tabs stay open, with the same scene in the outline and the same one in front. */
  private reset(): void {
    const { activeScene, activeDocument } = this.editor.store.getState();
    const documents = this.dock.panels.map(({ id }) => id).filter(isDocumentPanel);
    this.arrange(documents);
    for (const id of [activeScene, activeDocument]) if (id && documents.includes(id)) this.openDocument(id);
  }

  private centralPanel(): IDockviewPanel | undefined {
    return this.dock.getPanel(this.editor.store.getState().activeDocument ?? '') ?? this.dock.panels.find(isCentral);
  }

  private openDocument(id: string): void {
    this.openCentral(id, 'document', fileNameOf(id));
    focusPanel(this.editor, id);
  }

  /** For the debugger, which should not hide the game if it can help it. */
  private showCode(id: string): void {
    const { dock } = this;
    const [game, code] = [dock.getPanel(GAME_PANEL), dock.getPanel(id)];
    if (!code?.api.isVisible) this.openCentral(id, 'document', fileNameOf(id));
    const opened = dock.getPanel(id);
    if (!game || opened?.group !== game.group || game.group.api.width < SIDE_BY_SIDE_PIXELS) return;
    opened.api.moveTo({ group: game.group, position: 'left' });
    game.api.setActive();
  }

  private openGame(): void {
    const isNew = !this.dock.getPanel(GAME_PANEL);
    this.openCentral(GAME_PANEL, GAME_PANEL, 'Game');
    const { store } = playModeOf(this.editor).play;
    store.setState({ isCovered: false });
    if (isNew)
      this.dock
        .getPanel(GAME_PANEL)
        ?.api.onDidVisibilityChange(({ isVisible }) => store.setState({ isCovered: !isVisible }));
    focusPanel(this.editor, GAME_PANEL);
  }

  private openCentral(id: string, component: string, title: string): void {
    const { dock } = this;
    const beside = this.centralPanel();
    const isBesideCode =
      id === GAME_PANEL && beside && !isScenePanel(beside.id) && beside.group.api.width >= SIDE_BY_SIDE_PIXELS;
    const isBesideWork = id === MANUAL_PANEL && beside && beside.group.api.width >= SIDE_BY_SIDE_PIXELS;
    const direction = isBesideCode || isBesideWork ? 'right' : 'within';
    // A frame that leaves the page loses its game, so that panel is never taken out.
    const renderer = id === GAME_PANEL ? 'always' : undefined;
    if (dock.getPanel(id)) dock.getPanel(id)?.api.setActive();
    else
      dock.addPanel({
        id,
        component,
        title,
        renderer,
        position: beside ? { referencePanel: beside, direction } : { direction: 'right' },
      });
    if (id !== WELCOME_PANEL) dock.getPanel(WELCOME_PANEL)?.api.close();
    this.activated(id);
  }

  /** The middle of the window keeps its place when its last tab goes. */
  private close(id: string): void {
    const panel = this.dock.getPanel(id);
    if (panel && isCentral(panel) && this.dock.panels.filter(isCentral).length === 1)
      this.openCentral(WELCOME_PANEL, WELCOME_PANEL, 'Start');
    panel?.api.close();
  }

  private closeGame(): void {
    const { activeDocument = '' } = this.editor.store.getState();
    if (this.isDisposed) return;
    for (const tidy of this.afterPlay.splice(0)) tidy();
    if (!this.dock.getPanel(GAME_PANEL)) return;
    this.dock.getPanel(activeDocument)?.api.setActive();
    this.close(GAME_PANEL);
  }

  private show(id: string, takesFocus: boolean): void {
    const { dock } = this;
    if (id === MANUAL_PANEL) this.openCentral(id, id, 'Manual');
    const panel = dock.getPanel(id);
    const definition = PANELS.find((candidate) => candidate.id === id);
    if (panel && (takesFocus || !panel.api.isVisible)) panel.api.setActive();
    if (takesFocus && (panel || definition)) focusPanel(this.editor, id);
    if (panel || !definition) return;
    if (definition.sidebarWidth && this.openInSidebar(definition, definition.sidebarWidth)) return;
    const [neighbour, central, edge] = [dock.getPanel(definition.near), this.centralPanel(), EDGES[id]];
    let position: AddPanelPositionOptions = { direction: edge?.direction ?? 'below' };
    if (neighbour) position = { referencePanel: neighbour };
    else if (central && !edge) position = { referencePanel: central, direction: 'below' };
    const size = edge
      ? { initialWidth: edge.width(innerWidth) }
      : { initialHeight: Math.round(Math.max(186, innerHeight * 0.22)) };
    const { group } = dock.addPanel({ id, component: id, title: definition.title, position, ...(!neighbour && size) });
    const { height = 0 } = definition;
    if (group.api.height < height) group.api.setSize({ height });
  }

  /** False if the panel that it goes under is closed. One that opens during a play closes with it. */
  private openInSidebar({ id, title, near }: PanelDefinition, least: number): boolean {
    const above = this.dock.getPanel(near);
    if (!above) return false;
    const { width, height } = above.group.api;
    const position = { referencePanel: above, direction: 'below' } as const;
    this.dock.addPanel({ id, component: id, title, position, initialHeight: Math.round(height * 0.66) });
    if (width < least) this.resizeSidebar(near, least);
    if (playModeOf(this.editor).play.mode !== 'stopped')
      this.afterPlay.push(() => {
        this.close(id);
        if (width < least) this.resizeSidebar(near, width);
      });
    return true;
  }

  /** The middle gives or takes the room. Left to itself, the dock would take it from the far side. */
  private resizeSidebar(id: string, width: number): void {
    const others = Object.keys(EDGES).flatMap((edge) =>
      edge === id ? [] : (this.dock.getPanel(edge)?.group.api ?? []),
    );
    const widths = others.map((group) => group.width);
    this.dock.getPanel(id)?.api.setSize({ width });
    for (const [i, group] of others.entries()) group.setSize({ width: widths[i] });
  }

  /** Keys must not act on a panel that another tab has covered. */
  private keepFocusInView(): void {
    const front = this.dock.getPanel(this.editor.focus.place.panel)?.group.activePanel;
    if (front && front.id !== this.editor.focus.place.panel) focusPanel(this.editor, front.id);
  }

  private activated(id: string | undefined): void {
    if (id === undefined || !isDocumentPanel(id)) return;
    const { store } = this.editor;
    const isOtherScene = isScenePanel(id) && id !== store.getState().activeScene;
    store.setState({
      activeDocument: id,
      inspectedFile: this.inspectedWith(id),
      ...(isOtherScene && { activeScene: id, inspectedFile: undefined }),
    });
  }

  /** Properties follows the tabs of data files, such as a tile set's, and returns to the selection with the scene's. */
  private inspectedWith(id: string): string | undefined {
    const { store, project } = this.editor;
    const { activeDocument, inspectedFile } = store.getState();
    const isViewedData = (path = ''): boolean =>
      project.files.get(path)?.kind === 'data' && documentViewOf(this.editor, path) !== undefined;
    if (id === activeDocument) return inspectedFile;
    if (isViewedData(id)) return id;
    return isScenePanel(id) && isViewedData(inspectedFile) ? undefined : inspectedFile;
  }

  private removed(id: string): void {
    const { store } = this.editor;
    const { play } = playModeOf(this.editor);
    // Dragging a tab to another group removes it for a moment.
    queueMicrotask(() => {
      if (this.isDisposed || this.dock.getPanel(id)) return;
      if (id === GAME_PANEL) play.stop();
      const open = this.dock.panels.map((panel) => panel.id).filter(isDocumentPanel);
      if (store.getState().activeDocument === id) store.setState({ activeDocument: open.at(-1) });
      if (store.getState().activeScene === id) store.setState({ activeScene: open.findLast(isScenePanel) });
      if (this.editor.focus.place.panel === id)
        focusPanel(this.editor, this.centralPanel()?.group.activePanel?.id ?? '');
    });
  }
}
