import type * as Spine from '@esotericsoftware/spine-core';
import { defineExtension, Field, hash, type Listener, Playback, type Self } from '../extension/api';
import { drawSkeleton, type Entry, pose, type SpineState } from './pose';
import { Rigs, requireNamed } from './rig';

const LOOP_FORWARD = 4;
const [MAX_TRACKS, MAX_ENTRIES] = [32, 8];
const PLAY_OPTIONS = ['blend_duration', 'blendDuration', 'playback_rate', 'playbackRate', 'offset', 'track'];

const fields = {
  skeleton: Field.asset(['.json', '.spinejson', '.skel'], { doc: 'A skeleton exported from Spine 4.3.' }),
  atlas: Field.asset(['.atlas', '.atlas.txt'], {
    doc: 'The atlas that was exported with it. Its pictures lie beside it.',
  }),
  skin: Field.name('', { doc: 'The skin to show. Left empty, it is the default skin.' }),
  animation: Field.name('', { doc: 'What it loops from the start.' }),
  playbackRate: Field.number(1, { doc: 'Multiplies the speed of the animation on track 1.', min: 0, step: 0.05 }),
};

type Figure = Self<typeof fields, SpineState, Rigs>;
type Options = Record<string, number | undefined>;

function dataOf({ data, shared }: Pick<Figure, 'data' | 'shared'>): Spine.SkeletonData {
  if (data.skeleton === '') throw new Error('It has no skeleton. Choose one in its properties.');
  return shared.skeleton(data.skeleton, data.atlas);
}

/** Physics has a memory that snapshots lack, so only the skeleton that is drawn has any. */
function posed(self: Figure, use: 'drawn' | 'simulated'): Spine.Skeleton {
  const {
    data,
    state,
    shared: { spine },
  } = self;
  const skeleton = self.keep(use, data.skin, () => {
    const made = new spine.Skeleton(dataOf(self));
    if (data.skin !== '') made.setSkin(requireNamed(data.skeleton, 'skin', made.data.skins, data.skin));
    made.time = state.clock;
    return made;
  });
  skeleton.time = state.clock;
  pose(spine, skeleton, state, use === 'drawn' ? spine.Physics.update : spine.Physics.none, (target) =>
    self.toLocal(target),
  );
  return skeleton;
}

function entryOf(
  self: Pick<Figure, 'data' | 'shared'>,
  name: string,
  playback: number,
  options: Options,
  listener?: Listener,
): Entry {
  const { duration } = requireNamed(self.data.skeleton, 'animation', dataOf(self).animations, name);
  const [rate, blendDuration] = [
    options.playback_rate ?? options.playbackRate ?? 1,
    options.blend_duration ?? options.blendDuration ?? 0,
  ];
  return { ...Playback.start(playback, duration, options.offset), name, rate, blendDuration, age: 0, listener };
}

function silence(self: Figure, entries: readonly Entry[]): void {
  for (const entry of entries) {
    self.release(entry.listener);
    entry.listener = undefined;
  }
}

function play(self: Figure, track: number, entry: Entry): void {
  const { state, data } = self;
  while (state.tracks.length < track) state.tracks.push([]);
  const earlier = state.tracks[track - 1];
  silence(self, earlier);
  state.tracks[track - 1] = [...(entry.blendDuration > 0 ? earlier : []), entry].slice(-MAX_ENTRIES);
  if (track > 1) return;
  state.animation = entry.name;
  Object.assign(data, { animation: entry.name, playbackRate: entry.rate });
}

function readOptions(options: Options = {}): Options {
  for (const [key, value] of Object.entries(options)) {
    if (!PLAY_OPTIONS.includes(key))
      throw new Error(`There is no option "${key}". Choose from blend_duration, offset, playback_rate and track.`);
    if (!(Number.isFinite(value) && Number(value) >= 0)) throw new Error(`${key} must be a number, 0 or more.`);
  }
  const { track = 1 } = options;
  if (!Number.isInteger(track) || track < 1 || track > MAX_TRACKS)
    throw new Error(`track must be a whole number from 1 to ${MAX_TRACKS}.`);
  return options;
}

/** Returns whether anything on the track has moved. */
function advance(self: Figure, entries: Entry[], track: number, dt: number): boolean {
  const current = entries.at(-1);
  if (!current || (current.age >= current.blendDuration && (current.isDone || current.playback === 0))) return false;
  if (track === 1) current.rate = self.data.playbackRate;
  const timelines = dataOf(self).findAnimation(current.name)?.timelines ?? [];
  const events = timelines
    .flatMap((timeline) => (timeline instanceof self.shared.spine.EventTimeline ? timeline.events : []))
    .flatMap((event): Spine.Event[] =>
      Array(Playback.passes(current, dt * current.rate, Math.min(event.time, current.duration))).fill(event),
    );
  const hasEnded = entries.map((entry) => Playback.advance(entry, dt * entry.rate)).at(-1);
  for (const entry of entries) entry.age += dt;
  entries.splice(
    0,
    entries.findLastIndex(({ age, blendDuration }) => age >= blendDuration),
  );

  const { listener, playback } = current;
  const about = { animation_id: hash(current.name), track };
  for (const { data, time, intValue, floatValue, stringValue } of events)
    self.tell(listener, 'spine_event', {
      ...about,
      event_id: hash(data.name),
      t: time,
      integer: intValue,
      float: floatValue,
      string: hash(stringValue ?? ''),
    });
  if (hasEnded) {
    current.listener = undefined;
    self.tell(listener, 'spine_animation_done', { ...about, playback });
    self.release(listener);
  }
  return true;
}

function placeBone(self: Figure, skeleton: Spine.Skeleton, name: string): string {
  const bone = (skeleton.findBone(name) as Spine.Bone).appliedPose;
  const mirror = bone.a * bone.d < bone.b * bone.c ? -1 : 1;
  return self.placeChild(name, {
    x: bone.worldX,
    y: bone.worldY,
    angle: bone.getWorldRotationX(),
    scaleX: bone.getWorldScaleX(),
    scaleY: bone.getWorldScaleY() * mirror,
  });
}

function setTarget(self: Figure, name: string, target?: unknown): void {
  const { spine } = self.shared;
  requireNamed(
    self.data.skeleton,
    'IK constraint',
    dataOf(self).constraints.filter((each) => each instanceof spine.IkConstraintData),
    name,
  );
  if (target === undefined) self.state.targets.delete(name);
  else {
    self.toLocal(target);
    self.state.targets.set(name, target);
  }
}

function currentEntry({ state }: Figure): Entry | undefined {
  return state.tracks[0]?.at(-1);
}

export const extension = defineExtension({
  name: 'spine',
  label: 'Spine',
  icon: 'bone',
  doc: "Plays a Spine skeleton, on Spine's own runtime, which needs your own Spine licence.",
  fields,

  load: (files) => new Rigs(files),

  start(self): SpineState {
    const { skeleton, skin, animation, playbackRate } = self.data;
    if (skeleton !== '') dataOf(self);
    if (skeleton !== '' && skin !== '') requireNamed(skeleton, 'skin', dataOf(self).skins, skin);
    const tracks =
      skeleton === '' || animation === '' ? [] : [[entryOf(self, animation, LOOP_FORWARD, { playbackRate })]];
    return { tracks, animation, attachments: new Map(), targets: new Map(), followed: [], clock: 0 };
  },

  changed(self) {
    const { animation, playbackRate } = self.data;
    if (animation === self.state.animation) return;
    self.state.animation = animation;
    if (animation !== '') play(self, 1, entryOf(self, animation, LOOP_FORWARD, { playbackRate }));
    else silence(self, self.state.tracks[0]?.splice(0) ?? []);
  },

  update(self, dt) {
    const { state } = self;
    state.clock += dt;
    const hasMoved = state.tracks.map((entries, i) => advance(self, entries, i + 1, dt)).includes(true);
    const skeleton = state.followed.length > 0 ? posed(self, 'simulated') : undefined;
    if (skeleton) for (const name of state.followed) placeBone(self, skeleton, name);
    return hasMoved || state.targets.size > 0;
  },

  stop: (self) => silence(self, self.state.tracks.flat()),

  draw(self, pen) {
    if (self.data.skeleton === '') return;
    drawSkeleton(
      self.keep('renderer', 0, () => new self.shared.spine.SkeletonRendererCore()),
      posed(self, 'drawn'),
      pen,
    );
  },

  names(self) {
    const { animations = [], skins = [] } = self.data.skeleton === '' ? {} : dataOf(self);
    return { animation: animations.map(({ name }) => name), skin: skins.map(({ name }) => name) };
  },

  functions: {
    play_anim(self, name: string, playback: number, given?: Options, callback?: unknown) {
      const options = readOptions(given);
      play(self, options.track ?? 1, entryOf(self, name, playback, options, self.listener(callback)));
    },
    cancel(self, options?: Options) {
      const { track } = readOptions(options);
      const entries = track === undefined ? self.state.tracks.flat() : (self.state.tracks[track - 1] ?? []);
      silence(self, entries);
      for (const entry of entries) entry.isDone = true;
    },
    get_go(self, name: string) {
      requireNamed(self.data.skeleton, 'bone', dataOf(self).bones, name);
      if (!self.state.followed.includes(name)) self.state.followed.push(name);
      return hash(placeBone(self, posed(self, 'simulated'), name));
    },
    set_skin(self, name = '') {
      if (name !== '') requireNamed(self.data.skeleton, 'skin', dataOf(self).skins, name);
      self.data.skin = name;
    },
    set_attachment(self, slot: string, name = '') {
      requireNamed(self.data.skeleton, 'slot', dataOf(self).slots, slot);
      if (name !== '' && !posed(self, 'simulated').getAttachment(slot, name))
        throw new Error(`${self.data.skeleton} has no attachment "${name}" for the slot "${slot}" in this skin.`);
      self.state.attachments.set(slot, name);
    },
    set_ik_target_position: setTarget,
    set_ik_target: setTarget,
    reset_ik_target: setTarget,
  },

  properties: {
    cursor: {
      get(self) {
        const entry = currentEntry(self);
        return entry ? Playback.cursor(entry) : 0;
      },
      set(self, cursor: number) {
        const entry = currentEntry(self);
        if (!entry || !Number.isFinite(cursor))
          throw new Error('The cursor takes a number from 0 to 1, while track 1 has an animation.');
        Playback.seek(entry, cursor);
      },
    },
  },
});
