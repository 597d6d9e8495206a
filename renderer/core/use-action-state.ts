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
      editor.focus.changes.subscribe(refresh),
      editor.actionChanges.subscribe(refresh),
      editor.project.historyChanges.subscribe(refresh),
    ];
    refresh();
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
    };
  }, [editor]);
}
