import type { Json } from '../../base/json';
import type { LiveAddress, LiveObject } from '../../replay/live-values';

/** What play mode's own requests go under, in place of a feature's name. */
export const INSPECTOR = '@inspector';

/** Of the selected object's path: as it was played, and since the edits. */
export const PATH_COLORS = { old: '#ff8fb8', new: '#5ff0c0' };

export type { LiveAddress, LiveObject };

/** In place of a world's id, in an edit that is made before the game starts: the level, which comes after any global scenes. */
export const LEVEL_WORLD = 0;

/** `field` is a whole field, and not a path into one. */
export type LiveValue = LiveAddress & { component?: string; field: string; value: Json };
/** A value that the game was given after a step. */
export type LiveEdit = LiveValue & { frame: number };

export type LiveTree = {
  /** Changes whenever the tree does. */
  version: string;
  worlds: {
    id: number;
    path: string;
    /** Counts those that `objects` leaves out too. */
    count: number;
    /** `prefab` is the file that a spawned object is part of a copy of. */
    objects: {
      id: string;
      depth: number;
      prefab?: string;
      components: { id: string; type: string; enabled: boolean }[];
    }[];
  }[];
};

export type Profile = {
  /** Milliseconds a step, averaged since the last request. */
  systems: { name: string; milliseconds: number }[];
  /** Milliseconds of the main thread a frame. */
  drawMilliseconds: number;
  drawCalls: number;
  uploadedBytes: number;
  /** `objects`, and each component type. */
  counts: { name: string; count: number }[];
};

/** A game can forge any answer, so the editor checks each. */
export interface InspectorRequests {
  /** Null while `version` is still current. */
  tree(argument: { version: string }): LiveTree | null;
  /** Null once it is gone. */
  object(argument: LiveAddress): LiveObject | null;
  /** Answers with the step that the game is at. */
  set(argument: LiveValue): number;
  /** What is drawn under a point, given from 0 to 1 across and down the game, front to back. */
  pick(argument: { x: number; y: number }): LiveAddress[];
  configure(argument: { speed: number; showsPhysics: boolean; selected: LiveAddress | null }): null;
  profile(argument: null): Profile;
}
