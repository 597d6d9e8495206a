// The core of an export. The features' scripts and the game's data come before it.

import { describeProblem, messageOf } from '../../base/problem';
import { PackReader } from '../../bundle/pack-reader';
import { GAME_DATA_GLOBAL } from '../../bundle/packs';
import type { Launch } from '../../document/schema/launch';
import { type GameHost, HOST_GLOBAL } from '../../host/game-host';
import type { Bundle } from '../../world/bundle';
import { type RunReport, runBundle } from '../../world/run';
import { recordForReports } from '../bug-report';
import { shared } from '../export-files';
import { showLoading, showNotice } from '../notice';
import { packSourceOf } from '../pack-source';
import { connectPlatform } from '../platform/live-platform';
import { Player } from '../player';
import { registeredFeatures } from '../registration';
import { readRunOptions } from '../run-options';

/** A game that started without its saves would write new ones over them, so it does not start. */
async function connectHost(player: Player, bundle: Bundle): Promise<Launch | undefined> {
  try {
    const host: GameHost | undefined = await Reflect.get(window, HOST_GLOBAL);
    return await connectPlatform(player, bundle, host ?? {});
  } catch (error) {
    player.halt(error);
    return undefined;
  }
}

async function startExport(): Promise<void> {
  const data = shared[GAME_DATA_GLOBAL];
  const opening = PackReader.open(data.index, packSourceOf(data));
  /** Plays a game of its own with no drawing, and reports as `diorama run --json` does. */
  const run = async (options: unknown): Promise<RunReport> => {
    const bundle = await (await opening).bundle();
    return runBundle(bundle, registeredFeatures(bundle.features), readRunOptions(options));
  };
  const api = { run };
  Object.assign(window, { diorama: api });

  const packs = await opening;
  const played = await packs.bundle(showLoading);
  const { name, splash, splashSeconds } = played.settings;
  const player = new Player(played, packs.read);
  player.log.subscribe((line) => console.log(line));
  player.problems.subscribe((problem) => console.error(describeProblem(problem)));
  const launch = await connectHost(player, played);
  if (!launch) return;
  Object.assign(api, recordForReports(player, name, launch));
  // The splash has been on the screen since the page began to load.
  const wait = splash ? splashSeconds * 1000 - performance.now() : 0;
  void player.start(
    launch.seed ?? 0,
    launch.saved,
    wait > 0 ? new Promise((done) => setTimeout(done, wait)) : undefined,
  );
}

startExport().catch((error) =>
  showNotice(`The game's files are damaged. Download or export it again.\n\n${messageOf(error)}`),
);
