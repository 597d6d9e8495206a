// What the user made during a play is in no file, so however the play ends, it is offered first.
import type { Unsubscribe } from '@diorama/engine/base/emitter';
import type { Editor } from '../core/editor';
import { offerTweaks } from './KeepTweaks';
import { playModeOf } from './play-mode';
import { offerExpectations } from './save-test';

export function hasPlayWork(editor: Editor): boolean {
  const { tweaks, rewind } = playModeOf(editor);
  return !tweaks.isEmpty || (rewind.draft?.expectations.length ?? 0) > 0;
}

/** Call before another play takes this one's place, or the project closes. */
export async function offerPlayWork(editor: Editor): Promise<void> {
  playModeOf(editor).tweaks.setStart();
  if (!hasPlayWork(editor)) return;
  playModeOf(editor).play.send({ type: 'pause' });
  await offerTweaks(editor);
  await offerExpectations(editor);
}

/** A game whose frame is started again also stops for a moment, and that is no Stop. */
export function offerPlayWorkOnStop(editor: Editor): Unsubscribe {
  const { play } = playModeOf(editor);
  return play.store.subscribe(({ mode }, previous) => {
    if (mode === 'stopped' && previous.mode !== 'stopped')
      queueMicrotask(() => play.mode === 'stopped' && offerPlayWork(editor));
  });
}
