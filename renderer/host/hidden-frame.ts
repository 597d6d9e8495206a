import type { Handshake } from '@diorama/engine/player/protocol';

export interface HiddenFrame {
  /** What is posted before the page has loaded waits for it. */
  port: MessagePort;
  /** Ends even code that is stuck. */
  close(): void;
}

/** Opens a page of the player's site out of sight, with the rights of play mode and none of the editor's. */
export function openHiddenFrame(title: string, src: string, handshake: Handshake): HiddenFrame {
  const frame = Object.assign(document.createElement('iframe'), { hidden: true, title, src });
  const { port1, port2 } = new MessageChannel();
  frame.sandbox.add('allow-scripts');
  // A sandboxed frame has no origin to name. A page that it is later sent to gets nothing.
  frame.addEventListener('load', () => frame.contentWindow?.postMessage(handshake, '*', [port2]), { once: true });
  document.body.append(frame);
  return {
    port: port1,
    close() {
      port1.close();
      frame.remove();
    },
  };
}
