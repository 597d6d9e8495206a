import { Emitter } from '@diorama/engine/base/emitter';
import { type ReactNode, type RefObject, useEffect, useRef } from 'react';
import { create } from 'zustand';
import { Icon } from './Icon';
import type { PointerDrag, PointerState } from './pointer-drag';

export type Cargo =
  { kind: 'objects' | 'components'; scene: string; addresses: string[] } | { kind: 'files'; paths: string[] };

/** What letting go here would do. Without `drop` it is a refusal, and `hint` says why. */
export interface Offer {
  hint?: string;
  drop?(): void;
}

export interface DropZone {
  /** Called every frame while the cargo is over the zone. Undefined means that the zone has no use for it. */
  offer(cargo: Cargo, pointer: PointerState): Offer | undefined;
  leave?(): void;
  /** It draws its own indicator. */
  isQuiet?: boolean;
}

interface Ghost {
  label: string;
  icon: string;
  left: number;
  top: number;
  hint?: string;
  isRefused: boolean;
}

const zones = new WeakMap<Element, RefObject<DropZone>>();
const useGhost = create<{ ghost?: Ghost }>(() => ({}));

/** Fires with a zone's element, just before it takes a drop. */
export const drops = new Emitter<Element>();

export function useDropZone(element: RefObject<Element | null>, zone: DropZone): void {
  const latest = useRef(zone);
  useEffect(() => {
    latest.current = zone;
    if (element.current) zones.set(element.current, latest);
  });
}

/** Carries cargo to any drop zone in the window. */
export function carry(cargo: Cargo, label: string, icon: string): PointerDrag {
  let over: HTMLElement | undefined;
  let offer: Offer | undefined;
  let frame = 0;

  const leave = (): void => {
    if (!over) return;
    delete over.dataset.drop;
    zones.get(over)?.current.leave?.();
    over = undefined;
  };
  const move = (pointer: PointerState): void => {
    let element = document.elementFromPoint(pointer.clientX, pointer.clientY) as HTMLElement | null;
    for (offer = undefined; element && !offer; element = offer ? element : element.parentElement) {
      offer = zones.get(element)?.current.offer(cargo, pointer);
    }
    if (element !== over) leave();
    over = element ?? undefined;
    if (over && !zones.get(over)?.current.isQuiet) over.dataset.drop = offer?.drop ? 'accept' : 'refuse';
    const place = { left: pointer.clientX + 14, top: pointer.clientY + 14 };
    useGhost.setState({ ghost: { label, icon, ...place, hint: offer?.hint, isRefused: !offer?.drop } });
    // A zone that scrolls under a still pointer needs asking again.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => move(pointer));
  };
  const cancel = (): void => {
    cancelAnimationFrame(frame);
    leave();
    useGhost.setState({ ghost: undefined });
  };
  const end = (pointer: PointerState): void => {
    move(pointer);
    if (over && offer?.drop) drops.emit(over);
    cancel();
    offer?.drop?.();
  };
  return { move, end, cancel };
}

export function DragLayer(): ReactNode {
  const { ghost } = useGhost();
  if (!ghost) return null;
  return (
    <div className="popup drag-ghost" style={{ left: ghost.left, top: ghost.top }}>
      <span>
        <Icon name={ghost.icon} />
        <span className="clip">{ghost.label}</span>
      </span>
      {ghost.hint && <small className={ghost.isRefused ? 'severity-error' : 'faint'}>{ghost.hint}</small>}
    </div>
  );
}
