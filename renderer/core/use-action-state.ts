import { useEffect, useReducer } from 'react';
import { usePreferences } from '../host/preferences';
import { useEditor } from './context';

/** Renders again whenever an action may have become enabled, checked or differently named. */
export function useActionState(): void {
  const editor = useEditor();
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const subscriptions = [
      editor.store.subscribe(refresh),
      usePreferences.subscribe(refresh),
      editor.live.store.subscribe(
        ({ object, tree }, previous) => object === previous.object && tree === previous.tree && refresh(),
      ),
      editor.rewind.store.subscribe(
        (now, previous) =>
          (now.isWatching !== previous.isWatching || now.isReviewing !== previous.isReviewing) && refresh(),
      ),
      editor.project.historyChanges.subscribe(refresh),
      editor.play.store.subscribe(({ mode }, previous) => mode !== previous.mode && refresh()),
    ];
    refresh();
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
    };
  }, [editor]);
}
