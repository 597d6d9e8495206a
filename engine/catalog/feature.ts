import type { Authoring, FeatureSchema } from '../document/model/feature-schema';
import type { ScriptTypes } from '../document/model/script-types';
import type { Output } from '../player/output';
import type { Drawing } from '../render/drawing';
import type { ScriptApi } from '../scripting/api/api';
import type { TypeScriptApi } from '../scripting/typescript/api';
import type { Simulation } from '../world/feature';

/**
 * The contract of a feature: a folder of `features/`, `assets/` or `scripting/` that is listed in `catalog.ts`. Each
 * member here is exported, under its own name, by the file of that name in kebab-case: `scriptApi` by `script-api.ts`.
 * They are separate files because different programs load different ones. Only the schema is required.
 *
 * ```ts
 * // features/spinner/schema.ts
 * export const spinnerType = defineComponentType({
 *   ...{ name: 'spinner', label: 'Spinner', doc: 'Turns its object.', icon: 'rotate-cw', category: 'Logic' },
 *   fields: { speed: field.number(90, { doc: 'Degrees a second.' }) },
 * });
 * export const schema: FeatureSchema = { name: 'spinner', components: [spinnerType] };
 *
 * // features/spinner/simulation.ts
 * function turnAll({ components, transforms, state }: World): void {
 *   // The list has disabled components too, and a world keeps rotations as quaternions.
 *   for (const { entity, data, enabled } of components.all(spinnerType))
 *     if (enabled) transforms.setRotation(entity, ...quatFromRotation(data.speed * state.time));
 * }
 * export const simulation: Simulation = {
 *   installWorld: (world) => world.addSystem('update', { name: 'spinners', run: () => turnAll(world) }),
 * };
 * ```
 *
 * The hooks run in this order. Where several features have one, they take turns in the catalog's order.
 *
 * 1. **After each edit:** a file type's `analyze`; a type's `validate` and `validateLinks`; `checkScene`.
 * 2. **Building a game:** `companions` and `check` of each asset; a type's `spawns`; `assetFacts`; for `check`, `checkBuilt`.
 * 3. **Once in a page or process:** `simulation.load`.
 * 4. **For each game:** `installGame`, then `prepareGame`, then `startGame`.
 * 5. **For each world**, also one that a snapshot brings back: `installWorld`. For a new scene, `prepareScene` and its observers'
 *    `added` for every component follow, then `started` for every component, then one `view` phase.
 * 6. **Each step:** the game's `inputFilters` and its own systems; then in each world those of each of `PHASES`, with messages delivered after each.
 * 7. **Each frame:** `drawing` and `output`. They read the world and never change it. As scenes come and go, they
 *    load and release assets: `drawing.preload`, and the `assets` of an output.
 * 8. **Between steps:** `reload` after a hot reload, `requests` for the editor, and `report` at the end of a run.
 * 9. **At the end:** `dispose` of each memory.
 *
 * Other features import it only through its `api.ts`. Each script of an export has its own copy of what it imports, so
 * features share state through the world and its services, never through module variables or `instanceof`.
 */
export interface Feature {
  /** Its types, files and settings. Loaded by everything, and carried by each game that uses the feature. */
  schema: FeatureSchema;
  /** Parts of the schema that are too heavy for a game, such as parsers. Loaded by the editor and the command line. */
  authoring?: Authoring;
  /** Its behaviour. It runs in plain Node too, so it has no DOM, no clock and no three.js. */
  simulation?: Simulation;
  /** Functions and messages for both languages. Every game with scripts carries it, so it should import little. */
  scriptApi?: ScriptApi;
  /** The precise TypeScript types of that API. Loaded by the editor and the command line. */
  scriptTypes?: ScriptTypes;
  /** Exports of `diorama` that Lua has no form of. Every game with TypeScript carries it. */
  typescriptApi?: TypeScriptApi;
  /** Its look, as quads or meshes, and its bounds for picking. */
  drawing?: Drawing;
  /** A device that follows the game, such as the speakers. */
  output?: Output;
}
