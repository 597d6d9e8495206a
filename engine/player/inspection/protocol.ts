import type { Json, JsonObject } from '../../document/json';

/** What play mode's own requests go under, in place of a feature's name. */
export const INSPECTOR = '@inspector';

/** An object of a running game: its world's id, and its flat id there. */
export type LiveAddress = { world: number; id: string };

export type LiveTree = {
  /** The same for as long as the tree is. */
  version: string;
  worlds: {
    id: number;
    path: string;
    /** Counts those that `objects` leaves out too. */
    count: number;
    objects: { id: string; depth: number; components: { id: string; type: string; enabled: boolean }[] }[];
  }[];
};

/** Values are in the form that a file stores, with every default filled in. */
export type LiveObject = { values: JsonObject; components: { id: string; type: string; values: JsonObject }[] };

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
  /** `field` is a whole field, and not a path into one. */
  set(argument: LiveAddress & { component?: string; field: string; value: Json }): null;
  /** What is drawn under a point, given from 0 to 1 across and down the game, front to back. */
  pick(argument: { x: number; y: number }): LiveAddress[];
  configure(argument: { speed: number; showsPhysics: boolean; selected: LiveAddress | null }): null;
  profile(argument: null): Profile;
}
