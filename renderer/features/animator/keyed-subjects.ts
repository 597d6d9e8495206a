import { useEditor } from '../../core/context';
import type { Item } from '../../core/selection';
import type { Subject } from '../../fields/binding';
import { isTrackOf, openClip, valuesAt } from './shown-clip';
import { sourceOf } from './targets';
import { useTimeline } from './timeline';

/** Marks the fields that the Timeline's clip changes. While it records, they show what the clip makes them. */
export function useKeyedSubjects(items: readonly Item[], subjects: readonly Subject[]): readonly Subject[] {
  const editor = useEditor();
  const clip = openClip(editor);
  const tracks = clip?.tracks.length
    ? items.map((item) => clip.tracks.filter((track) => isTrackOf(clip, track, item)))
    : [];
  const isKeyed = tracks.some((own) => own.length > 0);
  // A card with nothing keyed does not follow the playhead.
  useTimeline(
    ({ shown, clip: index, time, isRecording }) => `${shown?.address} ${index} ${isKeyed && `${time} ${isRecording}`}`,
  );
  if (!clip || !isKeyed) return subjects;
  return subjects.map((subject, i) => {
    const own = tracks[i];
    const keyed = new Map(
      own.map(({ field, keys }) => [field, keys.some(({ time }) => Math.abs(time - clip.time) < 1e-3)]),
    );
    if (own.length === 0 || !useTimeline.getState().isRecording) return { ...subject, keyed };
    const { fields, values } = sourceOf(items[i].object, items[i].component?.id ?? '');
    return { ...subject, keyed, values: { ...subject.values, ...valuesAt(fields, values, own, clip.time) } };
  });
}
