import { MAX_STACK_FRAMES } from '../base/problem';
import type { DebuggerRequests, Inspection, Stop, Subject, Variable } from '../player/inspection/debug-protocol';
import type { Timeline } from '../replay/timeline';
import { NO_ENTITY } from '../world/entity';
import { Breakpoints } from './breakpoints';
import { findLastChange } from './changes';
import { HitSearch } from './hit-search';
import type { Pace } from './pace';
import { Shadow } from './shadow';
import { Stepper } from './stepper';
import { readSubject } from './subject';
import type { TracedGame } from './traced-game';
import type { Activation } from './tracer';
import { Instrumenter } from './typescript/instrument';
import { VariableWriter } from './values';

export type ArgumentOf<Name extends keyof DebuggerRequests> = Parameters<DebuggerRequests[Name]>[0];

/**
 * Answers questions about a timeline's recording by playing parts of it again, in games of its own. It never blocks a
 * game, and never touches the timeline's. Ask one thing at a time, but for `search.searchAll` and `plot`, which may run alongside.
 */
export class Debugger {
  readonly breakpoints = new Breakpoints();
  readonly shadow: Shadow;
  readonly search: HitSearch;
  readonly stepper: Stepper;
  private readonly timeline: Timeline;
  private readonly instrumenter = new Instrumenter();

  constructor(timeline: Timeline) {
    this.timeline = timeline;
    this.shadow = new Shadow(timeline, this.instrumenter, true);
    this.search = new HitSearch(timeline, this.shadow, this.instrumenter, this.breakpoints);
    this.stepper = new Stepper(timeline, this.shadow, this.search);
  }

  async inspect({ at, level, watches, open }: ArgumentOf<'inspect'>, pace: Pace): Promise<Inspection> {
    const writer = new VariableWriter(open);
    let inspection: Inspection = { stack: [], scopes: [], watches: [] };
    const capture = ({ game, tracer }: TracedGame, innermost: Activation): Inspection => {
      const calls = tracer.stack.filter(({ lastEvent }) => lastEvent >= 0).reverse();
      const chosen = calls[level] ?? innermost;
      const owner = innermost.owner();
      const id = owner && game.world(owner.world)?.idOf(owner.entity);
      if (watches.length > 0) this.shadow.noteDisturbance();
      return {
        stack: calls
          .slice(0, MAX_STACK_FRAMES)
          .map((each) => ({ file: each.file, line: each.line, name: each.name() })),
        ...(id && { owner: owner?.component === undefined ? id : `${id}#${owner.component}` }),
        scopes: scopesOf(chosen, writer),
        watches: watches.map((watch) => writer.result(['Watch', watch], (use) => chosen.evaluate(watch, use))),
      };
    };
    await this.shadow.repeat(at.frame, pace, (traced) => ({
      line(activation) {
        if (activation.lastEvent === at.event) inspection = capture(traced, activation);
      },
    }));
    return inspection;
  }

  /** The last change of a value before this one of a step. An `order` of Infinity is the end of that step. */
  async why(subject: Subject, before: { frame: number; order: number }, pace: Pace): Promise<Stop | undefined> {
    const found = await findLastChange(this.shadow, subject, before, pace);
    if (!found) return undefined;
    const { change, event, order } = found;
    const line = 'file' in change && { event, place: { file: change.file, line: change.line } };
    return { frame: change.frame, reason: 'change', change: { ...change, order }, ...line };
  }

  /** Without a component, an object with several scripts gives a table of what each says, by their ids. */
  async evaluate(frame: number, wanted: ArgumentOf<'evaluate'>, pace: Pace): Promise<Variable> {
    const { shadow } = this;
    const { id, expression: name } = wanted;
    await shadow.goTo(frame, pace, true);
    shadow.noteDisturbance();
    const { game, languages } = shadow.traced;
    const world = game.world(wanted.world);
    const entity = world?.find(id) ?? NO_ENTITY;
    if (!world || entity === NO_ENTITY) return { name, kind: 'error', text: `${id} is not in the game at this step.` };
    const scripts = world.components.of(entity).flatMap((component) => {
      const language = languages.find(({ componentType }) => componentType === component.type);
      return language ? { component, language } : [];
    });
    const chosen = scripts.filter(({ component }) => component.id === wanted.component);
    const writer = new VariableWriter([JSON.stringify([name])]);
    const children = (chosen.length > 0 ? chosen : scripts).map(({ component, language }) => ({
      ...writer.result([name], (use) => language.evaluateIn(world, component, name, use)),
      name: `#${component.id}`,
    }));
    if (children.length === 0)
      return { name, kind: 'error', text: `${id} has no script. Select an object that has one.` };
    if (children.length === 1) return { ...children[0], name };
    return { name, kind: 'table', text: children.map((each) => `${each.name}: ${each.text}`).join(', '), children };
  }

  /** Reports a value after each step, from the first. At the end of the recording it awaits `more`, for good. */
  async plot(
    subject: Subject,
    pace: Pace,
    report: (value: number | null) => void,
    more: () => Promise<void>,
  ): Promise<never> {
    const scout = new Shadow(this.timeline, this.instrumenter, false);
    try {
      await scout.goTo(-1, pace);
      for (;;) {
        while (scout.frame >= this.timeline.end) await more();
        scout.advance();
        const value = readSubject(scout.traced, subject);
        report(typeof value === 'number' || typeof value === 'boolean' ? Number(value) : null);
        if (pace.isDue()) await pace.rest(scout.frame / Math.max(1, this.timeline.end));
      }
    } finally {
      scout.dispose();
    }
  }
}

/** `self` comes after the locals, whether or not the call has it as one. Beyond them, functions would only be in the way. */
function scopesOf(call: Activation, writer: VariableWriter): Variable[] {
  const [locals, ...outer] = call.scopes().map((scope) => writer.scope(scope));
  const self = writer.result([locals.name, 'self'], (use) => call.evaluate('self', use));
  const without = (scope: Variable, isLeftOut: (variable: Variable) => boolean): Variable => ({
    ...scope,
    children: scope.children?.filter((each) => each.name !== 'self' && !isLeftOut(each)),
  });
  const own = without(locals, () => false);
  if (self.kind !== 'nil' && self.kind !== 'error') own.children?.push(self);
  return [own, ...outer.map((scope) => without(scope, ({ text }) => text === 'function'))];
}
