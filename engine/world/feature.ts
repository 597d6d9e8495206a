import type { Json, JsonObject } from '../base/json';
import type { FeatureSchema } from '../document/model/feature-schema';
import type { Bundle } from './bundle';
import type { Game } from './game';
import type { World } from './world';

/** The paths that a hot reload has changed or added. */
export interface BundleChanges {
  previous: Bundle;
  texts: string[];
  data: string[];
  assets: string[];
}

/** A feature's behaviour. It keeps no state outside games and worlds. `catalog/feature.ts` has the order of its hooks. */
export interface Simulation {
  /** Its games can keep state where no snapshot reaches, so rewinding checks them by hash. */
  hidesState?: boolean;
  /** Whether code is suspended in the middle of a function, which no snapshot can bring back once it has gone on. */
  isMidway?(game: Game): boolean;
  /** Prepares what cannot be made at once, such as WebAssembly. Hosts await it before they make a game. */
  load?(): Promise<void>;
  installGame?(game: Game): void;
  /** Prepares what one game needs and cannot make at once. Hosts await it, through the game, before they start it. */
  prepareGame?(game: Game): Promise<void>;
  /** Takes in what earlier plays have saved, before the first scene is loaded. */
  startGame?(game: Game): void;
  /** Adds systems, observers and memories. It runs for restored worlds too, so it must change no state. */
  installWorld?(world: World): void;
  /** Runs for each new scene when its objects exist, before any of their components has started. */
  prepareScene?(world: World): void;
  /** Takes in edited files, between two steps. `game.bundle` is already the new one. */
  reload?(game: Game, changes: BundleChanges): void;
  /** Extra keys for the report of a headless run. */
  report?(game: Game): JsonObject;
  /** Answers the editor's panels about a game in play mode. Only a request with an argument may change the game. */
  requests?: { readonly [name: string]: (game: Game, argument: Json) => Json };
}

export interface RuntimeFeature {
  schema: FeatureSchema;
  simulation?: Simulation;
}

export async function loadFeatures(features: readonly RuntimeFeature[]): Promise<void> {
  await Promise.all(features.map((feature) => feature.simulation?.load?.()));
}
