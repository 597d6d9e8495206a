import type { Problem } from '../base/problem';
import { didYouMean } from '../base/suggest';
import type { Change, Subject } from '../player/inspection/debug-protocol';
import { fieldsOf } from '../replay/live-values';
import { Recording } from '../replay/recording';
import type { Bundle } from '../world/bundle';
import { NO_ENTITY } from '../world/entity';
import { loadFeatures, type RuntimeFeature } from '../world/feature';
import type { RunOptions } from '../world/run';
import { changeListener, type FoundChange } from './changes';
import { readSubject } from './subject';
import { TracedGame } from './traced-game';
import { Instrumenter } from './typescript/instrument';

const MAX_PROBLEMS = 1000;

export interface WhyOptions extends RunOptions {
  subject: Subject;
  /** The first step to list the changes of. Those before it are played at full speed. */
  from?: number;
}

export interface WhyReport {
  /** Oldest first. */
  changes: Change[];
  problems: Problem[];
}

/** Why a subject cannot be read in this step, going by what it is nearest to. */
function missingPartOf({ game, languages }: TracedGame, { id, component, path }: Subject): string | undefined {
  if (id === '') return `The store never has a value "${path[0]}" in these steps.`;
  const world = game.worlds.find((each) => each.find(id) !== NO_ENTITY);
  if (!world) return undefined;
  const all = world.components.of(world.find(id));
  const meant = all.filter((each) => (component ?? each.id) === each.id);
  if (component !== undefined && meant.length === 0)
    return `${id} has no component "${component}". It has ${all.map((each) => each.id).join(', ') || 'none'}.`;
  const names = new Set(component === undefined ? ['position', 'rotation', 'euler', 'scale'] : []);
  for (const each of meant) {
    for (const name of Object.keys(fieldsOf(world, each))) names.add(name);
    for (const language of languages) language.withSelf(each, (self) => self.eachChild((name) => void names.add(name)));
  }
  const advice = didYouMean(path[0], names) || ` It has ${[...names].join(', ')}.`;
  return `${id}${component === undefined ? '' : `#${component}`} never has a field "${path.join('.')}".${advice}`;
}

/** Plays a game with no window, and lists each change of one value with the line or system that made it. */
export async function listChanges(
  bundle: Bundle,
  features: readonly RuntimeFeature[],
  { frames, seed, replay, subject, from = 0 }: WhyOptions,
): Promise<WhyReport> {
  await loadFeatures(features);
  const recording = new Recording({ ...replay, seed: seed ?? replay?.seed });
  const traced = new TracedGame(bundle, features, recording, new Instrumenter());
  const { game } = traced;
  const found: FoundChange[] = [];
  const problems: Problem[] = [];
  game.problems.subscribe((problem) => problems.length < MAX_PROBLEMS && problems.push(problem));
  let [hasExisted, fault] = [false, undefined as string | undefined];
  try {
    await game.prepare();
    for (let frame = 0; frame <= frames && !game.state.halted; frame++) {
      traced.take(frame, frame < from ? undefined : changeListener(traced, subject, frame, found));
      hasExisted ||= found.length > 0 || readSubject(traced, subject) !== undefined;
      if (!hasExisted) fault ??= missingPartOf(traced, subject);
    }
    if (!hasExisted) {
      const ids = game.worlds.flatMap((world) => world.descendantsOf().map((entity) => world.idOf(entity)));
      const message = fault ?? `There is no object ${subject.id} in these steps.${didYouMean(subject.id, ids)}`;
      problems.push({ severity: 'error', file: bundle.scene, message });
    }
    return { changes: found.map(({ change }) => change), problems };
  } finally {
    game.dispose();
  }
}
