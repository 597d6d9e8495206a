/** The IPC channels between the preload and the shell. */
export const CHANNELS = {
  chooseFolder: 'diorama:choose-folder',
  chooseSavePath: 'diorama:choose-save-path',
  setMenus: 'diorama:set-menus',
  setUnsaved: 'diorama:set-unsaved',
  saveFinished: 'diorama:save-finished',
  /** The channels from here on go from the shell to the page. */
  action: 'diorama:action',
  saveRequest: 'diorama:save-request',
  discardRequest: 'diorama:discard-request',
} as const;

/** A failure travels as data, since Electron mangles the message of a thrown error. */
export type Choice = { path: string | null } | { error: string };
