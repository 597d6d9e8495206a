import { Emitter } from '@diorama/engine/base/emitter';
import type { Handshake } from '@diorama/engine/player/protocol';

/** A page of the player's site, with the rights of play mode and none of the editor's. */
export interface SandboxFrame {
  /** It starts loading once it is put into the page. */
  element: HTMLIFrameElement;
  /** What is posted before the page has loaded waits for it. */
  port: MessagePort;
  /** Ends even code that is stuck, provided that no other frame shares its process. */
  close(): void;
}

const open = new Set<SandboxFrame>();

/** Fires after a frame has been made or closed. */
export const sandboxFrameChanges = new Emitter();
export const countSandboxFrames = (): number => open.size;

export function createSandboxFrame(title: string, src: string, handshake: Handshake): SandboxFrame {
  const element = Object.assign(document.createElement('iframe'), { title, src });
  const { port1, port2 } = new MessageChannel();
  element.sandbox.add('allow-scripts', 'allow-pointer-lock');
  // A sandboxed frame has no origin to name. A page that it is later sent to gets nothing.
  element.addEventListener('load', () => element.contentWindow?.postMessage(handshake, '*', [port2]), { once: true });
  const frame: SandboxFrame = {
    element,
    port: port1,
    close() {
      port1.close();
      element.remove();
      if (open.delete(frame)) sandboxFrameChanges.emit();
    },
  };
  open.add(frame);
  sandboxFrameChanges.emit();
  return frame;
}

export function openHiddenFrame(title: string, src: string, handshake: Handshake): SandboxFrame {
  const frame = createSandboxFrame(title, src, handshake);
  frame.element.hidden = true;
  document.body.append(frame.element);
  return frame;
}
