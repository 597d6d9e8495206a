import { type ReactNode, useEffect } from 'react';
import type { Editor } from '../core/editor';
import type { Focus, FocusPlace } from '../core/focus';
import { PanelContext, useIsFocused } from '../core/use-scope';
import { Boundary } from '../ui/Boundary';
import { isDialogOpen } from '../ui/dialog';
import { drops } from '../ui/drag-drop';
import { isTextInput } from '../ui/text-fields';

/** What takes a panel's own keys, such as the arrows. */
const KEY_TARGETS =
  '[role=application], [role=tree], [role=listbox] [tabindex="0"], [aria-multiline], canvas[tabindex], iframe';

/** Around each panel of the dock. It tells the panel's scope which panel that is, and shows the focus. */
export function PanelFrame({ id, children }: { id: string; children: ReactNode }): ReactNode {
  return (
    <div className="panel-frame" data-panel={id} data-focused={useIsFocused(id)}>
      <PanelContext value={id}>
        <Boundary>{children}</Boundary>
      </PanelContext>
    </div>
  );
}

/** A tab counts as its panel. */
function panelOf(element: Element | null): string | undefined {
  const tab = element?.closest('.dv-tab')?.querySelector<HTMLElement>('[data-tab]');
  return tab?.dataset.tab ?? element?.closest<HTMLElement>('[data-panel]')?.dataset.panel;
}

function placeOf(focus: Focus, target: Element): FocusPlace | undefined {
  const panel = panelOf(target);
  let part: Element | null = target;
  while (part && !focus.hasScope(part)) part = part.parentElement;
  const field = isTextInput(target) && !target.closest('.monaco-editor') ? target : undefined;
  return panel === undefined ? undefined : { panel, part: part ?? undefined, field };
}

/** Gives a panel the focus that the user asked for from elsewhere, and brings the browser's focus along. */
export function focusPanel({ focus }: Editor, panel: string): void {
  if (focus.place.panel !== panel) focus.moveTo({ panel });
  const holder = panelOf(document.activeElement);
  if (holder !== undefined && holder !== panel) (document.activeElement as HTMLElement).blur();
  // By the next frame the panel is in the page, and may have put the focus somewhere itself.
  requestAnimationFrame(() => {
    if (focus.place.panel !== panel || document.activeElement !== document.body || isDialogOpen()) return;
    // The focus moving into a frame would cancel the drag that brought the panel forward.
    if ('dragging' in document.body.dataset) return;
    const frame = document.querySelector(`[data-panel="${CSS.escape(panel)}"]`);
    frame?.querySelector<HTMLElement>(KEY_TARGETS)?.focus({ preventScroll: true });
  });
}

/** The focus goes where the user presses, tabs to or drops something. Outside the panels, as in a menu or the title bar, it stays. */
export function useFocusTracking(editor: Editor): void {
  useEffect(() => {
    const { focus } = editor;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const follow = (target: unknown): void => {
      const place = target instanceof Element && placeOf(focus, target);
      if (place) focus.moveTo(place);
    };
    const leaveField = ({ target, relatedTarget }: FocusEvent): void => {
      // A window that loses the focus keeps its active element.
      if (target === focus.place.field && !relatedTarget && target !== document.activeElement)
        focus.moveTo({ ...focus.place, field: undefined });
    };
    // A clicked tab would keep the browser's focus, and with it the arrows and what is typed.
    const enterFromTab = ({ target }: MouseEvent): void => {
      const tab = (target as Element).closest<HTMLElement>('.dv-tab');
      tab?.blur();
      if (tab) focusPanel(editor, focus.place.panel);
    };
    // The page hears nothing of a press inside a frame, except that it has lost the focus to it.
    const enterFrame = (): void => {
      if (document.activeElement instanceof HTMLIFrameElement) follow(document.activeElement);
    };
    window.addEventListener('pointerdown', ({ target }) => follow(target), options);
    window.addEventListener('focusin', ({ target }) => follow(target), options);
    window.addEventListener('click', enterFromTab, options);
    // Copy is enabled by text that a drag has selected.
    window.addEventListener('pointerup', () => getSelection()?.isCollapsed || editor.actionChanges.emit(), options);
    window.addEventListener('focusout', leaveField, options);
    window.addEventListener('blur', enterFrame, { signal: listening.signal });
    const unsubscribe = drops.subscribe((zone) => focusPanel(editor, panelOf(zone) ?? focus.place.panel));
    return () => {
      listening.abort();
      unsubscribe();
    };
  }, [editor]);
}
