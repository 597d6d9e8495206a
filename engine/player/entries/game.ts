// The core of an export. The features' scripts and the game's data come before it.

import { describeProblem, messageOf } from '../../base/problem';
import { PackReader } from '../../bundle/pack-reader';
import { GAME_DATA_GLOBAL } from '../../bundle/packs';
import { type RunReport, runBundle } from '../../world/run';
import { recordForReports } from '../bug-report';
import { shared } from '../export-files';
import { offerFullScreen } from '../full-screen';
import { showLoading, showNotice } from '../notice';
import { packSourceOf } from '../pack-source';
import { Player } from '../player';
import { registeredFeatures } from '../registration';
import { readRunOptions } from '../run-options';
import { readSavedData, writeSavedData } from '../saved-data';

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
  offerFullScreen(played.settings.fullScreenButton);
  const player = new Player(played, packs.read);
  if (registeredFeatures(played.features).some(({ schema }) => schema.readsLanguages))
    player.languages = [...navigator.languages];
  player.saves.subscribe((saved) => writeSavedData(played.settings.name, saved));
  player.log.subscribe((line) => console.log(line));
  player.problems.subscribe((problem) => console.error(describeProblem(problem)));
  const saved = readSavedData(played.settings.name);
  Object.assign(api, recordForReports(player, played.settings.name, 0, saved));
  void player.start(0, saved);
}

startExport().catch((error) =>
  showNotice(`The game's files are damaged. Download or export it again.\n\n${messageOf(error)}`),
);
