import type { Recording } from '../replay/recording';
import { LUA_MACHINE } from '../scripting/lua/service';
import { TYPESCRIPT_HOST } from '../scripting/typescript/service';
import type { Bundle } from '../world/bundle';
import type { RuntimeFeature } from '../world/feature';
import { Game } from '../world/game';
import { isLoadRecorded } from '../world/loads';
import { recordedPlatform } from '../world/platform';
import { TracedLua } from './lua/traced-lua';
import type { TracedLanguage } from './script-access';
import { type TraceListener, Tracer } from './tracer';
import type { Instrumenter } from './typescript/instrument';
import { TracedTypeScript } from './typescript/traced-typescript';

/** What is running in a step when no system is. */
const OUTSIDE_SYSTEMS = { start: 'scene', step: 'input' };

/** A game of the debugger's own, which plays a recording with no picture or sound, and can report its lines. */
export class TracedGame {
  readonly game: Game;
  readonly tracer = new Tracer();
  readonly languages: TracedLanguage[] = [];
  readonly typescript: TracedTypeScript | undefined;
  private readonly recording: Recording;

  /** Await `game.prepare()` next. */
  constructor(bundle: Bundle, features: readonly RuntimeFeature[], recording: Recording, instrumenter: Instrumenter) {
    const game = new Game(instrumenter.instrument(bundle), features, recording.launch.seed);
    const [machine, host] = [game.services.find(LUA_MACHINE), game.services.find(TYPESCRIPT_HOST)];
    this.game = game;
    this.recording = recording;
    this.typescript = host && new TracedTypeScript(host, instrumenter, this.tracer);
    if (machine) this.languages.push(new TracedLua(game, machine, this.tracer));
    if (this.typescript) this.languages.push(this.typescript);
    game.platform = recordedPlatform(recording.launch);
    game.reportsLoad = (id): boolean => isLoadRecorded(recording.events, game, id);
  }

  /** Step 0 starts the game. `after` makes changes that count as part of the step, but are no line of it. */
  take(frame: number, listener?: TraceListener, after?: () => void): void {
    const { game, tracer, recording } = this;
    const step = (): void =>
      frame === 0 ? game.start({ ...recording.launch.saved }) : game.step(recording.events.get(frame));
    if (!listener) {
      step();
      after?.();
      return;
    }
    tracer.begin(listener, frame === 0 ? OUTSIDE_SYSTEMS.start : OUTSIDE_SYSTEMS.step);
    game.measure = this.followSystem;
    for (const language of this.languages) language.setTracing?.(true);
    step();
    for (const language of this.languages) language.setTracing?.(false);
    tracer.popTo(0);
    after?.();
    game.measure = undefined;
    tracer.end();
  }

  private readonly followSystem = (name: string, work: () => void): void => {
    const outer = this.tracer.system;
    this.tracer.enterSystem(name);
    work();
    this.tracer.enterSystem(outer);
  };
}
