import './debug.css';
import { type ReactNode, useMemo } from 'react';
import { useStore } from 'zustand';
import { IconButton } from '../../ui/controls';
import { describeSubject, useDebugger } from './debug-controller';

/** The line is drawn this many units wide and 100 high, and stretched. */
const COLUMNS = 600;
/** The plot of a live game is up to this many steps behind it. */
const LAG_STEPS = 60;

export const plottedText = (value: number | null | undefined): string =>
  typeof value === 'number' ? String(Number(value.toPrecision(6))) : 'none';

/** Each column spans the lowest and highest of its steps, so that a spike of one step still shows. */
function plotOf(values: readonly (number | null)[], end: number): { path: string; low: number; high: number } {
  const numbers = values.slice(0, end + 1).filter((value) => value !== null);
  const low = numbers.reduce((a, b) => Math.min(a, b), numbers[0] ?? 0);
  const high = numbers.reduce((a, b) => Math.max(a, b), low);
  const yOf = (value: number): string => (high === low ? 50 : 96 - ((value - low) / (high - low)) * 92).toFixed(1);
  const stride = Math.max(1, Math.ceil(end / COLUMNS));
  let [path, isDrawing] = ['', false];
  for (let frame = 0; frame <= end; frame += stride) {
    const column = values.slice(frame, frame + stride).filter((value) => value !== null);
    const x = ((frame / Math.max(end, 1)) * COLUMNS).toFixed(1);
    if (column.length > 0) {
      const heights = [column[0], Math.min(...column), Math.max(...column), column[column.length - 1]];
      path += `${isDrawing ? 'H' : 'M'}${x}${isDrawing ? '' : ` ${yOf(column[0])}`}${heights.map((each) => `V${yOf(each)}`).join('')}`;
    }
    isDrawing = column.length > 0;
  }
  return { path, low, high };
}

/** The plotted value along the timeline, with its name, its value at a step and its range. */
export function PlotLine({ at, end }: { at: number; end: number }): ReactNode {
  const debug = useDebugger();
  const plot = useStore(debug.store, (state) => state.plot);
  const drawn = useMemo(() => plot && plotOf(plot.values, end), [plot, end]);
  if (!plot || !drawn) return null;
  return (
    <>
      <svg className="plot-line" viewBox={`0 0 ${COLUMNS} 100`} preserveAspectRatio="none" aria-hidden="true">
        <path d={drawn.path} />
      </svg>
      <div className="plot-legend" data-testid="plot">
        <span className="clip">{describeSubject(plot.subject)}</span>
        <strong>
          {at < plot.values.length + LAG_STEPS && plottedText(plot.values[Math.min(at, plot.values.length - 1)])}
        </strong>
        <span className="clip faint grow">
          {plottedText(drawn.low)} to {plottedText(drawn.high)}
        </span>
        <IconButton small icon="x" label="Remove the plot" onClick={() => debug.plot(undefined)} />
      </div>
    </>
  );
}
