import { clamp } from '@diorama/engine/base/math/scalar';
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import type { Binding } from '../../fields/binding';
import { type PointerState, trackPress } from '../../ui/pointer-drag';
import { marksOf } from './clip-edits';
import { EVENTS, useTimeline } from './timeline';

/** Times snap to a round step, of which about a hundred fit in the clip. */
export const snapStepOf = (duration: number): number =>
  [0.001, 0.01, 0.05, 0.1, 0.5].find((step) => duration / step <= 200) ?? 1;

/** The time under the pointer. Alt turns the snapping off. */
export function timeAt(
  lane: Element,
  duration: number,
  { clientX, altKey }: Pick<PointerState, 'clientX' | 'altKey'>,
): number {
  const { left, width } = lane.getBoundingClientRect();
  const step = altKey ? 0.001 : snapStepOf(duration);
  return clamp(Number((Math.round((((clientX - left) / width) * duration) / step) * step).toFixed(3)), 0, duration);
}

export function scrubFrom(event: PointerEvent, duration: number): void {
  const lane = event.currentTarget;
  if (event.button !== 0) return;
  const move = (pointer: Pick<PointerState, 'clientX' | 'altKey'>): void =>
    useTimeline.setState({ time: timeAt(lane, duration, pointer), preview: 'held' });
  move(event);
  trackPress(event, () => ({ move }));
}

interface LaneProps {
  clip: Binding;
  duration: number;
  track: number;
  /** What its marks are called, for a screen reader. */
  label: string;
  /** Its keys jump, and are drawn as squares. */
  isStepped?: boolean;
  onAdd(time: number): void;
}

/** The keys of one track, or the events, along the clip. */
export function Lane({ clip, duration, track, label, isStepped, onAdd }: LaneProps): ReactNode {
  const chosen = useTimeline((state) => (state.chosen?.track === track ? state.chosen.index : undefined));
  const list = marksOf(clip, track);
  const marks = list.value ?? [];
  const timeOf = (index: number): Binding<number> => list.child(index, list.field).child('time', list.field, 'time');
  const choose = (index: number, time: number): void =>
    useTimeline.setState({ chosen: { track, index }, time, preview: 'held' });

  const press = (event: PointerEvent, index: number): void => {
    const lane = event.currentTarget.parentElement as Element;
    event.stopPropagation();
    choose(index, marks[index].time);
    trackPress(event, () => {
      const edit = timeOf(index).begin();
      return {
        move(pointer) {
          edit.update(timeAt(lane, duration, pointer));
          choose(index, timeAt(lane, duration, pointer));
        },
        end: edit.commit,
        cancel() {
          edit.revert();
          edit.commit();
        },
      };
    });
  };
  const keyDown = (event: KeyboardEvent, index: number): void => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    timeOf(index).set((time) => clamp(Number((time + direction * snapStepOf(duration)).toFixed(3)), 0, duration));
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button at the head of the row adds from the keyboard.
    <div
      className="timeline-lane"
      data-track={track}
      onPointerDown={(event) => scrubFrom(event, duration)}
      onDoubleClick={(event) =>
        event.target === event.currentTarget && onAdd(timeAt(event.currentTarget, duration, event))
      }
    >
      {Array.from(marks.keys(), (index) => (
        <button
          key={index}
          type="button"
          className={`timeline-mark ${track === EVENTS ? 'event' : isStepped ? 'stepped' : ''}`}
          style={{ left: `${Math.min(1, marks[index].time / duration) * 100}%` }}
          aria-label={`${label} at ${marks[index].time} s`}
          aria-pressed={index === chosen}
          onPointerDown={(event) => press(event, index)}
          onFocus={() => choose(index, marks[index].time)}
          onClick={() => choose(index, marks[index].time)}
          onKeyDown={(event) => keyDown(event, index)}
        />
      ))}
    </div>
  );
}
