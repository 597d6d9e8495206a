import { useEditor } from '../core/context';
import type { Editor } from '../core/editor';
import { perEditor } from '../core/per-editor';
import { selectedItems } from '../core/selection';
import { GameInspector } from './game-inspector';
import { PlayController } from './play-controller';
import { ReplayTests } from './replay-tests';
import { RewindSession } from './rewind-session';
import { Tweaks } from './tweaks';

export const GAME_PANEL = 'game';

/** Everything that the editor keeps about playing the open project. */
export interface PlayMode {
  play: PlayController;
  inspector: GameInspector;
  rewind: RewindSession;
  tweaks: Tweaks;
  replayTests: ReplayTests;
}

/** Tells the rest of the editor what it needs to know of the game, so that it need not import this layer. */
function reportTo({ store, actionChanges }: Editor, { play, inspector, rewind }: PlayMode): void {
  play.store.subscribe(({ mode }, previous) => {
    if (mode !== previous.mode) store.setState({ isGameRunning: mode === 'running' });
  });
  inspector.store.subscribe(({ selected, object, tree }, previous) => {
    if (selected !== previous.selected) store.setState({ inspectedFile: undefined });
    if (object === previous.object && tree === previous.tree) actionChanges.emit();
  });
  rewind.store.subscribe(({ isWatching, isReviewing }, previous) => {
    if (isWatching !== previous.isWatching || isReviewing !== previous.isReviewing) actionChanges.emit();
  });
}

/** What is selected in the scene becomes the selection in the game, unless the user has chosen another there since. */
function followSceneSelection(editor: Editor, { inspector }: PlayMode): void {
  let adopted = '';
  const adopt = (): void => {
    const { showsGame, inspectedFile, activeScene } = editor.store.getState();
    const world = inspector.store.getState().tree?.worlds.find(({ path }) => path === activeScene);
    if (!showsGame || inspectedFile !== undefined || !world) return;
    const item = selectedItems(editor).at(-1);
    const key = JSON.stringify([activeScene, item?.address]);
    if (item && key !== adopted)
      inspector.select({ world: world.id, id: item.object.id, component: item.component?.id });
    adopted = key;
  };
  inspector.store.subscribe(({ tree }, previous) => tree && !previous.tree && adopt());
  editor.store.subscribe(({ showsGame }, previous) => showsGame && !previous.showsGame && adopt());
}

export const playModeOf = perEditor((editor): PlayMode => {
  const tweaks = new Tweaks(editor.project);
  const play = new PlayController(editor, tweaks);
  const inspector = new GameInspector(play, editor.store);
  const playMode = {
    play,
    inspector,
    tweaks,
    rewind: new RewindSession(play, inspector, tweaks),
    replayTests: new ReplayTests(),
  };
  reportTo(editor, playMode);
  followSceneSelection(editor, playMode);
  editor.closed.subscribe(() => {
    play.stop();
    playMode.replayTests.stop();
  });
  return playMode;
});

export const usePlayMode = (): PlayMode => playModeOf(useEditor());
