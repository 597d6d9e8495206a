import { describeExpectation } from '@diorama/engine/replay/expectations';
import type { Mark } from '@diorama/engine/replay/marks';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { trackPress } from '../ui/pointer-drag';
import { usePlayMode } from './play-mode';

type TrackMark = Omit<Mark, 'kind'> & { kind: Mark['kind'] | 'expectation' };

/** The track is drawn this many units wide and 30 high, and stretched. */
const WIDTH = 1000;
/** For each kind of mark, its name and the top and bottom of its stroke. Later ones are drawn over earlier ones. */
const LANES: Record<TrackMark['kind'], [label: string, top: number, bottom: number]> = {
  input: ['Input', 3, 13],
  log: ['Log', 17, 27],
  tweak: ['Tweak', 3, 27],
  expectation: ['Expect', 0, 30],
  error: ['Error', 0, 30],
};
/** In CSS pixels: a click this near to a mark goes to its step. */
const SNAP = 4;
const MAX_HINT_LINES = 4;

function Strokes({ marks, end }: { marks: readonly TrackMark[]; end: number }): ReactNode {
  return Object.entries(LANES).map(([kind, [, top, bottom]]) => {
    const columns = new Set<number>();
    for (const mark of marks) if (mark.kind === kind) columns.add(Math.round((mark.frame / Math.max(end, 1)) * WIDTH));
    return (
      columns.size > 0 && (
        <path key={kind} data-mark={kind} d={Array.from(columns, (x) => `M${x} ${top}V${bottom}`).join('')} />
      )
    );
  });
}

/** The recording from its first step to its last. Drag along it, or use the arrow keys. */
export function TimelineTrack(): ReactNode {
  const { rewind, play } = usePlayMode();
  const { frame, wanted, end, marks: recorded, expectations } = useStore(rewind.store);
  const track = useRef<HTMLDivElement>(null);
  const [hovered, setHovered] = useState<number>();
  const marks = useMemo(
    (): TrackMark[] => [
      ...recorded,
      ...expectations.map((each) => ({
        frame: each.frame,
        kind: 'expectation' as const,
        text: describeExpectation(each),
      })),
    ],
    [recorded, expectations],
  );
  const at = wanted ?? frame;
  const shareOf = (step: number): string => `${(step / Math.max(end, 1)) * 100}%`;

  const frameAt = (clientX: number, snaps: boolean): number => {
    const { left, width } = (track.current as HTMLElement).getBoundingClientRect();
    const { end: last } = rewind.store.getState();
    const exact = Math.min(Math.max((clientX - left) / width, 0), 1) * last;
    let [best, distance] = [Math.round(exact), snaps ? (SNAP / width) * last : -1];
    for (const mark of marks) {
      // An error wins over the input and the lines that crowd round it.
      const off = Math.abs(mark.frame - exact) / (mark.kind === 'error' ? 2 : 1);
      if (off <= distance) [best, distance] = [mark.frame, off];
    }
    return best;
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0 || play.mode === 'starting') return;
    void rewind.seek(frameAt(event.clientX, true));
    trackPress(event, () => ({
      move: ({ clientX }) => void rewind.seek(frameAt(clientX, false)),
      cancel: () => void rewind.seek(at),
    }));
  };
  const keyDown = (event: KeyboardEvent): void => {
    const [now, stride] = [rewind.position, event.shiftKey ? 10 : 1];
    const frames = marks.map((mark) => mark.frame).sort((a, b) => a - b);
    const target = {
      ArrowLeft: now - stride,
      ArrowRight: now + stride,
      PageUp: frames.findLast((each) => each < now) ?? 0,
      PageDown: frames.find((each) => each > now) ?? end,
      Home: 0,
      End: end,
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    void rewind.seek(target);
  };

  return (
    <div
      ref={track}
      className="rewind-track"
      role="slider"
      tabIndex={0}
      aria-label="Timeline"
      aria-valuemin={0}
      aria-valuemax={end}
      aria-valuenow={at}
      aria-valuetext={`Step ${at} of ${end}`}
      onPointerDown={press}
      onPointerMove={({ clientX, buttons }) => setHovered(buttons === 0 ? frameAt(clientX, true) : undefined)}
      onPointerLeave={() => setHovered(undefined)}
      onKeyDown={keyDown}
    >
      <div className="rewind-past" style={{ width: shareOf(at) }} />
      <svg viewBox={`0 0 ${WIDTH} 30`} preserveAspectRatio="none" aria-hidden="true">
        <Strokes marks={marks} end={end} />
      </svg>
      <div className="rewind-head" style={{ left: shareOf(at) }} />
      {hovered !== undefined && (
        <div className="popup rewind-hint" style={{ left: shareOf(hovered), translate: `-${shareOf(hovered)}` }}>
          <strong>Step {hovered}</strong>
          {marks
            .filter((mark) => mark.frame === hovered)
            .slice(0, MAX_HINT_LINES)
            .map(({ kind, text }) => (
              <span key={kind + text} className="clip">
                <b data-mark={kind}>{LANES[kind][0]}</b> {text}
              </span>
            ))}
        </div>
      )}
    </div>
  );
}
