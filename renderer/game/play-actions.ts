import { hasSuffix, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import type { Action } from '../core/action';
import { buildGame } from '../core/build-game';
import type { Editor } from '../core/editor';
import { offerPlayWork } from './play-ending';
import { playModeOf } from './play-mode';
import type { Tweak } from './tweaks';

/** Plays the scene in front, or the main scene when that is a prefab or `fromStart` is set. `start` is given to it before its first step. */
export async function startPlay(editor: Editor, fromStart = false, start?: Tweak): Promise<void> {
  await offerPlayWork(editor);
  const { play } = playModeOf(editor);
  play.standby.hurry();
  const { activeScene = '' } = editor.store.getState();
  const bundle = await buildGame(editor, 'play', {
    scene: fromStart || !hasSuffix(activeScene, [SCENE_SUFFIX]) ? undefined : activeScene,
  });
  playModeOf(editor).tweaks.setStart(bundle && start);
  if (bundle) play.start(bundle);
  else play.standby.discard();
}

const isLive = (editor: Editor): boolean =>
  playModeOf(editor).play.mode === 'running' || playModeOf(editor).play.mode === 'paused';

export const PLAY_ACTIONS: Action[] = [
  {
    id: 'play.start',
    label: 'Play',
    icon: 'play',
    shortcuts: ['F5', 'Mod+B'],
    worksInFields: true,
    describe: (editor) => (playModeOf(editor).play.mode === 'stopped' ? 'Play' : 'Restart'),
    run: (editor) => startPlay(editor),
  },
  {
    id: 'play.main',
    label: 'Play from the Main Scene',
    icon: 'flag',
    shortcuts: ['Shift+F5'],
    worksInFields: true,
    run: (editor) => startPlay(editor, true),
  },
  {
    id: 'play.pause',
    label: 'Pause',
    icon: 'pause',
    shortcuts: ['F6'],
    worksInFields: true,
    isEnabled: isLive,
    isChecked: (editor) => playModeOf(editor).play.mode === 'paused',
    describe: (editor) =>
      playModeOf(editor).play.mode === 'paused' && playModeOf(editor).rewind.store.getState().isReviewing
        ? 'Resume from This Step'
        : 'Pause',
    run: (editor) =>
      playModeOf(editor).play.send({ type: playModeOf(editor).play.mode === 'paused' ? 'resume' : 'pause' }),
  },
  {
    id: 'play.step',
    label: 'Step',
    icon: 'step-forward',
    shortcuts: ['F7'],
    worksInFields: true,
    isEnabled: isLive,
    run: (editor) => playModeOf(editor).play.send({ type: 'step' }),
  },
  {
    id: 'play.stop',
    label: 'Stop',
    icon: 'square',
    shortcuts: ['F8'],
    worksInFields: true,
    isEnabled: (editor) => playModeOf(editor).play.mode !== 'stopped',
    run: (editor) => playModeOf(editor).play.stop(),
  },
];
