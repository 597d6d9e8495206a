import { Emitter } from '@diorama/engine/base/emitter';
import { type Json, jsonEqual } from '@diorama/engine/base/json';
import {
  type Breakpoint,
  type BreakpointStatus,
  DEBUGGER,
  type DebuggerRequests,
  type DebugNews,
  type Inspection,
  type Move,
  type Stop,
  type Subject,
  type Variable,
} from '@diorama/engine/player/inspection/debug-protocol';
import { createStore } from 'zustand';
import { useEditor } from '../../core/context';
import type { Editor } from '../../core/editor';
import { perEditor } from '../../core/per-editor';
import { DEBUG_ANSWERS } from '../debug-answers';
import { hotReloadOf } from '../hot-reload';
import { type PlayMode, playModeOf } from '../play-mode';
import { breakpointsOf, type UserBreakpoint } from './breakpoint-list';
import { followLine } from './follow-line';

export const DEBUGGER_PANEL = 'debugger';

export interface Place {
  file: string;
  line: number;
}

/** What the recording holds of one breakpoint. `text` names its place. */
export type Hits = BreakpointStatus & { isLogPoint: boolean; text: string };

export interface DebugState {
  stop: Stop | undefined;
  /** Of the stop, once it has been looked at. */
  inspection: Inspection | undefined;
  /** The chosen call, counted from the innermost. */
  level: number;
  /** The variables that are unfolded. They stay so from stop to stop. */
  open: readonly string[];
  /** What "why" was last asked of. */
  subject: Subject | undefined;
  /** Why the last move or question found nothing. */
  note: string | undefined;
  /** A move or a question is being worked on. */
  isBusy: boolean;
  /** From 0 to 1: how far that has come, and the search of the recording for breakpoints. */
  reached: number;
  searched: number;
  hits: readonly Hits[];
  /** By step. */
  plot: { subject: Subject; values: readonly (number | null)[] } | undefined;
}

const NO_STOP = { stop: undefined, inspection: undefined, level: 0, note: undefined };
const FRESH = { ...NO_STOP, subject: undefined, isBusy: false, reached: 1, searched: 1, hits: [], plot: undefined };

export const describeSubject = ({ id, component, path }: Subject): string =>
  id === '' ? path.join('.') : `${id}${component === undefined ? '' : `#${component}`} ${path.join('.')}`;

/** The editor's end of the debugger: where it has stopped, and what it has found. */
export class DebugController {
  readonly store = createStore<DebugState>(() => ({ ...FRESH, open: ['["Locals","self"]'] }));
  /** Fires with a line that the code editor should bring into view. */
  readonly reveals = new Emitter<Place>();
  private readonly editor: Editor;
  private readonly playMode: PlayMode;
  /** By all that the game knows of a breakpoint, as JSON. */
  private readonly ids = new Map<string, number>();
  private sent: Breakpoint[] = [];
  /** Moves take turns, so that a key pressed twice moves twice. */
  private moves: Promise<void> = Promise.resolve();
  /** Raised to call off what is being worked on. */
  private generation = 0;
  /** The code that the stop's line is of. */
  private stopText = '';
  /** The stop that a save has taken away. It is looked for again if the recording is then replayed. */
  private interrupted: Stop | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
    this.playMode = playModeOf(editor);
    const { play, rewind } = this.playMode;
    play.breakpointsForStart = (): Breakpoint[] => (this.sent = this.breakpointsForGame());
    play.debugNews.subscribe((news) => this.receive(news));
    play.updates.subscribe(() => {
      this.interrupted = this.store.getState().stop;
      this.store.setState(NO_STOP);
      this.sendBreakpoints();
    });
    play.store.subscribe(({ mode }, previous) => {
      if (mode === previous.mode) return;
      if (mode === 'stopped') this.generation++;
      if (mode !== 'paused') this.interrupted = undefined;
      if (mode === 'stopped' || mode === 'running') this.store.setState(mode === 'stopped' ? FRESH : NO_STOP);
      if (previous.mode === 'starting') this.sendBreakpoints();
    });
    rewind.store.subscribe(({ frame, wanted }, previous) => {
      const { stop, isBusy } = this.store.getState();
      if (!isBusy && (wanted !== undefined || (frame !== previous.frame && frame !== stop?.frame)))
        this.store.setState(NO_STOP);
    });
    breakpointsOf(editor).store.subscribe(({ watches }, previous) => {
      if (watches === previous.watches) this.sendBreakpoints();
      else void this.inspect();
    });
  }

  /** Undefined when there is no answer, or it is malformed. */
  async ask<Name extends keyof DebuggerRequests>(
    name: Name,
    argument: Parameters<DebuggerRequests[Name]>[0],
  ): Promise<ReturnType<DebuggerRequests[Name]> | undefined> {
    const { play } = this.playMode;
    if (play.mode === 'stopped' || play.mode === 'starting') return undefined;
    return DEBUG_ANSWERS[name].safeParse(
      await play.request(DEBUGGER, name, JSON.parse(JSON.stringify(argument)) as Json),
    ).data;
  }

  /** Continuing from the last hit of a live game lets it run. */
  move(move: Move): void {
    const { generation } = this;
    this.moves = this.moves.then(async () => {
      if (generation !== this.generation) return;
      const { stop } = this.store.getState();
      const from = stop && { frame: stop.frame, event: stop.event };
      const { frame, end } = this.playMode.rewind.store.getState();
      const runsOn = move.kind === 'hit' && !move.isBackward && frame === end;
      const what = move.kind === 'hit' ? 'breakpoint is hit' : 'line runs';
      const advice = move.kind === 'hit' && !move.isBackward ? ' F6 plays on from here.' : '';
      const note = runsOn
        ? undefined
        : `No ${what} ${move.isBackward ? 'earlier' : 'later'} in the recording.${advice}`;
      if ((await this.find(this.ask('move', { ...move, from }), note)) === 'nothing' && runsOn)
        this.playMode.play.send({ type: 'resume' });
    });
  }

  /** Opens the error or the first breakpoint of the step that the game stands at, if it has one. */
  openStep(): void {
    const { frame, marks } = this.playMode.rewind.store.getState();
    const isHit = this.store
      .getState()
      .hits.some(
        ({ steps, isLogPoint }) => !isLogPoint && steps.some(([first, last]) => first <= frame && frame <= last),
      );
    if (isHit || marks.some((mark) => mark.kind === 'error' && mark.frame === frame))
      void this.find(this.ask('openStep', null));
  }

  why(subject: Subject): void {
    this.generation++;
    this.store.setState({ ...NO_STOP, subject });
    this.showPanel();
    const note = `${describeSubject(subject)} has not changed since the game began.`;
    void this.find(this.ask('why', { subject }), note);
  }

  /** Goes on from the change that is shown to the one before it. */
  whyBefore(): void {
    const { subject, stop } = this.store.getState();
    if (!subject || !stop?.change) return;
    const before = { frame: stop.change.frame, order: stop.change.order };
    void this.find(this.ask('why', { subject, before }), 'This is the first change.');
  }

  cancel(): void {
    this.generation++;
    this.store.setState({ isBusy: false });
    void this.ask('cancel', null);
  }

  plot(subject: Subject | undefined): void {
    this.store.setState({ plot: subject && { subject, values: [] } });
    void this.ask('plot', subject ?? null);
  }

  chooseCall(level: number): void {
    this.store.setState({ level });
    this.reveal(this.store.getState().inspection?.stack[level]);
    void this.inspect();
  }

  toggleOpen(key: string): void {
    this.store.setState(({ open }) => ({
      open: open.includes(key) ? open.filter((each) => each !== key) : [...open, key],
    }));
    void this.inspect();
  }

  /** In the chosen call, with the children of a table. Undefined with no stop at a line. */
  async evaluate(expression: string): Promise<Variable | undefined> {
    const { stop, level } = this.store.getState();
    if (stop?.event === undefined) return undefined;
    const request = {
      at: { frame: stop.frame, event: stop.event },
      level,
      watches: [expression],
      open: [JSON.stringify(['Watch', expression])],
    };
    return (await this.ask('inspect', request))?.watches[0];
  }

  /** A line of the game's code, as it lies in the editor's text, which may have edits that the game has not. */
  inEditor({ file, line }: Place): Place {
    const text = this.editor.project.textOf(file) ?? '';
    return { file, line: followLine(hotReloadOf(this.editor).runningTextOf(file) ?? text, text, line) };
  }

  statusOf(breakpoint: UserBreakpoint): BreakpointStatus | undefined {
    return this.store.getState().hits.find(({ id }) => id === this.forGame(breakpoint).id);
  }

  reveal(place: Place | undefined): void {
    if (!place || !this.editor.project.files.has(place.file)) return;
    this.editor.requests.emit({ type: 'openDocument', path: place.file, leavesFocus: true });
    this.reveals.emit(this.inEditor(place));
  }

  /** It takes the focus from the game, whose keys must not be typed into the code that opens, but not from that code. */
  private showPanel(): void {
    const leavesFocus = document.activeElement?.closest('.monaco-editor') != null;
    this.editor.requests.emit({ type: 'showPanel', id: DEBUGGER_PANEL, leavesFocus });
  }

  private async find(
    asked: Promise<Stop | null | undefined>,
    note?: string,
  ): Promise<'found' | 'nothing' | 'cancelled'> {
    const { generation } = this;
    this.store.setState({ isBusy: true, note: undefined });
    const stop = await asked;
    if (generation !== this.generation) return 'cancelled';
    if (stop) await this.show(stop);
    else if (note !== undefined) this.showPanel();
    this.store.setState({ isBusy: false, note: stop ? undefined : note });
    return stop ? 'found' : 'nothing';
  }

  private async show(stop: Stop): Promise<void> {
    this.interrupted = undefined;
    this.stopText = (stop.place && hotReloadOf(this.editor).runningTextOf(stop.place.file)) ?? '';
    // Within a step, the last line's variables stay until the new ones come, so that the panel does not blink.
    const keepsVariables = stop.event !== undefined && stop.frame === this.store.getState().stop?.frame;
    this.store.setState({
      stop,
      level: 0,
      note: undefined,
      ...(!keepsVariables && { inspection: undefined }),
    });
    this.showPanel();
    this.reveal(stop.place);
    void this.playMode.inspector.refresh();
    await this.inspect();
  }

  private returnToLine(rewrittenAfter: number): void {
    const { interrupted } = this;
    this.interrupted = undefined;
    if (!interrupted?.place || interrupted.frame <= rewrittenAfter) return;
    const { file, line } = interrupted.place;
    const text = hotReloadOf(this.editor).runningTextOf(file) ?? '';
    void this.find(this.ask('openLine', { file, line: followLine(this.stopText, text, line) }));
  }

  private async inspect(): Promise<void> {
    const { stop, level, open } = this.store.getState();
    const { watches } = breakpointsOf(this.editor).store.getState();
    if (stop?.event === undefined) return;
    const inspection = await this.ask('inspect', {
      at: { frame: stop.frame, event: stop.event },
      level,
      watches: [...watches],
      open: [...open],
    });
    if (this.store.getState().stop === stop) this.store.setState({ inspection });
  }

  private receive({ stop, rewrittenAfter, breakpoints, plot: added, searched, reached }: DebugNews): void {
    const { store } = this;
    const { plot, stop: shown } = store.getState();
    if (rewrittenAfter !== undefined && shown && shown.frame > rewrittenAfter) store.setState(NO_STOP);
    if (rewrittenAfter !== undefined) this.returnToLine(rewrittenAfter);
    if (breakpoints) store.setState({ hits: breakpoints.flatMap((status) => this.hitsOf(status)) });
    if (plot && added)
      store.setState({ plot: { ...plot, values: plot.values.slice(0, added.first).concat(added.values) } });
    if (searched !== undefined) store.setState({ searched });
    if (reached !== undefined) store.setState({ reached });
    if (stop && this.playMode.play.mode !== 'running') void this.show(stop);
  }

  private hitsOf(status: BreakpointStatus): Hits[] {
    return this.sent
      .filter(({ id }) => id === status.id)
      .map(({ file, line, message }) => ({ ...status, isLogPoint: message !== undefined, text: `${file}:${line}` }));
  }

  private forGame({ file, line: typed, condition, message }: UserBreakpoint): Breakpoint {
    const text = this.editor.project.textOf(file) ?? '';
    const line = followLine(text, hotReloadOf(this.editor).runningTextOf(file) ?? text, typed);
    const key = JSON.stringify({ file, line, condition, message });
    if (!this.ids.has(key)) this.ids.set(key, this.ids.size);
    return { id: this.ids.get(key), ...JSON.parse(key) };
  }

  private breakpointsForGame(): Breakpoint[] {
    return breakpointsOf(this.editor).shown.flatMap((each) => (each.isDisabled ? [] : this.forGame(each)));
  }

  private sendBreakpoints(): void {
    const breakpoints = this.breakpointsForGame();
    const { mode } = this.playMode.play;
    if (mode === 'stopped' || mode === 'starting' || jsonEqual(breakpoints, this.sent)) return;
    this.sent = breakpoints;
    void this.ask('setBreakpoints', breakpoints);
  }
}

export const debuggerOf = perEditor((editor) => new DebugController(editor));

export const useDebugger = (): DebugController => debuggerOf(useEditor());
