import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../base/json';
import type { Affine } from '../../base/math/affine';
import { EASINGS, type Easing } from '../../base/math/easing';
import type { Finding } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { namesInList, secondArgumentOf, targetNamedBy } from '../../document/schema/field-walk';
import { type DataOf, type Field, field, type NameSet } from '../../document/schema/fields';
import { rebaseValue } from '../../document/schema/rebase';
import { defineComponentType } from '../../document/schema/schema';

/** A number, or the numbers of a vector or a colour. */
export type Numbers = number | number[];
/** An object is named by its id in files, and is an entity in a running world. */
export type KeyValue = Numbers | boolean | string | { object: string | number };

export const isNumbers = (value: unknown): value is Numbers => typeof value === 'number' || Array.isArray(value);

/** Values of one shape can be keys of one track. */
export const shapeOfKey = (value: unknown): string => (isNumbers(value) ? String([value].flat().length) : typeof value);

function isKeyValue(value: Json): boolean {
  if (isJsonObject(value)) return typeof value.object === 'string';
  if (isJsonArray(value)) return value.length > 0 && value.every(Number.isFinite);
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

const FILE_KEY = field.asset([''], { doc: 'A file.' });
const OBJECT_KEY = field.record({ object: field.object({ doc: 'An object.' }) }, { doc: 'An object.' });

/** As in a script, text that is a whole project path means that file. */
function referenceIn(value: Json): Field | undefined {
  if (typeof value === 'string') return /^\/.*\.\w+$/.test(value) ? FILE_KEY : undefined;
  return isJsonObject(value) ? OBJECT_KEY : undefined;
}

const TIME = { min: 0, step: 0.01, unit: 's' } as const;

export const keyFields = {
  time: field.number(0, { doc: 'From the start of the clip.', ...TIME }),
  value: field.custom<KeyValue>(0, {
    doc: 'What the field is at that time.',
    widget: 'json',
    fault: (value) =>
      isKeyValue(value) ? undefined : 'must be a number, a list of numbers, true, false, text or { "object": "id" }',
    shapeOf: referenceIn,
  }),
  easing: field.choice<Easing | 'hold'>('linear', ['hold', ...(Object.keys(EASINGS) as Easing[])], {
    doc: 'The curve of the change from this key to the next. Hold keeps the value, and then jumps.',
    widget: 'easing',
  }),
};

/** Keys hold local values, so they must change when the object gets another parent. */
function rebaseTrack(track: JsonObject, change: Affine): JsonObject | undefined {
  const { field: path = 'position', keys } = track;
  if (!isJsonArray(keys) || !keys.every(isJsonObject)) return track;
  const rebased = keys.map((key) => ({ ...key, value: rebaseValue(String(path), key.value ?? 0, change) }));
  return rebased.some(({ value }) => value === undefined) ? undefined : { ...track, keys: rebased };
}

export const CLIP_NAMES: NameSet = {
  namesIn: ({ clips }): Map<string, string> => namesInList(fields.clips, clips, 'name'),
  isNameAfter: secondArgumentOf('animator\\.play'),
};

const trackFields = {
  object: field.object({ doc: "The object that it changes. With none, the animator's own.", rebase: rebaseTrack }),
  component: field.string('', {
    doc: 'The id of one of its components. With none, the object itself.',
    componentOf: 'object',
  }),
  field: field.string('position', { doc: 'Any field, or a part of one, as in position[1].' }),
  keys: field.list(field.record(keyFields, { doc: 'A value at a time.' }), {
    doc: "The field's values at moments of the clip, in any order.",
    itemLabel: 'Key',
    standsFor: { target: targetNamedBy, key: 'value' },
  }),
};

export const eventFields = {
  time: keyFields.time,
  name: field.string('event', { doc: "The id in the animation_event that the animator's object gets." }),
};

const clipFields = {
  name: field.string('clip', { doc: 'What scripts call it.' }),
  duration: field.number(1, { doc: 'How long it takes.', ...TIME, min: 0.001 }),
  playback: field.choice('once', ['once', 'loop', 'pingpong'], {
    doc: 'At its end, the clip stops, starts again, or plays backward.',
  }),
  tracks: field.list(field.record(trackFields, { doc: 'The keys of one field.' }), {
    doc: 'One track for each field that the clip changes.',
    itemLabel: 'Track',
    shownWhen: () => false,
  }),
  events: field.list(field.record(eventFields, { doc: 'A name at a time.' }), {
    doc: 'Moments at which the message animation_event is posted.',
    itemLabel: 'Event',
    shownWhen: () => false,
  }),
};

const fields = {
  autoplay: field.boolean(true, { doc: 'Plays a clip as soon as it appears.' }),
  clip: field.string('', {
    doc: 'The clip that it starts with. Left empty, it is the first.',
    scriptType: 'hash',
    refersTo: { names: CLIP_NAMES, in: 'self' },
    shownWhen: ({ autoplay }) => autoplay === true,
  }),
  speed: field.number(1, { doc: 'Multiplies the speed of its clips.', min: 0, step: 0.05 }),
  clips: field.list(field.record(clipFields, { doc: 'Keys and events on one timeline.' }), {
    doc: 'What it can play. The Timeline panel edits their keys.',
    itemLabel: 'Clip',
    default: [{}],
    inFile: true,
  }),
};

export type AnimatorData = DataOf<typeof fields>;
export type Clip = AnimatorData['clips'][number];
export type Track = Clip['tracks'][number];
export type Key = Track['keys'][number];

function noSuchClip(clips: readonly Clip[], name: string): string {
  const names = clips.map((clip) => clip.name);
  return `The animator has no clip "${name}".${didYouMean(name, names) || ` It has ${names.join(', ') || 'none'}.`}`;
}

function validate({ clip, clips }: AnimatorData): Finding[] {
  const findings: Finding[] = [];
  const error = (name: string, message: string): unknown => findings.push({ severity: 'error', field: name, message });
  if (clip !== '' && !clips.some(({ name }) => name === clip)) error('clip', noSuchClip(clips, clip));
  for (const [i, { name, tracks }] of clips.entries()) {
    if (clips.findIndex((other) => other.name === name) < i)
      error(`clips[${i}].name`, `There is already a clip "${name}". Choose another name.`);
    for (const [k, { keys }] of tracks.entries()) {
      if (new Set(keys.map(({ value }) => shapeOfKey(value))).size > 1)
        error(
          `clips[${i}].tracks[${k}].keys`,
          'The keys of one track must all be of one kind, and have as many numbers.',
        );
    }
  }
  return findings;
}

export const animatorType = defineComponentType({
  name: 'animator',
  label: 'Animator',
  doc: 'Changes any field over time, by keys on a timeline.',
  icon: 'diamond',
  category: 'Visuals',
  fields,
  names: [CLIP_NAMES],
  validate,
});

export const schema: FeatureSchema = { name: 'animator', components: [animatorType] };
