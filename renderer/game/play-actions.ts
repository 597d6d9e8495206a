import { hasSuffix, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import type { Action } from '../core/action';
import { buildGame } from '../core/build-game';
import type { Editor } from '../core/editor';
import { askForText } from '../ui/dialog';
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

/** It offers the seed of the last play, so that what has just happened can happen again. */
async function togglePinnedSeed(editor: Editor): Promise<void> {
  const { store } = playModeOf(editor).play;
  const { seed = 0, pinnedSeed } = store.getState();
  if (pinnedSeed !== undefined) return store.setState({ pinnedSeed: undefined });
  await askForText('Pin the seed', {
    label: 'Every play gets these random numbers, and the fixed date of a test',
    initial: String(seed),
    confirm: 'Pin',
    submit(text) {
      if (!/^\d{1,15}$/.test(text)) return 'The seed must be a whole number, such as 0.';
      store.setState({ pinnedSeed: Number(text) });
      return undefined;
    },
  });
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
    id: 'play.pinSeed',
    label: 'Pin the Seed…',
    icon: 'dices',
    isChecked: (editor) => playModeOf(editor).play.store.getState().pinnedSeed !== undefined,
    describe(editor) {
      const { pinnedSeed } = playModeOf(editor).play.store.getState();
      return pinnedSeed === undefined ? 'Pin the Seed…' : `Unpin the Seed ${pinnedSeed}`;
    },
    run: togglePinnedSeed,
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
