// Files of the project that are themselves the source of an import, as an Aseprite file is.
import { ATLAS_SUFFIX } from '@diorama/engine/assets/atlas/format';
import { hasSuffix } from '@diorama/engine/base/paths';
import { asFolder } from '@diorama/engine/import/source';
import { type ImportRecord, recordsIn, sourceLocation } from '@diorama/engine/import/update/record';
import { FOLLOWED_SUFFIXES } from '@diorama/engine/import/update/status';
import type { Editor } from './editor';

/** The project's folder, as a source path. */
export const dirOf = ({ session }: Editor): string =>
  session.project.dir.replaceAll(session.separator, '/').normalize();

export const locationOf = (editor: Editor, path: string): string => asFolder(dirOf(editor)) + path.slice(1);

export const recordOfSource = (editor: Editor, path: string): ImportRecord | undefined =>
  recordsIn(editor.project).find((record) => sourceLocation(record, dirOf(editor)) === locationOf(editor, path));

/** The atlas that an Aseprite file has become, which is what a scene can use. */
export function atlasMadeFrom(editor: Editor, path: string): string | undefined {
  const made = hasSuffix(path, FOLLOWED_SUFFIXES) ? recordOfSource(editor, path)?.files : undefined;
  return made?.find(({ file }) => hasSuffix(file, [ATLAS_SUFFIX]) && editor.project.files.has(file))?.file;
}
