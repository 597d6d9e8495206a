import type { Atlas } from '@diorama/engine/assets/atlas/atlas';
import { animationFields } from '@diorama/engine/assets/atlas/format';
import { type Slot, slotsOf, withSlots } from '@diorama/engine/assets/atlas/frame-edits';
import type { Command } from '@diorama/engine/document/commands/command';
import { type MouseEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { useEditor } from '../../core/context';
import { lean } from '../../fields/lean';
import { IconButton } from '../../ui/controls';
import { askForText } from '../../ui/dialog';
import { Icon } from '../../ui/Icon';
import { type Anchor, anchorOf, openMenu } from '../../ui/menu';
import { openPicker } from '../../ui/picker';
import { trackPress } from '../../ui/pointer-drag';
import { FramePicture } from './FramePicture';
import type { Pictures } from './use-atlas';

interface StripProps {
  path: string;
  atlas: Atlas;
  pictures: Pictures;
  /** Of the animation. */
  index: number;
}

/** An animation's frames in order, each with its events. */
export function FrameStrip({ path, atlas, pictures, index }: StripProps): ReactNode {
  const editor = useEditor();
  const list = useRef<HTMLOListElement>(null);
  /** While a frame is dragged: the gap that it would go in. */
  const [gap, setGap] = useState<number>();
  const animation = atlas.data.animations[index];
  const slots = slotsOf(animation);

  const write = (label: string, next: Slot[]): void => {
    const lists = withSlots(animation, next);
    const commands = (['frames', 'durations', 'events'] as const).map(
      (name): Command => ({
        op: 'setData',
        file: path,
        field: `animations[${index}].${name}`,
        value: lean(animationFields[name], lists[name]),
      }),
    );
    editor.edit(label, commands, path);
  };
  const move = (from: number, to: number): void =>
    write('Move frame', slots.toSpliced(from, 1).toSpliced(to, 0, slots[from]));
  const setEvents = (label: string, at: number, events: string[]): void =>
    write(label, slots.with(at, { ...slots[at], events }));
  const askForName = (title: string, initial: string, confirm: string, use: (name: string) => void): void =>
    void askForText(title, { label: 'Name', initial, confirm, submit: (name) => void use(name) });
  const addEvent = (at: number): void =>
    askForName(`New event on frame ${at + 1}`, animation.events.at(-1)?.name ?? 'event', 'Add', (name) =>
      setEvents('Add event', at, [...slots[at].events, name]),
    );
  const insert = (anchor: Anchor, at: number): void =>
    openPicker({
      anchor,
      placeholder: 'Insert a frame',
      items: atlas.frames.map((frame) => ({
        label: frame.name,
        icon: <FramePicture frame={frame} pictures={pictures} size={16} />,
        run: () => write('Insert frame', slots.toSpliced(at, 0, { frame: frame.name, events: [] })),
      })),
    });

  const showFrameMenu = (anchor: Anchor, at: number): void =>
    openMenu(anchor, [
      { label: 'Add Event…', icon: 'flag', run: () => addEvent(at) },
      { label: 'Insert a Frame Before…', icon: 'plus', run: () => insert(anchor, at) },
      { label: 'Move Left', icon: 'arrow-left', disabled: at === 0, run: () => move(at, at - 1) },
      { label: 'Move Right', icon: 'arrow-right', disabled: at === slots.length - 1, run: () => move(at, at + 1) },
      {
        label: 'Remove Frame',
        icon: 'trash',
        disabled: slots.length === 1,
        run: () => write('Remove frame', slots.toSpliced(at, 1)),
      },
    ]);
  const showEventMenu = ({ currentTarget }: MouseEvent, at: number, k: number): void => {
    const { events } = slots[at];
    const rename = (name: string): void => setEvents('Rename event', at, events.with(k, name));
    openMenu(anchorOf(currentTarget), [
      { label: 'Rename…', icon: 'pencil', run: () => askForName(`Rename ${events[k]}`, events[k], 'Rename', rename) },
      { label: 'Remove Event', icon: 'trash', run: () => setEvents('Remove event', at, events.toSpliced(k, 1)) },
    ]);
  };
  const press = (event: PointerEvent, at: number): void => {
    if (event.button !== 0) return;
    const anchor = anchorOf(event.currentTarget);
    const gapAt = (x: number): number =>
      [...(list.current?.children ?? [])]
        .map((cell) => cell.getBoundingClientRect())
        .filter(({ left, width }) => left + width / 2 < x).length;
    trackPress(
      event,
      () => ({
        move: ({ clientX }) => setGap(gapAt(clientX)),
        end({ clientX }) {
          const to = gapAt(clientX) - Number(gapAt(clientX) > at);
          setGap(undefined);
          if (to !== at) move(at, to);
        },
        cancel: () => setGap(undefined),
      }),
      () => showFrameMenu(anchor, at),
    );
  };

  return (
    <section className="atlas-strip" aria-label={`Frames of ${animation.name}`}>
      <ol ref={list}>
        {Array.from(slots.entries(), ([at, { frame: name, events }]) => {
          const frame = atlas.frames.find((each) => each.name === name);
          return (
            <li
              key={at}
              data-gap={gap === at ? 'before' : gap === slots.length && at === gap - 1 ? 'after' : undefined}
            >
              <button
                type="button"
                className="checker atlas-slot"
                aria-label={`Frame ${at + 1}: ${name}`}
                title={`${name}. Drag to move it, or click for more.`}
                onPointerDown={(event) => press(event, at)}
                // A press of the pointer opens the menu itself, unless it becomes a drag.
                onClick={(event) => event.detail === 0 && showFrameMenu(anchorOf(event.currentTarget), at)}
              >
                {frame && <FramePicture frame={frame} pictures={pictures} size={56} flips={animation} />}
                <span className="atlas-order">{at + 1}</span>
              </button>
              {Array.from(events.entries(), ([k, event]) => (
                <button
                  key={k}
                  type="button"
                  className="atlas-event"
                  title={event}
                  aria-label={`Event ${event} on frame ${at + 1}`}
                  onClick={(click) => showEventMenu(click, at, k)}
                >
                  <Icon name="flag" size={10} />
                  <span className="clip">{event}</span>
                </button>
              ))}
              <IconButton small icon="flag" label={`Add an event to frame ${at + 1}`} onClick={() => addEvent(at)} />
            </li>
          );
        })}
      </ol>
      <IconButton
        icon="plus"
        label="Add a frame"
        onClick={(event) => insert(anchorOf(event.currentTarget), slots.length)}
      />
    </section>
  );
}
