import { describeProblem } from '../base/problem';
import { buildBundle } from '../bundle/build';
import { importFeatures } from '../catalog/simulations';
import { Recording } from '../replay/recording';
import { Timeline } from '../replay/timeline';
import { loadFeatures } from '../world/feature';
import { Game } from '../world/game';
import type { InputEvent } from '../world/input';
import { createProject, type Files } from './projects';

export async function bundleOf(objects: unknown[], files: Files) {
  const { index, readAsset } = createProject(objects, files);
  const { bundle, problems } = await buildBundle(index, { readAsset });
  if (!bundle) throw new Error(problems.map(describeProblem).join('\n'));
  return bundle;
}

/** A timeline that has recorded some steps. Set `bundle` to edit the game. */
export async function recordedGame(
  objects: unknown[],
  files: Files,
  steps = 0,
  events = new Map<number, InputEvent[]>(),
) {
  const play = { bundle: await bundleOf(objects, files), log: [] as string[] };
  const features = await importFeatures(play.bundle.features);
  await loadFeatures(features);
  const launch = async () => {
    timeline.game?.dispose();
    const game = new Game(play.bundle, features, 1);
    timeline.listenTo(game);
    // No player is here to report on a scene's assets.
    game.reportsLoad = () => false;
    game.log.subscribe((line) => timeline.isRepeating || play.log.push(line));
    await game.prepare();
    game.start();
    return game;
  };
  const timeline: Timeline = new Timeline({ launch }, new Recording({ seed: 1 }));
  const record = (count: number) => {
    for (let i = 0; i < count; i++) timeline.record(events.get(timeline.frame + 1) ?? []);
  };
  await timeline.work();
  record(steps);
  return Object.assign(play, { timeline, features, record });
}
