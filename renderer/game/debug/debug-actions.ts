import type { Move } from '@diorama/engine/player/inspection/debug-protocol';
import type { Action } from '../../core/action';
import type { Editor } from '../../core/editor';
import { perEditor } from '../../core/per-editor';
import { playModeOf } from '../play-mode';
import { breakpointsOf } from './breakpoint-list';
import { debuggerOf, type Place } from './debug-controller';

/** Where the cursor is in the code editor that had the focus last, while that is open. */
export const cursorOf = perEditor((): { read?: () => Place } => ({}));

const hasRecording = (editor: Editor): boolean => !['stopped', 'starting'].includes(playModeOf(editor).play.mode);

type Look = [label: string, icon: string];

/** For each kind of move, its key and how it looks going forward and backward. Shift makes it go backward. */
const MOVES: [Move['kind'], key: string, forward: Look, backward: Look][] = [
  ['hit', 'F6', ['Continue', 'fast-forward'], ['Continue Backward', 'rewind']],
  ['over', 'F10', ['Step Over', 'redo-dot'], ['Step Back Over', 'undo-dot']],
  ['into', 'F11', ['Step Into', 'corner-right-down'], ['Step Back Into', 'corner-left-down']],
  ['out', 'F12', ['Step Out', 'corner-up-right'], ['Step Back Out', 'corner-up-left']],
];

const moveActions = (isBackward: boolean): Action[] =>
  MOVES.map(([kind, key, ...looks]) => ({
    id: `debug.${isBackward ? 'backward' : 'forward'}.${kind}`,
    label: looks[Number(isBackward)][0],
    icon: looks[Number(isBackward)][1],
    shortcuts: [`Mod+${isBackward ? 'Shift+' : ''}${key}`],
    worksInFields: true,
    isEnabled: hasRecording,
    run: (editor) => debuggerOf(editor).move({ kind, isBackward }),
  }));

export const DEBUG_ACTIONS: Action[] = [
  ...moveActions(false),
  ...moveActions(true),
  {
    id: 'debug.breakpoint.toggle',
    label: 'Toggle Breakpoint',
    icon: 'circle-dot',
    shortcuts: ['Mod+F9'],
    worksInFields: true,
    isEnabled: (editor) => cursorOf(editor).read !== undefined,
    run(editor) {
      const place = cursorOf(editor).read?.();
      if (place) breakpointsOf(editor).toggle(place.file, place.line);
    },
  },
  {
    id: 'debug.breakpoint.removeAll',
    label: 'Remove All Breakpoints',
    icon: 'circle-off',
    isEnabled: (editor) => breakpointsOf(editor).shown.length > 0,
    run: (editor) => breakpointsOf(editor).replace([]),
  },
];
