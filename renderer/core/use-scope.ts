import { createContext, type RefObject, useContext, useLayoutEffect, useSyncExternalStore } from 'react';
import { useEditor } from './context';
import type { Scope } from './focus';

/** The id of the dock's panel that a component is in. */
export const PanelContext = createContext('');

/** Says what the editing keys do in the caller's panel. One component of a panel calls it; with none, they do nothing. */
export function usePanelScope(scope: Scope): void {
  const { focus } = useEditor();
  const panel = useContext(PanelContext);
  useLayoutEffect(() => focus.setScope(panel, scope));
  useLayoutEffect(() => () => focus.setScope(panel, undefined), [focus, panel]);
}

/** Gives an element a scope of its own, apart from its panel's. It has `data-focused` while that has the focus. */
export function usePartScope(element: RefObject<Element | null>, scope: Pick<Scope, 'edits'>): void {
  const { focus } = useEditor();
  useLayoutEffect(() => {
    if (element.current) focus.setScope(element.current, scope);
  });
  useLayoutEffect(() => {
    const part = element.current;
    if (!part) return undefined;
    const unsubscribe = focus.changes.subscribe(() => part.toggleAttribute('data-focused', focus.place.part === part));
    return () => {
      unsubscribe();
      focus.setScope(part, undefined);
    };
  }, [focus, element]);
}

export function useIsFocused(panel: string): boolean {
  const { focus } = useEditor();
  return useSyncExternalStore(
    (notify) => focus.changes.subscribe(notify),
    () => focus.place.panel === panel,
  );
}
