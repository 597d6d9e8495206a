import { clamp } from '@diorama/engine/base/math/scalar';
import { describeExpectation } from '@diorama/engine/replay/expectations';
import type { Mark } from '@diorama/engine/replay/marks';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../core/context';
import { showPanel } from '../core/navigation';
import { type PointerDrag, trackPress } from '../ui/pointer-drag';
import { type Hits, useDebugger } from './debug/debug-controller';
import { PlotLine, plottedText } from './debug/PlotLine';
import { GAME_PANEL, usePlayMode } from './play-mode';

type TrackMark = Omit<Mark, 'kind'> & { kind: Mark['kind'] | 'expectation' | 'hit' | 'logPoint' };

/** The track is drawn this many units wide and 30 high, and stretched. */
const WIDTH = 1000;
/** For each kind of mark, its name and the top and bottom of its stroke. Later ones are drawn over earlier ones. */
const LANES: Record<TrackMark['kind'], [label: string, top: number, bottom: number]> = {
  input: ['Input', 3, 13],
  log: ['Log', 17, 27],
  logPoint: ['Log point', 22, 30],
  hit: ['Breakpoint', 10, 20],
  tweak: ['Tweak', 3, 27],
  expectation: ['Expect', 0, 30],
  error: ['Error', 0, 30],
};
/** In CSS pixels: a click this near to a mark goes to its step. */
const SNAP = 4;
const MAX_HINT_LINES = 4;

/** An hour of steps. Game code can claim any number of hits. */
const MAX_HIT_MARKS = 216_000;

function marksOfHits(hits: readonly Hits[]): TrackMark[] {
  const marks: TrackMark[] = [];
  for (const { steps, isLogPoint, text } of hits)
    for (const [first, last] of steps)
      for (let frame = first; frame <= last && marks.length < MAX_HIT_MARKS; frame++)
        marks.push({ frame, kind: isLogPoint ? 'logPoint' : 'hit', text });
  return marks;
}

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
  const editor = useEditor();
  const debug = useDebugger();
  const hits = useStore(debug.store, (state) => state.hits);
  const plot = useStore(debug.store, (state) => state.plot);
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
      ...marksOfHits(hits),
    ],
    [recorded, expectations, hits],
  );
  const at = wanted ?? frame;
  const shareOf = (step: number): string => `${(step / Math.max(end, 1)) * 100}%`;

  const frameAt = (
    clientX: number,
    snaps: boolean,
    { left, width } = (track.current as HTMLElement).getBoundingClientRect(),
  ): number => {
    const { end: last } = rewind.store.getState();
    const exact = clamp((clientX - left) / width, 0, 1) * last;
    let [best, distance] = [Math.round(exact), snaps ? (SNAP / width) * last : -1];
    for (const mark of marks) {
      // An error wins over the input and the lines that crowd round it.
      const off = Math.abs(mark.frame - exact) / (mark.kind === 'error' ? 2 : 1);
      if (off <= distance) [best, distance] = [mark.frame, off];
    }
    return best;
  };
  /** A step that is asked for by name opens its error or breakpoint. One that a drag passes does not. */
  const goTo = async (step: number): Promise<void> => {
    await rewind.seek(step);
    const now = rewind.store.getState();
    if (now.wanted === undefined && now.frame === step) debug.openStep();
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0 || play.mode === 'starting') return;
    const pressed = frameAt(event.clientX, true);
    void rewind.seek(pressed);
    const box = event.currentTarget.getBoundingClientRect();
    const drag = (): PointerDrag => {
      // A drag is for watching the game, so it comes in front of any code, and this track may go with that code.
      if (play.store.getState().isCovered) showPanel(editor, GAME_PANEL);
      return {
        move: ({ clientX }) => void rewind.seek(frameAt(clientX, false, box)),
        cancel: () => void rewind.seek(at),
      };
    };
    trackPress(event, drag, () => void goTo(pressed));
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
    void (event.key.startsWith('Page') ? goTo(target) : rewind.seek(target));
  };

  return (
    <div className="rewind-lanes" data-plot={plot !== undefined}>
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
            {plot && (
              <span className="clip">
                <b data-mark="plot">Plot</b> {plottedText(plot.values[hovered])}
              </span>
            )}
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
      <PlotLine at={at} end={end} />
    </div>
  );
}
