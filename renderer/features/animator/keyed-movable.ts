import { parseFieldPath } from '@diorama/engine/base/field-path';
import { jsonEqual } from '@diorama/engine/base/json';
import type { Rotation, Vec3 } from '@diorama/engine/base/math/quaternion';
import { tidy } from '@diorama/engine/base/math/scalar';
import type { Command } from '@diorama/engine/document/commands/command';
import { isNumbers } from '@diorama/engine/features/animator/schema';
import { sample } from '@diorama/engine/features/animator/tracks';
import type { Editor } from '../../core/editor';
import type { Binding } from '../../fields/binding';
import { lean } from '../../fields/lean';
import type { Stage } from '../../viewport/stage';
import type { Movable, PoseChanges } from '../../viewport/tools/movables';
import { marksOf, withMark } from './clip-edits';
import { isTrackOf, type OpenClip, openClip } from './shown-clip';
import { useTimeline } from './timeline';

type PoseField = keyof PoseChanges;

/** A track that sets some of a transform's numbers, as it stands at the playhead. */
interface PoseTrack {
  keys: Binding<{ time: number }[]>;
  field: PoseField;
  /** Which of the field's three numbers it sets, and to what. */
  axes: number[];
  values: number[];
  isScalar: boolean;
}

let isMoving = false;

/** Whether the edit being applied comes from a tool that moves what the preview shows. Such an edit is not hidden by it. */
export const isMovingInPreview = (): boolean => isMoving;

/** A plain angle is a turn about z. */
const partsOf = (value: number | number[]): number[] => (typeof value === 'number' ? [0, 0, value] : [...value]);

/** `like` says whether a rotation is written as a plain angle. */
const fromParts = (parts: number[], like: number | number[]): number | number[] =>
  typeof like === 'number' && parts[0] === 0 && parts[1] === 0 ? parts[2] : parts;

function poseTracks(clip: OpenClip, { item }: Movable): PoseTrack[] {
  return clip.tracks.flatMap((track, i) => {
    const [field, axis] = parseFieldPath(track.field) as [PoseField, number?];
    const value = sample(track.keys, clip.time);
    if (!isTrackOf(clip, track, item) || !isNumbers(value) || !['position', 'rotation', 'scale'].includes(field))
      return [];
    const isScalar = typeof value === 'number';
    const first = axis ?? (isScalar && field === 'rotation' ? 2 : 0);
    const values = [value].flat().slice(0, 3 - first);
    return { keys: marksOf(clip.binding, i), field, axes: values.map((_, k) => first + k), values, isScalar };
  });
}

function keyCommand({ keys, axes, isScalar }: PoseTrack, time: number, parts: number[]): Command {
  const values = axes.map((axis) => tidy(parts[axis]));
  const { marks } = withMark(keys.value ?? [], { time, value: isScalar ? values[0] : values }, true);
  return keys.subjects[0].command(keys.path, lean(keys.field, marks));
}

/**
 * While a clip is previewed, the tools start from what it shows. A number that a track sets gets a key at the playhead,
 * and any other is changed in the scene, so the preview's values never end up there.
 */
export function keyedMovable(movable: Movable, stage: Stage, editor: Editor): Movable | undefined {
  const { preview, isRecording } = useTimeline.getState();
  const clip = preview === 'off' || stage.preview.scene !== editor.scene ? undefined : openClip(editor);
  if (!clip) return undefined;
  const { time } = clip;
  const tracks = poseTracks(clip, movable);
  const shownParts = (field: PoseField): number[] => {
    const parts = partsOf(movable[field]);
    for (const { axes, values } of tracks.filter((track) => track.field === field))
      for (const [k, axis] of axes.entries()) parts[axis] = values[k];
    return parts;
  };
  const changeField = (field: PoseField, parts: number[]): Command[] => {
    const [shown, stored] = [shownParts(field), partsOf(movable[field])];
    const own = tracks.filter((track) => track.field === field);
    const moved = own.filter(({ axes }) => axes.some((axis) => Math.abs(parts[axis] - shown[axis]) > 1e-6));
    const unkeyed = parts.map((part, axis) => (own.some(({ axes }) => axes.includes(axis)) ? stored[axis] : part));
    return [
      ...moved.map((track) => keyCommand(track, time, parts)),
      ...(jsonEqual(unkeyed, stored) ? [] : movable.change({ [field]: fromParts(unkeyed, movable[field]) })),
    ];
  };
  return {
    ...movable,
    position: shownParts('position') as Vec3,
    rotation: fromParts(shownParts('rotation'), movable.rotation) as Rotation,
    scale: shownParts('scale') as Vec3,
    change(changes) {
      // Recording turns every edit into keys by itself.
      if (isRecording) return movable.change(changes);
      // The tool applies the commands before it returns to the event loop.
      isMoving = true;
      queueMicrotask(() => {
        isMoving = false;
      });
      // A new key may take the chosen one's index.
      useTimeline.setState({ preview: 'held', time, chosen: undefined });
      return Object.entries(changes).flatMap(([field, value]) => changeField(field as PoseField, partsOf(value)));
    },
  };
}
