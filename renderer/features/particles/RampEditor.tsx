import type { Json } from '@diorama/engine/base/json';
import './particles.css';
import { MAX_STOPS, type Stop } from '@diorama/engine/features/particles/ramp';
import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { parseClipboard, writeClipboard } from '../../core/editing/system-clipboard';
import { usePartScope } from '../../core/use-scope';
import { type Binding, type Editable, partOf } from '../../fields/binding';
import { NumberInput } from '../../fields/NumberInput';
import { JsonWidget } from '../../fields/simple-widgets';
import { Button, IconButton } from '../../ui/controls';
import { trackPress } from '../../ui/pointer-drag';
import { toast } from '../../ui/toast';
import { roundTo } from '../../viewport/geometry';
import { middleOfWidestGap, placeBetween, readStops, withDuplicate, withStopAt, writeStops } from './stops';

/** Edits some part of the chosen stop. */
export type StopPart = <Part>(get: (stop: Stop) => Part, put: (stop: Stop, part: Part) => Stop) => Editable<Part>;

/** What sets a gradient apart from a curve. `top` is the value at the top of the track. */
export interface RampKind {
  name: string;
  /** Numbers in a value. */
  width: number;
  /** For a field that is a list of `{ at, value }`: what it stores for a value. Otherwise it is a particle's ramp. */
  listed?(value: number[]): Json;
  topOf(stops: readonly Stop[]): number;
  backdrop(stops: readonly Stop[], top: number): ReactNode;
  stopStyle(value: number[], top: number): CSSProperties;
  /** The value after moving up by this much. */
  raised(value: number[], amount: number): number[];
  inputs(part: StopPart, label: string): ReactNode;
}

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function StopsEditor({ binding, kind, stops }: { binding: Binding; kind: RampKind; stops: Stop[] }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const track = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState(0);
  // A scale that followed the dragged value would run away from the pointer.
  const [heldTop, holdTop] = useState<number>();
  const index = Math.min(chosen, stops.length - 1);
  const top = heldTop ?? kind.topOf(stops);
  const { label } = binding;
  const { listed } = kind;
  const write = (all: readonly Stop[]): Json =>
    listed ? all.map(({ at, value }) => ({ at: roundTo(at, 0.001), value: listed(value) })) : writeStops(all);
  const box = (): DOMRect => (track.current as HTMLElement).getBoundingClientRect();
  const focusStop = (i: number): void => track.current?.querySelectorAll('button')[i]?.focus();

  /** `right` and `up` are fractions of the track. */
  const moved = (i: number, right: number, up: number): Stop[] =>
    stops.with(i, { at: placeBetween(stops, i, stops[i].at + right), value: kind.raised(stops[i].value, up * top) });
  const add = (fraction: number): void => {
    const added = withStopAt(stops, fraction);
    if (!added) return;
    binding.set(write(added.stops), 'Add stop');
    choose(added.index);
  };
  const remove = (): void => {
    if (stops.length > 1) binding.set(write(stops.toSpliced(index, 1)), 'Remove stop');
  };
  const press = (event: PointerEvent, i: number): void => {
    event.stopPropagation();
    if (event.button !== 0) return;
    const { width, height } = box();
    trackPress(event, () => {
      const edit = binding.begin();
      const end = (): void => {
        edit.commit();
        holdTop(undefined);
      };
      holdTop(top);
      return {
        move: ({ clientX, clientY }) =>
          edit.update(write(moved(i, (clientX - event.clientX) / width, (event.clientY - clientY) / height))),
        end,
        cancel() {
          edit.revert();
          end();
        },
      };
    });
  };
  const keyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step = event.shiftKey ? 0.1 : 0.01;
    binding.set(write(moved(index, arrow[0] * step, arrow[1] * step)), 'Move stop');
  };
  const copy = (): void => writeClipboard({ stop: stops[index].value });
  const paste = (text: string): void => {
    const [copied] = readStops([parseClipboard(text).stop ?? null], kind.width) ?? [];
    if (copied) binding.set(write(stops.with(index, { ...stops[index], value: copied.value })), 'Paste stop');
    else toast('info', `The clipboard holds no stop of a ${kind.name}.`);
  };
  const duplicate = (): void => {
    const duplicated = withDuplicate(stops, index);
    binding.set(write(duplicated.stops), 'Duplicate stop');
    choose(duplicated.index);
  };
  const removeAndStepBack = (): void => {
    remove();
    focusStop(Math.max(0, index - 1));
  };
  const cut = (): void => {
    copy();
    removeAndStepBack();
  };
  usePartScope(element, {
    edits: () => ({
      copy,
      paste,
      duplicate: stops.length < MAX_STOPS && duplicate,
      ...(stops.length > 1 && { cut, delete: removeAndStepBack }),
    }),
  });
  const part: StopPart = (get, put) =>
    partOf(
      binding,
      () => get(stops[index]),
      (ramp, value) => {
        const start = readStops(ramp, kind.width) ?? stops;
        return write(start.with(index, put(start[index], value)));
      },
    );
  const percent = part(
    ({ at }) => roundTo(at * 100, 0.1),
    (stop, value) => ({ ...stop, at: value / 100 }),
  );
  const limits = { min: (stops[index - 1]?.at ?? 0) * 100, max: (stops[index + 1]?.at ?? 1) * 100, unit: '%' };

  return (
    <div ref={element} className="field-stack">
      <div className={`ramp ramp-${kind.name}`}>
        <div
          ref={track}
          className="ramp-track"
          title="Click to add a stop"
          onPointerDown={(event) => event.button === 0 && add((event.clientX - box().left) / box().width)}
        >
          {kind.backdrop(stops, top)}
          {stops.map(({ at, value }, i) => (
            <button
              // biome-ignore lint/suspicious/noArrayIndexKey: a stop has no identity but its place in the order.
              key={i}
              type="button"
              className="ramp-stop"
              title="Drag, or use the arrow keys. Delete removes it."
              aria-label={`${label} stop ${i + 1}`}
              aria-pressed={i === index}
              style={{ left: `clamp(0%, ${at * 100}%, 100%)`, ...kind.stopStyle(value, top) }}
              onFocus={() => choose(i)}
              onPointerDown={(event) => press(event, i)}
              onKeyDown={keyDown}
            />
          ))}
        </div>
      </div>
      <div className="field-controls">{kind.inputs(part, label)}</div>
      <div className="field-controls">
        <NumberInput editable={percent} label={`${label} stop position`} prefix="at" rules={limits} />
        <IconButton
          small
          icon="plus"
          label={`Add a ${label.toLowerCase()} stop`}
          disabled={stops.length >= MAX_STOPS}
          onClick={() => add(middleOfWidestGap(stops))}
        />
        <IconButton
          small
          icon="minus"
          label={`Remove the ${label.toLowerCase()} stop`}
          disabled={stops.length === 1}
          onClick={remove}
        />
      </div>
    </div>
  );
}

/** A value from 0 to 1, such as over a particle's life, as stops on a track. */
export function RampEditor({ binding, kind }: { binding: Binding; kind: RampKind }): ReactNode {
  const stops = readStops(binding.value, kind.width);
  if (stops) return <StopsEditor binding={binding} kind={kind} stops={stops} />;
  if (binding.value !== undefined) return <JsonWidget binding={binding} />;
  return (
    <>
      <span className="faint grow">Mixed</span>
      <Button look="quiet" onClick={() => binding.set(binding.values[0])}>
        Match the first
      </Button>
    </>
  );
}
