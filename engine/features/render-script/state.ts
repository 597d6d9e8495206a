import type { Vec2, Vec3 } from '../../base/math/quaternion';
import type { Color } from '../../document/schema/fields';
import type { ScriptValue } from '../../scripting/api/values';
import { defaultStates, type GpuStates, type TargetSpec } from '../../world/gpu-states';
import type { Address } from '../../world/messages';
import type { ResourceType } from '../../world/systems';
import { FULL_SCREEN, type ScreenRect } from '../../world/view';

export const IDENTITY: readonly number[] = Object.freeze([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);

/** What the render script has set so far. It lasts from one step to the next. */
export interface Pen {
  /** A render target's id; absent for the screen. */
  target?: number;
  /** Fractions of the target, so that the display's pixel density changes nothing in the simulation. */
  viewport: ScreenRect;
  /** Under Defold's rules, the viewport keeps these pixels when the target changes. */
  pixels?: ScreenRect;
  /** While it is set it takes the place of the matrices. It is looked up when drawing, so that it moves smoothly. */
  camera?: 'main' | Address;
  view: readonly number[];
  projection: readonly number[];
  states: GpuStates;
  material?: string;
  /** By a sampler's name or index, the id of a render target. */
  textures: Record<string, number>;
}

export type Constants = Record<string, number | number[]>;

export type Action =
  | { op: 'clear'; color?: Color; depth: boolean; stencil?: number }
  | { op: 'draw'; tags: string[]; constants?: Constants }
  | { op: 'screen'; material?: string; constants?: Constants }
  | { op: 'scene' };

/** How a game with no render script has asked to be seen, in place of its cameras. */
export type Projection =
  | { mode: 'stretch' | 'fit' | 'fixed'; near: number; far: number; zoom: number }
  | { mode: 'matrices'; view: number[]; projection: number[] };

/** The script runs in the step and records this. Drawing only replays it, so a run with no window has the same state. */
export interface RenderState {
  /** The number by which Lua knows the script, once it has started. */
  instance?: number;
  /** The id of the world that it runs in. */
  world?: number;
  isRecording: boolean;
  pen: Pen;
  /** What the last step recorded. */
  recorded: (Action & { pen: Pen })[];
  targets: Map<number, TargetSpec>;
  lastTargetId: number;
  /** For the script's `on_message`. */
  inbox: { name: string; data: ScriptValue; sender?: Address }[];
  /** The size of the window when the script last ran. */
  screen?: number[];
  clearColor?: Color;
  /** Collision shapes are drawn over the game. */
  showsOutlines?: boolean;
  projection?: Projection;
  /** Those posted during the step numbered `frame`. They are seen through `pen`, or else through the main view. */
  lines: { frame: number; pen?: Pen; items: { from: Vec3; to: Vec3; color: Color }[] };
  /** Those posted during the step numbered `frame`. `at` is the top left, in the window's pixels from its bottom left. */
  texts?: { frame: number; items: { at: Vec2; text: string; color: Color }[] };
  /** The ids of the render targets that the project settings name. */
  namedTargets?: Record<string, number>;
}

export const RENDER_STATE: ResourceType<RenderState> = {
  name: 'rendering',
  create: () => ({
    isRecording: false,
    pen: {
      viewport: FULL_SCREEN,
      camera: 'main',
      view: IDENTITY,
      projection: IDENTITY,
      states: defaultStates(),
      textures: {},
    },
    recorded: [],
    targets: new Map(),
    lastTargetId: 0,
    inbox: [],
    lines: { frame: 0, items: [] },
  }),
};
