// Where the manual is open. It outlives a project, and the start screen shows it too.
import { create } from 'zustand';
import type { Editor } from './editor';
import { showPanel } from './navigation';

export const MANUAL_PANEL = 'manual';

/** A link as a page would write it, like `sprites.md#atlases`; the guide to a component type; or the search field. */
export type ManualRequest = { link: string } | { componentType: string } | { search: true };

/** The pages are loaded only when the manual is shown, so a request waits here until then. */
export const useManualRequest = create<{ request?: ManualRequest }>(() => ({}));

export function openManual(editor: Editor, request: ManualRequest): void {
  useManualRequest.setState({ request });
  showPanel(editor, MANUAL_PANEL);
}
