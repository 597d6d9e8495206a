import type { Game } from '../../world/game';
import type { ScriptRuntime } from './runtime';

export const RUNTIME_SERVICE = 'scripting';

/** Undefined in a game with no scripts. It is apart from the runtime, so that a feature can ask without carrying that. */
export const scriptsOf = ({ game }: { game: Game }): ScriptRuntime | undefined =>
  game.services.get(RUNTIME_SERVICE) as ScriptRuntime | undefined;
