import { isJsonObject, type Json, type JsonObject } from '@diorama/engine/base/json';
import { parseClipboard, writeClipboard } from '../../core/editing/system-clipboard';
import type { Edits } from '../../core/focus';
import type { Binding } from '../../fields/binding';
import { toast } from '../../ui/toast';
import { marksOf, putMark, removeMark } from './clip-edits';
import { snapStepOf } from './Lane';
import { EVENTS, useTimeline } from './timeline';

const shapeOf = (value: Json | undefined): number | string =>
  Array.isArray(value) ? value.length : typeof (value ?? 0);

/** A key goes on the chosen key's track, or else on the track that it came from, at the playhead. */
function paste(clip: Binding, time: number, text: string): void {
  const { key, event, track: source } = parseClipboard(text);
  const chosen = useTimeline.getState().chosen?.track ?? EVENTS;
  const track = chosen === EVENTS ? Number(source) : chosen;
  const keys = track >= 0 ? (marksOf(clip, track).value as JsonObject[] | undefined) : undefined;
  if (isJsonObject(event)) putMark(clip, EVENTS, { ...event, time }, 'Paste event');
  else if (!isJsonObject(key)) toast('info', 'The clipboard holds no key or event.');
  else if (keys?.every(({ value }) => shapeOf(value) === shapeOf(key.value)))
    putMark(clip, track, { ...key, time }, 'Paste key');
  else toast('info', 'Choose a key on a track that takes this kind of value, and paste again.');
}

/** What the editing keys do to the chosen key or event. */
export function markEdits(clip: Binding, duration: number): Edits {
  const { chosen, time: playhead } = useTimeline.getState();
  const time = Number(Math.min(playhead, duration).toFixed(3));
  const marks = (chosen && marksOf(clip, chosen.track).value) ?? [];
  const mark = chosen && marks[chosen.index];
  const edits: Edits = { paste: (text) => paste(clip, time, text) };
  if (!chosen || !mark) return edits;
  const { track, index } = chosen;
  const copy = (): void => writeClipboard(track === EVENTS ? { event: mark } : { key: mark, track });
  const remove = (): void => removeMark(clip, track, index);
  // A duplicate goes at the playhead, or at the first step after it that has no mark yet.
  const step = snapStepOf(duration);
  const steps = Array.from({ length: marks.length + 1 }, (_, i) => Number((time + i * step).toFixed(3)));
  const free = steps.find((at) => at <= duration && marks.every((other) => Math.abs(other.time - at) >= step / 2));
  return {
    ...edits,
    copy,
    cut() {
      copy();
      remove();
    },
    delete: remove,
    duplicate: free !== undefined && (() => putMark(clip, track, { ...mark, time: free }, 'Duplicate')),
    deselect: () => useTimeline.setState({ chosen: undefined }),
  };
}
