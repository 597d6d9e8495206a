import type { Action } from '../core/action';
import type { Editor } from '../core/editor';
import { playModeOf } from './play-mode';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];

const isPlaying = (editor: Editor): boolean => playModeOf(editor).play.mode !== 'stopped';

const toggle = (id: string, name: 'isPicking' | 'showsPhysics', label: string, icon: string, key: string): Action => ({
  id,
  label,
  icon,
  shortcuts: [key],
  worksInFields: true,
  isEnabled: isPlaying,
  isChecked: (editor) => playModeOf(editor).inspector.store.getState()[name],
  run: (editor) => playModeOf(editor).inspector.store.setState((state) => ({ [name]: !state[name] })),
});

export const LIVE_ACTIONS: Action[] = [
  toggle('live.pick', 'isPicking', 'Pick in the Game', 'mouse-pointer-click', 'F9'),
  toggle('live.physics', 'showsPhysics', 'Physics Overlay', 'shapes', 'F10'),
  ...SPEEDS.map(
    (speed): Action => ({
      id: `speed.${speed}x`,
      label: speed === 1 ? 'Normal Speed' : `${speed}× Speed`,
      isChecked: (editor) => playModeOf(editor).inspector.store.getState().speed === speed,
      run: (editor) => playModeOf(editor).inspector.store.setState({ speed }),
    }),
  ),
];
