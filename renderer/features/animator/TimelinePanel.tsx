import './timeline.css';
import type { Json } from '@diorama/engine/base/json';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { freeName } from '@diorama/engine/document/model/ids';
import { isStepped } from '@diorama/engine/features/animator/fields';
import { timeIn } from '@diorama/engine/features/animator/playback';
import { type Clip, shapeOfKey } from '@diorama/engine/features/animator/schema';
import { sample } from '@diorama/engine/features/animator/tracks';
import { type CSSProperties, type MouseEvent, type ReactNode, useEffect } from 'react';
import { useActiveScene, useEditor } from '../../core/context';
import { type Item, selectedObjects } from '../../core/selection';
import { usePanelScope } from '../../core/use-scope';
import type { Binding } from '../../fields/binding';
import { NumberInput } from '../../fields/NumberInput';
import { Select } from '../../fields/simple-widgets';
import { isShaped, setList } from '../../fields/stored-lists';
import { bindItems } from '../../panels/properties/subjects';
import { Button, EmptyState, IconButton } from '../../ui/controls';
import { useEvents } from '../../ui/hooks';
import { anchorOf, openMenu } from '../../ui/menu';
import { openPicker } from '../../ui/picker';
import { addMark, CLIP_FIELDS, CLIPS, type ShownClip, tracksOf } from './clip-edits';
import { Lane, scrubFrom } from './Lane';
import { MarkFields } from './MarkFields';
import { markEdits } from './mark-edits';
import { type Place, placesOf, resolveTarget, type Target } from './targets';
import { EVENTS, endPreview, shownAnimator, useTimeline } from './timeline';

/** Runs the playhead while the preview plays. A clip that plays once starts over, so that it can be watched. */
function usePlayback({ duration, playback }: ShownClip): void {
  const isPlaying = useTimeline(({ preview }) => preview === 'playing');
  useEffect(() => {
    if (!isPlaying) return undefined;
    const start = performance.now() - useTimeline.getState().time * 1000;
    const clip = { duration, playback: playback === 'once' ? 'loop' : playback } as Clip;
    let request = requestAnimationFrame(function advance(): void {
      useTimeline.setState({ time: timeIn(clip, (performance.now() - start) / 1000) });
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, duration, playback]);
}

function Ruler({ duration }: { duration: number }): ReactNode {
  const [time, preview] = [useTimeline((state) => state.time), useTimeline((state) => state.preview)];
  const step = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30].find((each) => duration / each <= 5) ?? duration / 4;
  const ticks = Array.from({ length: Math.floor(duration / step + 1e-6) + 1 }, (_, i) => Number((i * step).toFixed(2)));
  const at = (seconds: number): { left: string } => ({ left: `${Math.min(1, seconds / duration) * 100}%` });
  return (
    <>
      <span className="faint timeline-time">
        {preview === 'off' ? 'Drag the ruler to preview' : `${time.toFixed(2)} s`}
      </span>
      <div className="timeline-lane ruler" data-testid="ruler" onPointerDown={(event) => scrubFrom(event, duration)}>
        {ticks.map((tick) => (
          <span key={tick} style={at(tick)}>
            {tick}
          </span>
        ))}
        <div className="timeline-playhead" data-preview={preview} style={at(time)} />
      </div>
    </>
  );
}

function ClipEditor({
  scene,
  item,
  clips,
  index,
}: {
  scene: ExpandedScene;
  item: Item;
  clips: Binding<ShownClip[]>;
  index: number;
}): ReactNode {
  const editor = useEditor();
  const preview = useTimeline((state) => state.preview);
  const isRecording = useTimeline((state) => state.isRecording);
  const all = clips.value ?? [];
  const [clip, binding] = [all[index], clips.child(index, CLIPS.item)];
  const { tracks } = clip;
  const duration = Math.max(clip.duration, 0.001);
  const targets = tracks.map((track) => resolveTarget(scene, item.object, track));
  usePlayback({ ...clip, duration });
  // The Edit menu follows the choice.
  useTimeline((state) => state.chosen);
  usePanelScope({ history: scene.path, edits: () => markEdits(binding, duration) });

  // Keys that a shortened clip no longer reaches keep their places, on a part of the lanes that is greyed out.
  const span = [...tracks.flatMap(({ keys }) => keys), ...clip.events].reduce(
    (end, { time }) => Math.max(end, time),
    duration,
  );
  const now = (): number => Number(Math.min(useTimeline.getState().time, span).toFixed(3));
  const chooseField = (event: MouseEvent | Element, use: (place: Place, target: Target) => void): void => {
    const objects = new Set([...selectedObjects(editor), item.object, ...scene.descendants(item.object.address)]);
    const items = [...objects].flatMap((object) =>
      placesOf(item.object, object).map((place) => {
        const target = resolveTarget(scene, item.object, place);
        const detail = `${object.id.slice(1)}${place.component && `#${place.component}`}`;
        return { label: target.label, detail, group: detail, run: () => use(place, target) };
      }),
    );
    openPicker({
      anchor: anchorOf('currentTarget' in event ? event.currentTarget : event),
      placeholder: 'Choose a field to animate',
      items,
    });
  };
  const addTrack = (place: Place, { field, value = 0 }: Target): void => {
    // Whole numbers such as frames are mostly meant to jump.
    const easing = field?.kind === 'number' && field.integer ? ('hold' as const) : ('linear' as const);
    setList(tracksOf(binding), 'Add track', (items) => [...items, { ...place, keys: [{ time: 0, value, easing }] }]);
    useTimeline.setState({ chosen: { track: tracks.length, index: 0 } });
  };
  /** The keys keep their times, and their values too if the new field takes the same kind. */
  const changeField = (track: number, place: Place, { field, value = 0 }: Target): void => {
    const fits = (key: { value: Json }): boolean =>
      (targets[track].field ?? field)?.kind === field?.kind &&
      shapeOfKey(key.value) === shapeOfKey(value) &&
      typeof value !== 'string';
    setList(tracksOf(binding), 'Change track', (items) =>
      items.with(track, {
        ...items[track],
        ...place,
        keys: items[track].keys.map((key) => (fits(key) ? key : { ...key, value })),
      }),
    );
  };
  const addKey = (track: number, time: number): void =>
    addMark(binding, track, time, sample(tracks[track].keys, time) ?? targets[track].value ?? 0);
  const showMenu = ({ currentTarget }: MouseEvent, track: number): void =>
    openMenu(anchorOf(currentTarget), [
      {
        label: "Key the scene's own value here",
        icon: 'diamond-plus',
        run: () => addMark(binding, track, now(), targets[track].value),
      },
      {
        label: 'Change Its Field…',
        icon: 'replace',
        run: () => chooseField(currentTarget, (place, target) => changeField(track, place, target)),
      },
      {
        label: 'Remove Track',
        icon: 'trash',
        run: () => setList(tracksOf(binding), 'Remove track', (items) => items.toSpliced(track, 1)),
      },
    ]);
  const addClip = (): void => {
    setList(clips, 'Add clip', (items) => [
      ...items,
      { name: freeName('clip', (name) => all.some((each) => each.name === name)) } as ShownClip,
    ]);
    useTimeline.setState({ clip: all.length, chosen: undefined, time: 0 });
  };

  return (
    <section className="panel" aria-label="Timeline">
      <div className="toolbar timeline-toolbar">
        <IconButton
          icon={preview === 'playing' ? 'pause' : 'play'}
          label={preview === 'playing' ? 'Pause the clip' : 'Play the clip'}
          onClick={() => useTimeline.setState({ preview: preview === 'playing' ? 'held' : 'playing' })}
        />
        <IconButton
          icon="square"
          label="End the preview"
          disabled={preview === 'off'}
          onClick={() => useTimeline.setState({ preview: 'off', isRecording: false, time: 0 })}
        />
        <IconButton
          icon="circle-dot"
          className="timeline-record"
          label="Record keys from edits"
          pressed={isRecording}
          onClick={() => useTimeline.setState({ isRecording: !isRecording, preview: 'held' })}
        />
        <span className="divider" />
        <Select
          label="Clip to edit"
          value={clip.name}
          options={[...new Set(all.map(({ name }) => name))]}
          nameOf={String}
          onChange={(name) =>
            useTimeline.setState({ clip: all.findIndex((each) => each.name === name), chosen: undefined })
          }
        />
        <IconButton small icon="plus" label="Add a clip" onClick={addClip} />
        <NumberInput
          label="Clip duration"
          editable={binding.child<number>('duration', CLIP_FIELDS.duration)}
          rules={{ above: 0, step: 0.05, unit: 's' }}
        />
        <Button look="quiet" icon="plus" onClick={(event) => chooseField(event, addTrack)}>
          Add track
        </Button>
        <span className="grow" />
        <span className="faint clip">
          {item.object.id.slice(1)}#{item.component?.id}
        </span>
      </div>
      <div className="timeline-body">
        <div
          className="timeline-rows"
          style={{ '--rows': tracks.length + 1, '--end': `${(100 * duration) / span}%` } as CSSProperties}
        >
          <Ruler duration={span} />
          {Array.from(targets.entries(), ([track, { owner, label, field }]) => [
            <div key={`head ${track}`} className="timeline-head" title={`${owner} ${label}`}>
              <span className={`clip grow ${field ? '' : 'severity-warning'}`}>
                {label} <span className="faint">{owner}</span>
              </span>
              <IconButton
                small
                icon="diamond-plus"
                label={`Add a key to ${label}`}
                onClick={() => addKey(track, now())}
              />
              <IconButton
                small
                icon="ellipsis"
                label={`More for ${label}`}
                onClick={(event) => showMenu(event, track)}
              />
            </div>,
            <Lane
              key={`lane ${track}`}
              clip={binding}
              duration={span}
              track={track}
              isStepped={field !== undefined && isStepped(field)}
              label={`${label} key`}
              onAdd={(time) => addKey(track, time)}
            />,
          ])}
          <div className="timeline-head">
            <span className="faint grow">Events</span>
            <IconButton small icon="flag" label="Add an event" onClick={() => addMark(binding, EVENTS, now())} />
          </div>
          <Lane
            clip={binding}
            duration={span}
            track={EVENTS}
            label="Event"
            onAdd={(time) => addMark(binding, EVENTS, time)}
          />
        </div>
        <aside className="timeline-detail" aria-label="Key">
          <MarkFields clip={binding} targets={targets} />
        </aside>
      </div>
    </section>
  );
}

export function TimelinePanel(): ReactNode {
  const editor = useEditor();
  const scene = useActiveScene();
  useEvents(editor.index.changes);
  useTimeline(({ shown }) => shown);
  const wanted = useTimeline(({ clip }) => clip);
  useEffect(() => endPreview, []);
  const item = shownAnimator(editor);
  const clips = scene && item && bindItems(editor, scene, [item]).child<ShownClip[]>('clips', CLIPS);
  if (!scene || !item || !clips)
    return (
      <EmptyState
        icon="diamond"
        title="No animator is selected"
        hint="Select an object that has an Animator, or add one to it."
      />
    );
  const count = isShaped(clips.value as unknown as Json, CLIPS) ? (clips.value?.length ?? 0) : 0;
  if (count === 0)
    return (
      <EmptyState icon="diamond" title="This animator has no clip to show" hint="Add or mend one in Properties." />
    );
  return <ClipEditor scene={scene} item={item} clips={clips} index={Math.min(wanted, count - 1)} />;
}

export function TimelineSection(): ReactNode {
  const editor = useEditor();
  return (
    <div className="card-section">
      <Button icon="chart-gantt" onClick={() => editor.requests.emit({ type: 'showPanel', id: 'timeline' })}>
        Edit keys in the Timeline
      </Button>
    </div>
  );
}
