import type { Game } from '../../world/game';
import type { ServiceKey } from '../../world/services';
import type { ScriptRuntime } from './runtime';

export const SCRIPT_RUNTIME: ServiceKey<ScriptRuntime> = { name: 'script runtime' };

/** Undefined in a game with no scripts. It is apart from the runtime, so that a feature can ask without carrying that. */
export const scriptsOf = ({ game }: { game: Game }): ScriptRuntime | undefined => game.services.find(SCRIPT_RUNTIME);
