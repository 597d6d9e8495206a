import { Emitter } from '@diorama/engine/base/emitter';
import type { StoreApi } from 'zustand';
import type { EditorState } from './store';

/** Absent or false while the scope cannot do it, which disables the action. */
type Edit = (() => unknown) | false | undefined;

/** What the actions of the Edit menu do in one scope. */
export interface Edits {
  cut?: Edit;
  copy?: Edit;
  /** Gets the clipboard's text. */
  paste?: ((text: string) => unknown) | false;
  rename?: Edit;
  duplicate?: Edit;
  delete?: Edit;
  selectAll?: Edit;
  deselect?: Edit;
  /** These three replace what the editor does otherwise: go through `history`, and search the scene. */
  undo?: Edit;
  redo?: Edit;
  search?: Edit;
}

/** A panel, or a part of one, with a selection of its own. */
export interface Scope {
  /** Called whenever an action is listed or run, so it sees the selection of that moment. */
  edits?(): Edits;
  /** What Find in Project starts with. */
  selectedText?(): string | undefined;
  /** The document whose undo list it works in. A part has its panel's. Without one, Undo reaches only edits made here. */
  history?: string;
  /** Its selection is the scene's, so the keys of scene commands, such as H to hide, act in it. */
  isScene?: boolean;
}

/** Where the keys go. */
export interface FocusPlace {
  /** The id of a panel of the dock. */
  panel: string;
  /** An element in that panel which has a scope of its own. */
  part?: Element;
  /** The text field that has the caret, or had it before a menu opened. */
  field?: HTMLInputElement | HTMLTextAreaElement;
}

/** Knows which scope has the focus. Menus, the palette and dialogs take the browser's focus, and leave this as it is. */
export class Focus {
  /** Fires when the focus moves, and when the focused scope may be able to do something else. */
  readonly changes = new Emitter();
  place: FocusPlace = { panel: '' };
  private readonly store: StoreApi<EditorState>;
  /** By panel id, or by the element of a part. */
  private readonly scopes = new Map<string | Element, Scope>();
  /** By panel id: the document that was last edited from it. It holds until the panel's own `history` changes. */
  private readonly edited = new Map<string, string>();

  constructor(store: StoreApi<EditorState>) {
    this.store = store;
  }

  /** A part that has left the page can do nothing: the keys were meant for it, and not for the panel around it. */
  get scope(): Scope {
    return this.scopes.get(this.place.part ?? this.place.panel) ?? {};
  }

  /** The document that Undo acts on, if any. */
  get history(): string | undefined {
    return this.edited.get(this.place.panel) ?? this.scopes.get(this.place.panel)?.history;
  }

  hasScope(element: Element): boolean {
    return this.scopes.has(element);
  }

  setScope(owner: string | Element, scope: Scope | undefined): void {
    if (typeof owner === 'string' && scope?.history !== this.scopes.get(owner)?.history) this.edited.delete(owner);
    if (scope) this.scopes.set(owner, scope);
    else this.scopes.delete(owner);
    if (owner === this.place.panel || owner === this.place.part) this.announce();
  }

  moveTo(place: FocusPlace): void {
    const { panel, part, field } = this.place;
    // Turning to a panel that has an undo list is turning to that list.
    const isTurning = this.scopes.get(place.panel)?.history !== undefined && this.edited.delete(place.panel);
    this.place = place;
    if (isTurning || place.panel !== panel || place.part !== part || place.field !== field) this.announce();
  }

  /** An edit is within reach of Undo right after it is made, wherever the focus is. */
  noteEdit(path: string): void {
    if (path === this.history) return;
    this.edited.set(this.place.panel, path);
    this.announce();
  }

  private announce(): void {
    const { history } = this;
    if (history !== undefined && history !== this.store.getState().undoTarget)
      this.store.setState({ undoTarget: history });
    this.changes.emit();
  }
}
