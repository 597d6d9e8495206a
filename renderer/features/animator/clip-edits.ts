import type { JsonObject } from '@diorama/engine/base/json';
import { tidy } from '@diorama/engine/base/math/scalar';
import type { Field, Fields } from '@diorama/engine/document/schema/fields';
import { animatorType, type Clip, type Key, type KeyValue } from '@diorama/engine/features/animator/schema';
import type { Binding } from '../../fields/binding';
import { setList } from '../../fields/stored-lists';
import type { Place } from './targets';
import { EVENTS, useTimeline } from './timeline';

/** A clip as the panel reads it: complete, and with objects by their ids. */
export type ShownClip = Omit<Clip, 'tracks'> & { tracks: (Place & { keys: Key[] })[] };

type ListField = Extract<Field, { kind: 'list' }>;
const itemFields = (list: Field): Fields => ((list as ListField).item as Extract<Field, { kind: 'record' }>).fields;

export const CLIP_FIELDS = itemFields(animatorType.fields.clips);
const TRACK_FIELDS = itemFields(CLIP_FIELDS.tracks);

export const CLIPS = animatorType.fields.clips as ListField;

export const tracksOf = (clip: Binding): Binding<ShownClip['tracks']> => clip.child('tracks', CLIP_FIELDS.tracks);

/** The keys of a track, or the events. */
export function marksOf(clip: Binding, track: number): Binding<{ time: number }[]> {
  if (track === EVENTS) return clip.child('events', CLIP_FIELDS.events);
  return tracksOf(clip)
    .child(track, (CLIP_FIELDS.tracks as ListField).item)
    .child('keys', TRACK_FIELDS.keys);
}

export const markOf = (clip: Binding, track: number, index: number): Binding =>
  marksOf(clip, track).child(index, (marksOf(clip, track).field as ListField).item);

type Mark = JsonObject & { time: number };

/** The list with a mark in its place in time, and its index there. A key that is already at that time gets its values. */
export function withMark(marks: readonly Mark[], mark: Mark, isKey: boolean): { marks: Mark[]; index: number } {
  const twin = isKey ? marks.findIndex(({ time }) => Math.abs(time - mark.time) < 1e-3) : -1;
  const index = twin >= 0 ? twin : marks.filter(({ time }) => time <= mark.time).length;
  // A track whose keys all jump, as frames do, goes on that way.
  const isHeld = isKey && marks.length > 0 && marks.every(({ easing }) => easing === 'hold');
  const base = marks[twin] ?? (isHeld ? { easing: 'hold' } : {});
  return { marks: marks.toSpliced(index, twin >= 0 ? 1 : 0, { ...base, ...mark }), index };
}

/** Adds a key or an event, and chooses it. */
export function putMark(clip: Binding, track: number, mark: Mark, label: string): void {
  const list = marksOf(clip, track);
  const { marks, index } = withMark(list.value ?? [], mark, track !== EVENTS);
  setList(list, label, () => marks);
  useTimeline.setState({ chosen: { track, index }, time: mark.time, preview: 'held' });
}

export function addMark(clip: Binding, track: number, time: number, value?: KeyValue): void {
  const rounded = typeof value === 'number' ? tidy(value) : Array.isArray(value) ? value.map(tidy) : value;
  const mark = { time, ...(rounded !== undefined && { value: rounded }) };
  putMark(clip, track, mark, track === EVENTS ? 'Add event' : 'Set key');
}

export function removeMark(clip: Binding, track: number, index: number): void {
  setList(marksOf(clip, track), track === EVENTS ? 'Remove event' : 'Remove key', (items) => items.toSpliced(index, 1));
  useTimeline.setState({ chosen: undefined });
}
