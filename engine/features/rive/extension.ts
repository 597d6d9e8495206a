import { defineExtension, Field, hash, type Listener, Playback, type Self } from '../extension/api';
import { fileAt, type Library, loadLibrary, requireName } from './library';
import { artboardNames, type MachineAction, Stage, type Track } from './stage';

/** By Rive's own value for how a timeline repeats, the `go.PLAYBACK_` constant. */
const PLAYBACKS = [1, 4, 6];
const MAX_TRACKS = 8;
const PLAY_OPTIONS = ['blend_duration', 'blendDuration', 'playback_rate', 'playbackRate', 'offset'];

const fields = {
  scene: Field.asset(['.riv'], { doc: 'A file exported from Rive, with its assets embedded.', label: 'Rive file' }),
  artboard: Field.name('', { doc: "The artboard to show. Left empty, it is the file's default one." }),
  stateMachine: Field.name('', { doc: 'What plays from the start.' }),
  animation: Field.name('', { doc: 'The timeline that plays from the start, if no state machine does.' }),
  playbackRate: Field.number(1, {
    doc: 'Multiplies the speed of the state machine or the timeline.',
    min: 0,
    step: 0.05,
  }),
};

interface RiveState {
  /** The values of its fields that it last followed. */
  followed: string;
  /** Grows whenever the artboard must be made afresh. */
  take: number;
  /** The last is the current one. There are none under a state machine. */
  tracks: Track[];
  /** The state machine, and all that has been done to it. Neighbouring steps of one length are one deed. */
  machine: string;
  deeds: MachineAction[];
  isStopped: boolean;
  /** What scripts have written to text runs, by the run's name and path. */
  texts: Map<string, { name: string; path?: string; text: string }>;
  listener?: Listener;
  clock: number;
}

type Figure = Self<typeof fields, RiveState, Library>;
type Starting = Omit<Figure, 'state'>;
type Options = Record<string, number | undefined>;

const choicesOf = ({ artboard, stateMachine, animation }: typeof fields): string =>
  JSON.stringify([artboard, stateMachine, animation]);

function stageFor(self: Starting, state: RiveState): Stage {
  const { scene, artboard } = self.data;
  const make = (): Stage => {
    const stage = new Stage(self.shared.rive, scene, fileAt(self.shared, scene), artboard, state.machine);
    for (const { name, path, text } of state.texts.values()) stage.text(name, path).text = text;
    for (const deed of state.deeds) stage.perform(deed);
    return stage;
  };
  return self.keep('stage', `${state.take} ${state.machine} ${artboard}`, make, (stage) => stage.dispose());
}

const stageOf = (self: Figure): Stage => stageFor(self, self.state);

function trackOf(stage: Stage, name: string, playback?: number, options: Options = {}): Track {
  const { start, end, speed, loop } = stage.timing(name);
  const head = Playback.start(playback ?? PLAYBACKS[loop], (end - start) / Math.abs(speed || 1), options.offset);
  return { ...head, name, age: 0, blendDuration: options.blend_duration ?? options.blendDuration ?? 0 };
}

/** What its fields ask for. */
function begin(self: Starting, take: number): RiveState {
  const { scene, stateMachine: machine, animation } = self.data;
  const state: RiveState = {
    followed: choicesOf(self.data),
    take,
    tracks: [],
    machine,
    deeds: [],
    isStopped: false,
    texts: new Map(),
    clock: 0,
  };
  const stage = scene === '' ? undefined : stageFor(self, state);
  if (stage && machine === '' && animation !== '') state.tracks.push(trackOf(stage, animation));
  return state;
}

function readOptions(options: Options = {}): Options {
  for (const [key, value] of Object.entries(options)) {
    if (!PLAY_OPTIONS.includes(key))
      throw new Error(`There is no option "${key}". Choose from blend_duration, offset and playback_rate.`);
    if (!(Number.isFinite(value) && Number(value) >= 0)) throw new Error(`${key} must be a number, 0 or more.`);
  }
  return options;
}

function play(self: Figure, machine: string, tracks: Track[], options: Options, callback: unknown): void {
  const { state, data } = self;
  self.release(state.listener);
  Object.assign(data, {
    stateMachine: machine,
    animation: tracks.at(-1)?.name ?? '',
    playbackRate: options.playback_rate ?? options.playbackRate ?? 1,
  });
  Object.assign(state, {
    followed: choicesOf(data),
    take: state.take + 1,
    machine,
    tracks,
    deeds: [],
    isStopped: false,
    listener: self.listener(callback),
  });
}

function perform(self: Figure, deed: MachineAction): void {
  const { deeds } = self.state;
  const events = stageOf(self).perform(deed);
  const last = deeds.at(-1);
  if (deed.op === 'advance' && last?.op === 'advance' && last.dt === deed.dt) last.count++;
  else deeds.push(deed);
  for (const { name, properties } of events)
    self.tell(self.state.listener, 'rive_event_trigger', { ...properties, name });
}

const pointer =
  (op: 'pointerDown' | 'pointerMove' | 'pointerUp') =>
  (self: Figure, x: number, y: number): void =>
    perform(self, { op, ...stageOf(self).fromLocal(self.toLocal({ x, y })) });

function advanceTracks(self: Figure, dt: number): void {
  const { state, data } = self;
  const { tracks, listener } = state;
  const { name, playback } = tracks[tracks.length - 1];
  const hasEnded = tracks.map((track) => Playback.advance(track, dt * data.playbackRate)).at(-1);
  for (const track of tracks) track.age += dt;
  tracks.splice(
    0,
    tracks.findLastIndex(({ age, blendDuration }) => age >= blendDuration),
  );
  if (!hasEnded) return;
  state.listener = undefined;
  self.tell(listener, 'rive_animation_done', { animation_id: hash(name), playback });
  self.release(listener);
}

export const extension = defineExtension({
  name: 'rive',
  label: 'Rive',
  icon: 'spline',
  doc: "Plays an artboard of a Rive file, on Rive's own runtime.",
  fields,

  load: loadLibrary,

  unload({ files }) {
    for (const file of files.values()) if (typeof file !== 'string') file.unref();
  },

  start: (self) => begin(self, 0),

  changed(self) {
    const { state, data } = self;
    if (state.followed === choicesOf(data)) return;
    self.release(state.listener);
    Object.assign(state, begin(self, state.take + 1), { listener: undefined });
  },

  update(self, dt) {
    const { state, data } = self;
    const current = state.tracks.at(-1);
    const isAtRest = current
      ? current.age >= current.blendDuration && (current.isDone || current.playback === 0)
      : state.machine === '';
    if (state.isStopped || isAtRest || data.scene === '') return false;
    state.clock += dt * data.playbackRate;
    if (current) advanceTracks(self, dt);
    else perform(self, { op: 'advance', dt: dt * data.playbackRate, count: 1 });
    return true;
  },

  stop: (self) => self.release(self.state.listener),

  draw(self, pen) {
    if (self.data.scene === '') return;
    stageOf(self).apply(self.state.tracks, self.state.clock);
    stageOf(self).draw(pen);
  },

  names(self) {
    const { scene, artboard } = self.data;
    if (scene === '') return {};
    const file = fileAt(self.shared, scene);
    const artboards = artboardNames(file);
    const stage = new Stage(self.shared.rive, scene, file, artboards.includes(artboard) ? artboard : '', '');
    stage.dispose();
    return {
      artboard: artboards,
      animation: stage.animations,
      stateMachine: stage.machines,
    };
  },

  functions: {
    play_anim(self, name: string, playback: number, given?: Options, callback?: unknown) {
      const options = readOptions(given);
      const track = trackOf(stageOf(self), name, playback, options);
      play(
        self,
        '',
        [...(track.blendDuration > 0 ? self.state.tracks : []), track].slice(-MAX_TRACKS),
        options,
        callback,
      );
    },
    play_state_machine(self, name: string, options?: Options, callback?: unknown) {
      requireName(self.data.scene, 'state machine', stageOf(self).machines, name);
      play(self, name, [], readOptions(options), callback);
    },
    cancel(self) {
      self.release(self.state.listener);
      Object.assign(self.state, { isStopped: true, listener: undefined });
    },
    set_state_machine_input(self, name: string, value: number | boolean, path?: string) {
      const input = stageOf(self).input(name, path);
      // A script that sets the same value in every step should not make the record grow.
      if (input.type === self.shared.rive.SMIInput.trigger || input.value !== value)
        perform(self, { op: 'input', name, value, path });
    },
    get_state_machine_input: (self, name: string, path?: string) => stageOf(self).input(name, path).value,
    set_text_run(self, name: string, text: string, path?: string) {
      stageOf(self).text(name, path).text = text;
      self.state.texts.set(JSON.stringify([name, path]), { name, path, text });
    },
    get_text_run: (self, name: string, path?: string) => stageOf(self).text(name, path).text,
    pointer_down: pointer('pointerDown'),
    pointer_move: pointer('pointerMove'),
    pointer_up: pointer('pointerUp'),
  },

  properties: {
    cursor: {
      get: ({ state: { tracks } }) => (tracks.length > 0 ? Playback.cursor(tracks[tracks.length - 1]) : 0),
      set({ state: { tracks } }, cursor: number) {
        if (tracks.length === 0 || !Number.isFinite(cursor))
          throw new Error('The cursor takes a number from 0 to 1, while a timeline is playing.');
        Playback.seek(tracks[tracks.length - 1], cursor);
      },
    },
  },
});
