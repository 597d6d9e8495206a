import type { Handshake } from './protocol';

/** Waits for the editor's first message of this type, and hears no other after it. */
export function awaitHandshake<Type extends Handshake['type']>(
  type: Type,
): Promise<MessageEvent<Extract<Handshake, { type: Type }>>> {
  return new Promise((resolve) => {
    const listener = (event: MessageEvent): void => {
      if (event.source !== parent || event.data?.type !== type) return;
      removeEventListener('message', listener);
      resolve(event);
    };
    addEventListener('message', listener);
  });
}
