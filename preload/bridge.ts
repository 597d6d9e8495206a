export interface MenuItem {
  /** The id of an editor action. Absent for a separator. */
  action?: string;
  label?: string;
  /** In Electron's accelerator form. It is only shown: the page owns every shortcut. */
  shortcut?: string;
  enabled?: boolean;
  checked?: boolean;
}

export interface Menu {
  label: string;
  items: MenuItem[];
}

/** `window.dioramaShell`: what a page cannot do for itself. It is absent outside Electron. */
export interface ShellBridge {
  /** Null when the user cancels. */
  chooseFolder(options: { title: string; defaultPath: string }): Promise<string | null>;
  chooseSavePath(options: { title: string; defaultPath: string }): Promise<string | null>;
  /** Where a dropped file or folder is on this machine. Empty for one that is on no disk. */
  locationOf(file: File): string;
  setMenus(menus: Menu[]): void;
  /** Returns a function that ends the subscription. */
  onAction(listener: (action: string) => void): () => void;
  /** While anything is unsaved, closing the window asks first. */
  setUnsaved(paths: string[]): void;
  /** The shell calls `save` when the user chooses to save on closing, and stays open unless it resolves to true. */
  onSaveRequest(save: () => Promise<boolean>): () => void;
  /** Likewise when the user chooses not to save. The window closes whatever comes of it. */
  onDiscardRequest(discard: () => Promise<void>): () => void;
}
