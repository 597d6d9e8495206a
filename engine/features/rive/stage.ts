import type {
  Artboard,
  LinearAnimationInstance,
  RiveCanvas,
  RiveEvent,
  File as RiveFile,
  SMIInput,
  StateMachineInstance,
  TextValueRun,
  WrappedRenderer,
} from '@rive-app/canvas-advanced';
import { type Pen, Playback, type Playhead, type Point } from '../extension/api';
import { requireName } from './library';

/** A timeline that is playing, or fading out beneath a later one. */
export interface Track extends Playhead {
  name: string;
  age: number;
  blendDuration: number;
}

/** Something that was done to a state machine. Its own state cannot be saved, so it is rebuilt by doing these again. */
export type MachineAction =
  | { op: 'advance'; dt: number; count: number }
  | { op: 'input'; name: string; value: number | boolean; path?: string }
  | { op: 'pointerDown' | 'pointerMove' | 'pointerUp'; x: number; y: number };

const namesIn = (count: number, itemAt: (index: number) => { name: string }): string[] =>
  Array.from({ length: count }, (_, i) => itemAt(i).name);

export function artboardNames(file: RiveFile): string[] {
  return namesIn(file.artboardCount(), (index) => {
    const artboard = file.artboardByIndex(index);
    const { name } = artboard;
    artboard.delete();
    return { name };
  });
}

/** One artboard in Rive's runtime, with what plays on it. Its middle is the component's origin. */
export class Stage {
  readonly animations: string[];
  readonly machines: string[];
  private readonly rive: RiveCanvas;
  private readonly path: string;
  private readonly artboard: Artboard;
  private readonly machine: StateMachineInstance | undefined;
  private readonly timelines = new Map<string, LinearAnimationInstance>();
  private renderer: { canvas: OffscreenCanvas; made: WrappedRenderer } | undefined;
  private drawnAt: number | undefined;

  /** An empty `artboardName` means the file's default one, and an empty `machineName` none. */
  constructor(rive: RiveCanvas, path: string, file: RiveFile, artboardName: string, machineName: string) {
    if (artboardName !== '') requireName(path, 'artboard', artboardNames(file), artboardName);
    const artboard = artboardName === '' ? file.defaultArtboard() : file.artboardByName(artboardName);
    if (!artboard) throw new Error(`${path} has no artboard. Export it again.`);
    this.rive = rive;
    this.path = path;
    this.artboard = artboard;
    this.animations = namesIn(artboard.animationCount(), (i) => artboard.animationByIndex(i));
    this.machines = namesIn(artboard.stateMachineCount(), (i) => artboard.stateMachineByIndex(i));
    if (machineName !== '') requireName(path, 'state machine', this.machines, machineName);
    this.machine =
      machineName === ''
        ? undefined
        : new rive.StateMachineInstance(artboard.stateMachineByName(machineName), artboard);
    const values = file.viewModelCount() > 0 ? file.defaultArtboardViewModel(artboard)?.defaultInstance() : undefined;
    if (values) (this.machine ?? artboard).bindViewModelInstance(values);
    if (this.machine) this.machine.advanceAndApply(0);
    else artboard.advance(0);
  }

  /** The seconds at which a timeline's work area starts and ends, its speed, and whether it loops (1) or ping-pongs (2). */
  timing(name: string): { start: number; end: number; speed: number; loop: number } {
    requireName(this.path, 'animation', this.animations, name);
    const animation = this.artboard.animationByName(name) as object as LinearAnimationInstance & {
      enableWorkArea: boolean;
    };
    const { enableWorkArea, workStart, workEnd, duration, fps, speed, loopValue: loop } = animation;
    return {
      start: enableWorkArea ? workStart / fps : 0,
      end: (enableWorkArea ? workEnd : duration) / fps,
      speed,
      loop,
    };
  }

  /** Returns the events that the state machine reported. */
  perform(deed: MachineAction): RiveEvent[] {
    const { machine } = this;
    if (!machine) throw new Error('No state machine is playing. Call rive.play_state_machine first.');
    const waiting = machine.reportedEventCount();
    if (deed.op === 'advance') for (let i = 0; i < deed.count; i++) machine.advanceAndApply(deed.dt);
    else if (deed.op !== 'input') machine[deed.op](deed.x, deed.y, 0);
    else {
      const input = this.input(deed.name, deed.path);
      const wanted = input.type === this.rive.SMIInput.number ? 'number' : 'boolean';
      if (typeof deed.value !== wanted || Number.isNaN(deed.value))
        throw new Error(`The input "${deed.name}" takes a ${wanted}.`);
      if (input.type !== this.rive.SMIInput.trigger) input.value = deed.value;
      else if (deed.value) input.fire();
      return [];
    }
    // Events wait in the machine until it next advances.
    const from = deed.op === 'advance' ? 0 : waiting;
    return Array.from(
      { length: machine.reportedEventCount() - from },
      (_, i) => machine.reportedEventAt(from + i) as RiveEvent,
    );
  }

  input(name: string, path?: string): SMIInput {
    const { machine, rive } = this;
    const own = Array.from({ length: machine?.inputCount() ?? 0 }, (_, i) => machine?.input(i) as SMIInput);
    if (!path)
      requireName(
        this.path,
        'input',
        own.map((each) => each.name),
        name,
      );
    const input = path ? this.artboard.inputByPath(name, path) : own.find((each) => each.name === name);
    if (!input) throw new Error(`${this.path} has no input "${name}" in the nested artboard "${path}".`);
    return input.type === rive.SMIInput.number
      ? input.asNumber()
      : input.type === rive.SMIInput.bool
        ? input.asBool()
        : input.asTrigger();
  }

  text(name: string, path?: string): TextValueRun {
    const run = path ? this.artboard.textByPath(name, path) : this.artboard.textRun(name);
    if (!run)
      throw new Error(`${this.path} has no text run "${name}". Give the run that name in Rive, and export its name.`);
    return run;
  }

  /** From the component's space to the artboard's, whose y runs down from its top left. */
  fromLocal({ x, y }: Point): Point {
    const { minX, minY, maxX, maxY } = this.artboard.bounds;
    return { x: x + (minX + maxX) / 2, y: (minY + maxY) / 2 - y };
  }

  /** `clock` moves what plays by itself, such as nested artboards. */
  apply(tracks: readonly Track[], clock: number): void {
    if (this.machine) return;
    for (const track of tracks) {
      const { name, age, blendDuration } = track;
      const timeline =
        this.timelines.get(name) ??
        new this.rive.LinearAnimationInstance(this.artboard.animationByName(name), this.artboard);
      this.timelines.set(name, timeline);
      const { start, end, speed } = this.timing(name);
      const cursor = speed < 0 ? 1 - Playback.cursor(track) : Playback.cursor(track);
      timeline.time = start + (end - start) * cursor;
      timeline.apply(age < blendDuration ? age / blendDuration : 1);
    }
    this.artboard.advance(clock - (this.drawnAt ?? 0));
    this.drawnAt = clock;
  }

  draw(pen: Pen): void {
    const { rive, artboard } = this;
    const { bounds } = artboard;
    const [x, y] = [(bounds.maxX - bounds.minX) / 2, (bounds.maxY - bounds.minY) / 2];
    pen.canvas({ left: -x, bottom: -y, right: x, top: y }, (context) => {
      const { canvas } = context;
      if (this.renderer?.canvas !== canvas) this.renderer = { canvas, made: rive.makeRenderer(canvas) };
      const { made } = this.renderer;
      context.resetTransform();
      made.clear();
      made.save();
      made.align(
        rive.Fit.fill,
        rive.Alignment.center,
        { minX: 0, minY: 0, maxX: canvas.width, maxY: canvas.height },
        bounds,
      );
      artboard.draw(made);
      made.restore();
      // Its renderer only records, until this.
      rive.resolveAnimationFrame();
    });
  }

  dispose(): void {
    for (const each of [this.renderer?.made, this.machine, ...this.timelines.values(), this.artboard]) each?.delete();
  }
}
