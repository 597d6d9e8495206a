import { isJsonArray, isJsonObject, type Json, jsonEqual, own } from '@diorama/engine/base/json';
import { tidy } from '@diorama/engine/base/math/scalar';
import { completeValue } from '@diorama/engine/document/schema/field-values';
import type { Field, Fields } from '@diorama/engine/document/schema/fields';
import { animatorType, type Clip, type Key, type KeyValue } from '@diorama/engine/features/animator/schema';
import type { Binding } from '../../fields/binding';
import type { Place } from './targets';
import { EVENTS, useTimeline } from './timeline';

/** A clip as the panel reads it: complete, and with objects by their ids. */
export type ShownClip = Omit<Clip, 'tracks'> & { tracks: (Place & { keys: Key[] })[] };

type ListField = Extract<Field, { kind: 'list' }>;
const itemFields = (list: Field): Fields => ((list as ListField).item as Extract<Field, { kind: 'record' }>).fields;

export const CLIP_FIELDS = itemFields(animatorType.fields.clips);
const TRACK_FIELDS = itemFields(CLIP_FIELDS.tracks);

/** Without the values that are their field's default, as files have it. */
function lean(field: Field, value: Json): Json {
  if (field.kind === 'list' && isJsonArray(value)) return value.map((item) => lean(field.item, item));
  if (field.kind !== 'record' || !isJsonObject(value)) return value;
  const entries = Object.entries(value).flatMap(([name, each = null]) => {
    const child = own(field.fields, name);
    if (!child) return [[name, each]];
    return jsonEqual(completeValue(child, each), completeValue(child, undefined)) ? [] : [[name, lean(child, each)]];
  });
  return Object.fromEntries(entries);
}

export function setList<T>(list: Binding<T[]>, label: string, change: (items: T[]) => T[]): void {
  list.set((items) => lean(list.field, change(items) as Json) as T[], label);
}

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

/** Adds a key or an event in its place in time, and chooses it. A key that is already there gets the new value. */
export function addMark(clip: Binding, track: number, time: number, value?: KeyValue): void {
  const list = marksOf(clip, track);
  const marks = list.value ?? [];
  const twin = track === EVENTS ? -1 : marks.findIndex((mark) => Math.abs(mark.time - time) < 1e-3);
  const index = twin >= 0 ? twin : marks.filter((mark) => mark.time <= time).length;
  const rounded = typeof value === 'number' ? tidy(value) : value?.map(tidy);
  const mark = { ...marks[twin], time, ...(rounded !== undefined && { value: rounded }) };
  setList(list, track === EVENTS ? 'Add event' : 'Set key', (items) => items.toSpliced(index, twin >= 0 ? 1 : 0, mark));
  useTimeline.setState({ chosen: { track, index }, time, preview: 'held' });
}

export function removeMark(clip: Binding, track: number, index: number): void {
  setList(marksOf(clip, track), track === EVENTS ? 'Remove event' : 'Remove key', (items) => items.toSpliced(index, 1));
  useTimeline.setState({ chosen: undefined });
}
