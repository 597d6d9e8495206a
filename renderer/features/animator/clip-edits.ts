import { isJsonArray, isJsonObject, type Json, type JsonObject, jsonEqual, own } from '@diorama/engine/base/json';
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

export const CLIPS = animatorType.fields.clips as ListField;

/** Whether the clips can be laid out. A number that is out of range does not prevent that. */
export function isShaped(value: Json | undefined, field: Field = CLIPS): boolean {
  if (field.kind === 'list') return isJsonArray(value) && value.every((item) => isShaped(item, field.item));
  if (field.kind === 'record')
    return isJsonObject(value) && Object.entries(field.fields).every(([name, child]) => isShaped(value[name], child));
  return field.kind === 'custom' || typeof value === typeof field.default;
}

/** Without the values that are their field's default, as files have it. */
export function lean(field: Field, value: Json): Json {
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

type Mark = JsonObject & { time: number };

/** The list with a mark in its place in time, and its index there. A key that is already at that time gets its values. */
export function withMark(marks: readonly Mark[], mark: Mark, isKey: boolean): { marks: Mark[]; index: number } {
  const twin = isKey ? marks.findIndex(({ time }) => Math.abs(time - mark.time) < 1e-3) : -1;
  const index = twin >= 0 ? twin : marks.filter(({ time }) => time <= mark.time).length;
  return { marks: marks.toSpliced(index, twin >= 0 ? 1 : 0, { ...marks[twin], ...mark }), index };
}

/** Adds a key or an event, and chooses it. */
export function putMark(clip: Binding, track: number, mark: Mark, label: string): void {
  const list = marksOf(clip, track);
  const { marks, index } = withMark(list.value ?? [], mark, track !== EVENTS);
  setList(list, label, () => marks);
  useTimeline.setState({ chosen: { track, index }, time: mark.time, preview: 'held' });
}

export function addMark(clip: Binding, track: number, time: number, value?: KeyValue): void {
  const rounded = typeof value === 'number' ? tidy(value) : value?.map(tidy);
  const mark = { time, ...(rounded !== undefined && { value: rounded }) };
  putMark(clip, track, mark, track === EVENTS ? 'Add event' : 'Set key');
}

export function removeMark(clip: Binding, track: number, index: number): void {
  setList(marksOf(clip, track), track === EVENTS ? 'Remove event' : 'Remove key', (items) => items.toSpliced(index, 1));
  useTimeline.setState({ chosen: undefined });
}
