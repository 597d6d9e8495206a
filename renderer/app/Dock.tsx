import { GAME_PANEL } from '../game/play-mode';
import 'dockview-react/dist/styles/dockview.css';
import './dock.css';
import {
  type DockviewPanelApi,
  DockviewReact,
  type DockviewTheme,
  type IDockviewPanelHeaderProps,
  type IDockviewPanelProps,
} from 'dockview-react';
import { Activity, type FunctionComponent, type ReactNode, useEffect, useRef, useSyncExternalStore } from 'react';
import { ActionButton } from '../core/ActionButton';
import { useEditor, useEditorState } from '../core/context';
import { MANUAL_PANEL } from '../core/manual';
import { fileIcon } from '../core/navigation';
import { useProblemCounts } from '../core/use-problems';
import { useIsFocused } from '../core/use-scope';
import { GamePanel } from '../game/GamePanel';
import { EmptyState } from '../ui/controls';
import { useReading } from '../ui/hooks';
import { Icon } from '../ui/Icon';
import { DocumentPanel } from './DocumentPanel';
import { isDocumentPanel, isTextPanel, Layout, pathOfPanel } from './layout';
import { PanelFrame } from './PanelFrame';
import { PANELS } from './panels';

const THEME: DockviewTheme = { name: 'diorama', className: 'dock-theme', gap: 3, dndTabIndicator: 'line' };

function useVisible(api: DockviewPanelApi): boolean {
  return useSyncExternalStore(
    (notify) => {
      const listener = api.onDidVisibilityChange(notify);
      return () => listener.dispose();
    },
    () => api.isVisible,
  );
}

/** A tab that is not in front holds no WebGL context and does no work. */
function Document(props: IDockviewPanelProps): ReactNode {
  return (
    <PanelFrame id={props.api.id}>
      {useVisible(props.api) && <DocumentPanel path={pathOfPanel(props.api.id)} asText={isTextPanel(props.api.id)} />}
    </PanelFrame>
  );
}

function Welcome(): ReactNode {
  return (
    <EmptyState icon="clapperboard" title="No scene is open" hint="Double-click one in Assets, or start a new one.">
      <ActionButton id="file.newScene" look="primary" />
    </EmptyState>
  );
}

const framed =
  (Panel: (typeof PANELS)[number]['component']) =>
  ({ api }: IDockviewPanelProps): ReactNode => (
    <PanelFrame id={api.id}>
      <Panel />
    </PanelFrame>
  );

/** These only list things, so behind another tab they keep their state and follow no edit. */
const RESTING_PANELS = ['assets', 'problems', 'history', 'search'];

const resting = (Panel: FunctionComponent<IDockviewPanelProps>): FunctionComponent<IDockviewPanelProps> =>
  function Resting(props: IDockviewPanelProps): ReactNode {
    return (
      <Activity mode={useVisible(props.api) ? 'visible' : 'hidden'}>
        <Panel {...props} />
      </Activity>
    );
  };

const COMPONENTS: Record<string, FunctionComponent<IDockviewPanelProps>> = {
  ...Object.fromEntries(
    PANELS.map(({ id, component }) => [
      id,
      RESTING_PANELS.includes(id) ? resting(framed(component)) : framed(component),
    ]),
  ),
  [GAME_PANEL]: framed(GamePanel),
  document: Document,
  welcome: framed(Welcome),
};

function ProblemCount(): ReactNode {
  const { errors, warnings } = useProblemCounts();
  const count = errors + warnings;
  return count > 0 && <span className={`count severity-${errors > 0 ? 'error' : 'warning'}`}>{count}</span>;
}

function Tab({ api }: IDockviewPanelHeaderProps): ReactNode {
  const { id, title } = api;
  const element = useRef<HTMLDivElement>(null);
  const isVisible = useVisible(api);
  // The dock scrolls to a new tab before React has filled it, and not at all when its strip narrows.
  useEffect(() => {
    const strip = isVisible && element.current?.closest('.dv-tabs-container');
    if (!strip) return undefined;
    const resizes = new ResizeObserver(() => element.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' }));
    resizes.observe(strip);
    return () => resizes.disconnect();
  }, [isVisible]);
  const editor = useEditor();
  const isDocument = isDocumentPanel(id);
  const icon = isDocument
    ? fileIcon(editor, pathOfPanel(id))
    : (PANELS.find((panel) => panel.id === id)?.icon ?? 'gamepad-2');
  const isHeld = useEditorState(({ heldTexts }) => isTextPanel(id) && heldTexts.includes(pathOfPanel(id)));
  const isChanged = useReading(
    editor.project.historyChanges,
    () => isDocument && editor.project.isDirty(pathOfPanel(id)),
  );
  const isDirty = isHeld || isChanged;
  const close = (): void => editor.requests.emit({ type: 'closeTab', id });
  return (
    <div
      ref={element}
      className="tab"
      data-tab={id}
      data-dirty={isDirty}
      data-focused={useIsFocused(id)}
      title={isDocument ? pathOfPanel(id) : undefined}
      onPointerUp={({ button }) => button === 1 && close()}
    >
      <Icon name={icon} size={13} />
      {isDocument && !isTextPanel(id) ? title?.replace(/\.json$/, '') : title}
      {id === 'problems' && <ProblemCount />}
      {isDirty && <span className="dirty-mark" role="img" aria-label="Unsaved" />}
      {(isDocument || id === GAME_PANEL || id === MANUAL_PANEL) && (
        <span
          className="icon-button small tab-close"
          aria-hidden
          onPointerDown={(event) => event.preventDefault()}
          onClick={close}
        >
          <Icon name="x" size={12} />
        </span>
      )}
    </div>
  );
}

export function Dock(): ReactNode {
  const editor = useEditor();
  const layout = useRef<Layout>(undefined);
  useEffect(() => () => layout.current?.dispose(), []);
  return (
    <main className="dock">
      <DockviewReact
        theme={THEME}
        components={COMPONENTS}
        defaultTabComponent={Tab}
        disableFloatingGroups
        onReady={({ api }) => {
          layout.current = new Layout(editor, api);
        }}
      />
    </main>
  );
}
