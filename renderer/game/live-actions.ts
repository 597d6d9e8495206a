import type { Action } from '../core/action';
import type { Editor } from '../core/editor';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];

const isPlaying = ({ play }: Editor): boolean => play.mode !== 'stopped';

const toggle = (id: string, name: 'isPicking' | 'showsPhysics', label: string, icon: string, key: string): Action => ({
  id,
  label,
  icon,
  shortcuts: [key],
  worksInFields: true,
  isEnabled: isPlaying,
  isChecked: ({ live }) => live.store.getState()[name],
  run: ({ live }) => live.store.setState((state) => ({ [name]: !state[name] })),
});

export const LIVE_ACTIONS: Action[] = [
  toggle('live.pick', 'isPicking', 'Pick in the Game', 'mouse-pointer-click', 'F9'),
  toggle('live.physics', 'showsPhysics', 'Physics Overlay', 'shapes', 'F10'),
  ...SPEEDS.map(
    (speed): Action => ({
      id: `speed.${speed}x`,
      label: speed === 1 ? 'Normal Speed' : `${speed}× Speed`,
      isChecked: ({ live }) => live.store.getState().speed === speed,
      run: ({ live }) => live.store.setState({ speed }),
    }),
  ),
];
