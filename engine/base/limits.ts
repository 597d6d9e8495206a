/** Past one of these a file is refused, so that bad input costs little time and memory. */
export const LIMITS = {
  /** Bytes in one scene, data or script file. */
  textFileBytes: 256 * 1024 * 1024,
  /** Brackets within brackets in a JSON file. */
  jsonDepth: 64,
  /** Objects in one world, prefab contents included. An entity's index has 20 bits. */
  objects: 1_000_000,
  /** Prefabs within prefabs. */
  prefabDepth: 32,
  /** Steps in a replay or a run: over half a year at 60 a second. */
  steps: 1_000_000_000,
  /** Pixels along one side of a picture. */
  pictureSide: 8192,
  /** Bytes of scenes, scripts and assets, up to which an export has them inside `game.js`. */
  smallGameBytes: 8_000_000,
  /** The same for an export as one HTML file, which a browser has to read whole and keep in memory. */
  singlePageBytes: 300_000_000,
} as const;
