// The core of an export. The features' scripts and the game's data come before it.
import { decodeBundle, GAME_DATA_GLOBAL } from '../../bundle/encoding';
import { fromBase64 } from '../../document/base64';
import { describeProblem, messageOf } from '../../document/problem';
import { type RunReport, runBundle } from '../../world/run';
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
  Object.assign(window, { diorama: { run } });

  const played = decodeBundle(encoded);
  const player = new Player(played);
  player.saves.subscribe((saved) => writeSavedData(played.settings.name, saved));
  player.log.subscribe((line) => console.log(line));
  player.problems.subscribe((problem) => console.error(describeProblem(problem)));
  void player.start(0, readSavedData(played.settings.name));
}

try {
  startExport(fromBase64(Reflect.get(window, GAME_DATA_GLOBAL)));
} catch (error) {
  showNotice(`The game's files are damaged. Download or export it again.\n\n${messageOf(error)}`);
}
