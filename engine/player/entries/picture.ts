// Plays a game for some steps in a browser with no window, and posts a picture of it. `diorama mcp` serves this.

import { type Problem, toProblem } from '../../base/problem';
import { decodeBundle } from '../../bundle/encoding';
import type { PictureJob, PictureResult } from '../../host/picture';
import { isLoadRecorded } from '../../world/loads';
import { recordedPlatform } from '../../world/platform';
import { eventsByFrame } from '../../world/run';
import { loadFeatureScripts } from '../feature-scripts';
import { Player } from '../player';

const USUAL_WIDTH = 960;
const MAX_PROBLEMS = 100;

const fetchBytes = async (url: string): Promise<Uint8Array> => new Uint8Array(await (await fetch(url)).arrayBuffer());

async function draw(problems: Problem[]): Promise<Omit<PictureResult, 'problems'>> {
  const { frames, seed, replay, width }: PictureJob = await (await fetch('job')).json();
  const bundle = decodeBundle(await fetchBytes('bundle'));
  await loadFeatureScripts(bundle.features);
  const player = new Player(bundle, ({ hash }, start, end) =>
    fetchBytes(`content?hash=${hash}&start=${start}&end=${end}`),
  );
  const events = eventsByFrame(replay);
  player.problems.subscribe((problem) => problems.length < MAX_PROBLEMS && problems.push(problem));
  player.games.subscribe((game) => {
    game.reportsLoad = (id): boolean => isLoadRecorded(events, game, id);
  });
  player.platform = recordedPlatform(replay);
  player.setPaused(true);
  await player.start(seed ?? replay?.seed ?? 0, replay?.saved);
  const { game, renderer } = player;
  const canvas = document.querySelector('canvas');
  if (!game || !renderer || !canvas) return { frame: 0 };
  while (game.state.frame < frames && !game.state.halted) game.step(events.get(game.state.frame + 1));

  const { pixelArt, designSize } = bundle.settings;
  const [across, down] = game.state.input.screen;
  const wide = width ?? (pixelArt ? designSize[0] * Math.max(1, Math.floor(USUAL_WIDTH / designSize[0])) : USUAL_WIDTH);
  Object.assign(canvas.style, { width: `${wide}px`, height: `${Math.round((wide * down) / across)}px` });
  // The player draws once the scene's assets are there, and a canvas can be read only in the task that drew it.
  const drawn = renderer.stats.frames;
  const url = await new Promise<string>((resolve) => {
    player.updates.subscribe(() => renderer.stats.frames > drawn && resolve(canvas.toDataURL()));
    player.requestFrame();
  });
  return { png: url.slice(url.indexOf(',') + 1), frame: game.state.frame };
}

const problems: Problem[] = [];
void draw(problems)
  .catch((error) => ({ frame: 0, problems: [...problems, toProblem(error, '/diorama.json')] }))
  .then((result) => fetch('result', { method: 'POST', body: JSON.stringify({ problems, ...result }) }));
