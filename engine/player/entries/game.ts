// The core of an export. The features' scripts and the game's data come before it.

import { fromBase64 } from '../../base/base64';
import { describeProblem, messageOf } from '../../base/problem';
import { decodeBundle, GAME_DATA_GLOBAL } from '../../bundle/encoding';
import { type RunReport, runBundle } from '../../world/run';
import { recordForReports } from '../bug-report';
import { offerFullScreen } from '../full-screen';
import { showNotice } from '../notice';
import { Player } from '../player';
import { registeredFeatures } from '../registration';
import { readRunOptions } from '../run-options';
import { readSavedData, writeSavedData } from '../saved-data';

function startExport(encoded: Uint8Array): void {
  /** Plays a game of its own with no drawing, and reports as `diorama run --json` does. */
  const run = async (options: unknown): Promise<RunReport> => {
    const bundle = decodeBundle(encoded);
    return runBundle(bundle, registeredFeatures(bundle.features), readRunOptions(options));
  };

  const played = decodeBundle(encoded);
  offerFullScreen(played.settings.fullScreenButton);
  const player = new Player(played);
  player.saves.subscribe((saved) => writeSavedData(played.settings.name, saved));
  player.log.subscribe((line) => console.log(line));
  player.problems.subscribe((problem) => console.error(describeProblem(problem)));
  const saved = readSavedData(played.settings.name);
  Object.assign(window, { diorama: { run, ...recordForReports(player, played.settings.name, 0, saved) } });
  void player.start(0, saved);
}

try {
  startExport(fromBase64(Reflect.get(window, GAME_DATA_GLOBAL)));
} catch (error) {
  showNotice(`The game's files are damaged. Download or export it again.\n\n${messageOf(error)}`);
}
