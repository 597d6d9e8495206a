import type { Action } from '../core/action';
import { startPlay } from '../core/build-game';
import type { Editor } from '../core/editor';

const isLive = ({ play }: Editor): boolean => play.mode === 'running' || play.mode === 'paused';

export const PLAY_ACTIONS: Action[] = [
  {
    id: 'play.start',
    label: 'Play',
    icon: 'play',
    shortcuts: ['F5', 'Mod+B'],
    worksInFields: true,
    describe: ({ play }) => (play.mode === 'stopped' ? 'Play' : 'Restart'),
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
    isChecked: ({ play }) => play.mode === 'paused',
    describe: ({ play, rewind }) =>
      play.mode === 'paused' && rewind.store.getState().isReviewing ? 'Resume from This Step' : 'Pause',
    run: ({ play }) => play.send({ type: play.mode === 'paused' ? 'resume' : 'pause' }),
  },
  {
    id: 'play.step',
    label: 'Step',
    icon: 'step-forward',
    shortcuts: ['F7'],
    worksInFields: true,
    isEnabled: isLive,
    run: ({ play }) => play.send({ type: 'step' }),
  },
  {
    id: 'play.stop',
    label: 'Stop',
    icon: 'square',
    shortcuts: ['F8'],
    worksInFields: true,
    isEnabled: ({ play }) => play.mode !== 'stopped',
    run: ({ play }) => play.stop(),
  },
];
