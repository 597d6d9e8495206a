/** The path meant by a name typed into a dialog: in `folder` unless it starts with a slash, and with `ending` once. */
export const pathForName = (name: string, folder: string, ending: string): string =>
  (name.startsWith('/') ? '' : folder) + name + (name.endsWith(ending) ? '' : ending);
