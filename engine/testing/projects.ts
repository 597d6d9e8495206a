import { describeProblem } from '../base/problem';
import { buildBundle } from '../bundle/build';
import { projectInMemory } from '../catalog/memory-project';
import { importFeatures } from '../catalog/simulations';
import type { SavedData } from '../document/schema/saves';
import { loadFeatures } from '../world/feature';
import { Game } from '../world/game';

export const MAIN = '/main.scene.json';

/** By project path: text, bytes, or a value to write as JSON. */
export type Files = Record<string, unknown>;

export function bytesOf(content: unknown): Uint8Array {
  if (content instanceof Uint8Array) return content;
  return new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content));
}

/** A project in memory whose main scene has these objects. */
export function createProject(objects: unknown[], files: Files = {}) {
  const all: Files = { '/diorama.json': { format: 1, name: 'Test' }, [MAIN]: { format: 1, objects }, ...files };
  return projectInMemory(Object.fromEntries(Object.entries(all).map(([path, content]) => [path, bytesOf(content)])));
}

/** A started game of such a project. It throws if the project has errors, and collects what the game reports. */
export async function startGame(objects: unknown[], files: Files = {}, seed = 0, saved: SavedData = {}) {
  const { index, readAsset } = createProject(objects, files);
  const { bundle, problems: buildProblems } = await buildBundle(index, { readAsset });
  if (!bundle) throw new Error(buildProblems.map(describeProblem).join('\n'));
  const features = await importFeatures(bundle.features);
  await loadFeatures(features);
  const game = new Game(bundle, features, seed);
  const log: string[] = [];
  const problems: string[] = [];
  game.log.subscribe((line) => log.push(line));
  game.problems.subscribe((problem) => problems.push(describeProblem(problem)));
  await game.prepare();
  game.start(saved);
  const step = (count = 1) => {
    for (let i = 0; i < count; i++) game.step();
  };
  return { game, world: game.mainWorld, index, log, problems, step };
}
