import { Emitter, type Subscribable } from '@diorama/engine/base/emitter';
import { usePreferences } from '../host/preferences';
import { useReading } from '../ui/hooks';
import { useEditor } from './context';
import type { Editor } from './editor';
import { perEditor } from './per-editor';

/** Fires when an action may have become enabled, checked or differently named, once for all that one event has changed. */
const actionStateChanges = perEditor((editor: Editor): Subscribable<void> => {
  const changes = new Emitter();
  let isDue = false;
  const note = (): void => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      changes.emit();
    });
  };
  editor.store.subscribe(note);
  editor.focus.changes.subscribe(note);
  editor.actionChanges.subscribe(note);
  editor.project.historyChanges.subscribe(note);
  editor.index.changes.subscribe(({ files }) => files.size > 0 && note());
  editor.closed.subscribe(usePreferences.subscribe(note));
  return changes;
});

/** Something that follows from the state of actions. The caller renders again only when it has changed. */
export function useActionState<T>(read: () => T): T {
  return JSON.parse(useReading(actionStateChanges(useEditor()), () => JSON.stringify(read())));
}
