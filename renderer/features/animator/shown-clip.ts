import { parseFieldPath, valueAt } from '@diorama/engine/base/field-path';
import { isJsonArray, type Json, type JsonObject } from '@diorama/engine/base/json';
import { tidy } from '@diorama/engine/base/math/scalar';
import { flatId } from '@diorama/engine/document/model/ids';
import { editValues } from '@diorama/engine/document/schema/field-edit';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import type { Fields } from '@diorama/engine/document/schema/fields';
import { animatableField, isStepped, storedFromKey } from '@diorama/engine/features/animator/fields';
import { isNumbers } from '@diorama/engine/features/animator/schema';
import { sample, withinRules } from '@diorama/engine/features/animator/tracks';
import type { Editor } from '../../core/editor';
import type { Item } from '../../core/selection';
import type { Binding } from '../../fields/binding';
import { isShaped } from '../../fields/stored-lists';
import { bindItems } from '../../panels/properties/subjects';
import { CLIPS, type ShownClip } from './clip-edits';
import { shownAnimator, useTimeline } from './timeline';

export type ShownTrack = ShownClip['tracks'][number];

/** The clip that the Timeline shows, as it is now. */
export interface OpenClip {
  animator: Item;
  binding: Binding;
  tracks: ShownTrack[];
  /** The playhead, to the millisecond. */
  time: number;
}

export function openClip(editor: Editor): OpenClip | undefined {
  const [{ scene }, animator, { clip: index, time }] = [editor, shownAnimator(editor), useTimeline.getState()];
  const clips = scene && animator && bindItems(editor, scene, [animator]).child('clips', CLIPS);
  const clip = clips && isShaped(clips.value, CLIPS) ? (clips.value as unknown as ShownClip[])[index] : undefined;
  return (
    animator &&
    clips &&
    clip && { animator, binding: clips.child(index, CLIPS.item), tracks: clip.tracks, time: Number(time.toFixed(3)) }
  );
}

/** Whether a track changes this object itself, or this component of it. */
export const isTrackOf = (
  { animator }: OpenClip,
  track: ShownTrack,
  { object, component }: Omit<Item, 'address'>,
): boolean => (flatId(track.object) || animator.object.id) === object.id && track.component === (component?.id ?? '');

/** A rotation's three angles, where its value may be a plain one about z. */
export const anglesOf = (value: Json | undefined): number[] =>
  isJsonArray(value) ? (value as number[]) : [0, 0, Number(value)];

/** Complete values with one field, or one part of it, replaced. A path that leads nowhere changes nothing. */
export function withValue(fields: Fields, values: JsonObject, path: string, value: Json | undefined): JsonObject {
  const steps = parseFieldPath(path);
  const isAngle = steps.length === 2 && fields[steps[0]]?.kind === 'rotation';
  try {
    const before = isAngle ? { ...values, [steps[0]]: anglesOf(values[steps[0]]) } : values;
    return completeValues(fields, editValues(fields, before, {}, steps, value));
  } catch {
    return values;
  }
}

/** `values` as these tracks of theirs leave them at a time. */
export function valuesAt(fields: Fields, values: JsonObject, tracks: readonly ShownTrack[], time: number): JsonObject {
  return tracks.reduce((shown, track) => {
    const [field, value] = [animatableField(fields, track.field), sample(track.keys, time)];
    if (!field || value === undefined || isStepped(field) === isNumbers(value)) return shown;
    if (!isNumbers(value)) return withValue(fields, shown, track.field, storedFromKey(value));
    const [fitted, current] = [withinRules(field, value), valueAt(shown, parseFieldPath(track.field))];
    if (typeof fitted === 'number') return withValue(fields, shown, track.field, tidy(fitted));
    // A short list leaves the rest as it is, as a position without z does.
    const rest = isJsonArray(current) ? current.slice(fitted.length) : [];
    return withValue(fields, shown, track.field, [...fitted.map(tidy), ...rest]);
  }, values);
}
