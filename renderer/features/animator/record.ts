// While the Timeline records, an edit of a field becomes a key at the playhead, and the scene keeps its own value.
import { isWithinField, joinFieldPath, parseFieldPath, valueAt } from '@diorama/engine/base/field-path';
import { isJsonArray, type Json, type JsonObject, jsonEqual } from '@diorama/engine/base/json';
import { tidy } from '@diorama/engine/base/math/scalar';
import type { Command, CommandOf } from '@diorama/engine/document/commands/command';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { flatId } from '@diorama/engine/document/model/ids';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import type { Fields } from '@diorama/engine/document/schema/fields';
import { animatableField } from '@diorama/engine/features/animator/fields';
import { animatorType, type Key, type KeyValue } from '@diorama/engine/features/animator/schema';
import type { Redirect } from '../../core/editing/edit-redirect';
import type { Editor } from '../../core/editor';
import { lean } from '../../fields/lean';
import { tracksOf, withMark } from './clip-edits';
import { anglesOf, isTrackOf, type OpenClip, openClip, type ShownTrack, valuesAt, withValue } from './shown-clip';
import { keyFromStored, sourceOf } from './targets';
import { useTimeline } from './timeline';

type FieldEdit = CommandOf<'set' | 'reset'>;

const isFieldEdit = (command: Command): command is FieldEdit => command.op === 'set' || command.op === 'reset';

/** The key that gives a track these values. `like` is one of its keys, since all of them must have one shape. */
function keyValueOf(fields: Fields, values: JsonObject, path: string, like?: KeyValue): KeyValue {
  const steps = parseFieldPath(path);
  const isRotation = fields[steps[0]]?.kind === 'rotation';
  const angles = isRotation && anglesOf(values[steps[0]]);
  if (angles && (steps.length > 1 || typeof like === 'number')) return tidy(angles[Number(steps[1] ?? 2)]);
  const value = angles && like !== undefined ? angles : (valueAt(values, steps) ?? 0);
  if (isJsonArray(value)) return (value as number[]).slice(0, Array.isArray(like) ? like.length : undefined).map(tidy);
  return keyFromStored(animatableField(fields, path), value);
}

/** The vector or colour that a path is one number of, or else the path itself. */
function wholeOf(fields: Fields, path: string): string {
  const steps = parseFieldPath(path);
  const parent = steps.slice(0, -1).reduce<string>(joinFieldPath, '');
  return typeof steps.at(-1) === 'number' && animatableField(fields, parent) ? parent : path;
}

/** The paths of the changed numbers of a field that none of its tracks sets. */
function unkeyedParts(
  fields: Fields,
  path: string,
  tracks: readonly ShownTrack[],
  before: JsonObject,
  after: JsonObject,
): string[] {
  const isRotation = fields[path]?.kind === 'rotation';
  const [old, now] = [before, after]
    .map((values) => valueAt(values, parseFieldPath(path)))
    .map((value) => (isRotation ? anglesOf(value) : value));
  const sets = ({ field, keys: [key] }: ShownTrack, i: number): boolean =>
    field === path
      ? Array.isArray(key?.value)
        ? i < key.value.length
        : !key || i === 2
      : parseFieldPath(field).at(-1) === i;
  if (!isJsonArray(old) || !isJsonArray(now)) return [];
  return now.flatMap((part, i) =>
    part === old[i] || tracks.some((track) => sets(track, i)) ? [] : joinFieldPath(path, i),
  );
}

/** The clip's tracks with the edit keyed in them, or undefined for an edit that no key can make. */
function recordEdit(
  scene: ExpandedScene,
  clip: OpenClip,
  tracks: ShownTrack[],
  edit: FieldEdit,
): ShownTrack[] | undefined {
  const { animator, time } = clip;
  const object = scene.byId(flatId(edit.object));
  const component = object?.components.find(({ id }) => id === edit.component);
  const { fields, values: stored } = sourceOf(object, edit.component ?? '');
  if (!object || (edit.scene ?? scene.path) !== scene.path || !animatableField(fields, edit.field)) return undefined;
  // Clips, and whatever else only a panel of its own edits, are no part of a pose.
  const { kind, shownWhen } = fields[parseFieldPath(edit.field)[0]];
  const isHidden = (kind === 'list' || kind === 'record') && shownWhen?.(stored) === false;
  if (component?.type?.name === animatorType.name || isHidden) return undefined;

  const path = wholeOf(fields, edit.field);
  const own = tracks.filter(
    (track) => isTrackOf(clip, track, { object, component }) && isWithinField(track.field, path),
  );
  const before = valuesAt(fields, stored, own, time);
  const inherited = valueAt(completeValues(fields, (component ?? object).inherited), parseFieldPath(edit.field));
  const after = withValue(fields, before, edit.field, edit.op === 'set' ? edit.value : inherited);

  const keyed = (track: ShownTrack): ShownTrack => {
    const [was, value] = [before, after].map((values) => keyValueOf(fields, values, track.field, track.keys[0]?.value));
    if (jsonEqual(was, value) && track.keys.length > 0) return track;
    return { ...track, keys: withMark(track.keys, { time, value }, true).marks as Key[] };
  };
  // A new track starts from the scene's own value, so that the first recorded key already makes a change.
  const place = {
    object: object.address === animator.object.address ? '' : object.id.slice(1),
    component: edit.component ?? '',
  };
  const isChanged = !jsonEqual(valueAt(before, parseFieldPath(path)), valueAt(after, parseFieldPath(path)));
  const added = (own.length > 0 ? unkeyedParts(fields, path, own, before, after) : isChanged ? [path] : []).map(
    (field) => {
      const value = keyValueOf(fields, before, field, keyValueOf(fields, after, field));
      return keyed({ ...place, field, keys: [{ time: 0, value, easing: 'linear' }] });
    },
  );
  return [...tracks.map((track) => (own.includes(track) ? keyed(track) : track)), ...added];
}

/** Every update of a gesture starts from the clip as the gesture found it, so a drag makes one key and one undo step. */
export function recordEdits(editor: Editor, path: string): Redirect | undefined {
  const { scene } = editor;
  const isRecording = useTimeline.getState().isRecording && !editor.store.getState().showsGame;
  const clip = isRecording && scene?.path === path ? openClip(editor) : undefined;
  if (!scene || !clip) return undefined;
  return (commands) => {
    // An edit that also adds, copies or moves things in the outline is no pose.
    if (!commands.every(isFieldEdit)) return commands;
    let { tracks } = clip;
    const rest = commands.filter((command) => {
      const recorded = recordEdit(scene, clip, tracks, command);
      tracks = recorded ?? tracks;
      return !recorded;
    });
    if (rest.length === commands.length) return commands;
    // A new key may take the chosen one's index.
    useTimeline.setState({ preview: 'held', time: clip.time, chosen: undefined });
    const list = tracksOf(clip.binding);
    const written = tracks.map((track) => ({ ...track, object: track.object.replace(/^\//, '') }));
    return jsonEqual(tracks as Json, clip.tracks as Json)
      ? rest
      : [...rest, list.subjects[0].command(list.path, lean(list.field, written as Json))];
  };
}
