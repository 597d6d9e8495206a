import { CURRENT_FORMAT } from '../document/io/migration';
import type { Launch } from '../document/schema/launch';
import { REPLAY_SUFFIX } from '../document/schema/replay';
import { Recording } from '../replay/recording';
import type { Replay } from '../world/run';
import type { Player } from './player';

/** An hour of a pointer that never rests. The recording then ends, so that a long session does not grow without end. */
const MAX_STEPS_WITH_INPUT = 216_000;

export interface ReplaySaver {
  /** The play so far, as a replay file holds it. */
  replay(): Replay & { format: number };
  /** Downloads that file. */
  saveReplay(): void;
}

/** Records an exported game's input, so that a player can send in exactly what happened. Shift+F8 saves it. */
export function recordForReports(player: Player, name: string, launch: Launch): ReplaySaver {
  const recording = new Recording(launch);
  // Its refused saves are added as they happen.
  recording.launch = launch;
  player.takeStep = (game, events): void => {
    if (!game.state.halted && recording.events.size < MAX_STEPS_WITH_INPUT) recording.add(events);
    game.step(events);
  };
  player.haltAdvice = 'Shift+F8 saves a replay of this play, to send to its makers.';
  const replay: ReplaySaver['replay'] = () => ({ format: CURRENT_FORMAT, ...recording.toReplay() });
  const saveReplay = (): void => {
    const href = URL.createObjectURL(new Blob([JSON.stringify(replay())], { type: 'application/json' }));
    Object.assign(document.createElement('a'), { href, download: name + REPLAY_SUFFIX }).click();
    URL.revokeObjectURL(href);
  };
  addEventListener('keydown', ({ code, shiftKey, repeat }) => code === 'F8' && shiftKey && !repeat && saveReplay());
  return { replay, saveReplay };
}
