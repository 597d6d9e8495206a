import type { Anchor } from '../ui/menu';
import type { Editor } from './editor';

/** Something that the user can ask for by name: from a menu, a shortcut, a button or the palette. */
export interface Action {
  id: string;
  label: string;
  icon?: string;
  /** Like `Mod+Shift+Z`, where Mod is Control, or Command on a Mac. The first is the one shown. */
  shortcuts?: string[];
  /** Its shortcut acts even while a text field has the focus. */
  worksInFields?: boolean;
  /** It changes the scene, so its shortcut acts only while the scene has the focus. */
  editsScene?: boolean;
  /** The browser's own event for this shortcut runs it, since only that event can read the clipboard. */
  nativeShortcut?: string;
  /** A fuller label for menus and tooltips, such as "Undo Move". */
  describe?(editor: Editor): string;
  isEnabled?(editor: Editor): boolean;
  isChecked?(editor: Editor): boolean;
  /** `anchor` is where the user asked, for an action that opens a popup. */
  run(editor: Editor, anchor?: Anchor): unknown;
}
