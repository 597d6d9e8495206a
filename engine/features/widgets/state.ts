import type { Vec2 } from '../../base/math/quaternion';
import type { Game } from '../../world/game';
import type { ResourceType } from '../../world/systems';

export type Direction = 'up' | 'down' | 'left' | 'right';

/** A mouse button or a finger that went down on a widget. Points are on the screen, from its bottom left. */
export interface Press {
  /** A finger's id. Absent for the mouse. */
  finger?: number;
  node: number;
  from: Vec2;
  last: Vec2;
  /** `content` and `bar` drag a scroll view, which is then the `node`. With `nothing`, it is a click so far. */
  drags: 'nothing' | 'widget' | 'popup' | 'popupRows' | 'content' | 'bar';
  /** How far the content has gone in this step, in the scroll view's space. */
  travel?: Vec2;
  /** In the same units a second. */
  speed?: Vec2;
}

/** A finger, or the mouse, that holds an on-screen stick or button. Points are on the screen, from its bottom left. */
export interface Hold extends Pick<Press, 'finger' | 'node' | 'from' | 'last'> {
  /** It came down in this step, so it counts for one step even if it has already been lifted. */
  isNew?: boolean;
  isLifted?: boolean;
}

/** The caret of the text field that has the focus. Places count characters as a reader does. */
export interface Caret {
  at: number;
  /** The other end of the selection. */
  anchor: number;
  /** What an input method offers, which is shown at the caret and is not yet in the value. */
  composing: string;
  /** How far the text is moved to the left to keep the caret in view. */
  shift: number;
  /** The step at which it last moved. It blinks from then. */
  since: number;
}

/** The open list of a drop-down, or the keys that a gamepad types with. Cells count from 0. */
export interface Popup {
  node: number;
  highlighted: number;
  /** The first row in view. */
  firstRow: number;
  isShifted?: boolean;
}

/** What the player is doing with the widgets of a whole game. Nodes are given by their handles. */
export interface Interaction {
  focus?: number;
  /** The pointer gave a text field the focus when nothing had it, so that nothing has it afterwards. */
  isBorrowed?: boolean;
  /** The parents of the focus, nearest first, for finding it a place when its node goes. */
  around: number[];
  /** Those that had the focus before a panel or a menu took it, latest last. */
  history: number[];
  /** A page has been turned, and the focus is to follow once the rows there have been made. */
  isFocusLeftBehind?: boolean;
  /** A script has given the focus to this before it could take it. It has until the next step. */
  wanted?: number;
  /** A panel that opened has put the focus on its first widget. Up to this step, it moves to any that appears before that. */
  provisionalUntil?: number;
  hover?: number;
  pointer?: Vec2;
  press?: Press;
  holds?: Hold[];
  /** The player last used a touch screen, or has one and has used nothing else. */
  usesTouch?: boolean;
  /** Set for the rest of a step in which a finger has come down. The mouse button that it also presses shares its fate. */
  isTouchUsed?: boolean;
  /** The key or button that holds the focused widget down. */
  confirming?: string;
  /** The keys and gamepad inputs that are down. */
  held: Set<string>;
  repeat?: { input: string; seconds: number };
  caret?: Caret;
  popup?: Popup;
  /** The panels, and the widgets that ask for the focus, as they were last seen. */
  shown: number[];
  /** Scroll views that still move after a flick, in their own units a second. */
  gliding: Map<number, Vec2>;
  /** Stands for what the last step showed, so that GUIs are drawn again only when that changes. */
  look?: string;
}

export const INTERACTION: ResourceType<Interaction> = {
  name: 'widgets',
  create: () => ({ around: [], history: [], held: new Set(), shown: [], gliding: new Map() }),
};

/** For drawing and devices, which must not create it. */
export const interactionIn = ({ state }: Game): Interaction | undefined =>
  state.resources.get(INTERACTION.name) as Interaction | undefined;
