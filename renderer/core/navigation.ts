import { hasSuffix, PREFAB_SUFFIX, rooted, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import { mayBeText } from '@diorama/engine/base/plain-text';
import type { Problem } from '@diorama/engine/base/problem';
import { componentAddress } from '@diorama/engine/document/model/ids';
import type { Field } from '@diorama/engine/document/schema/fields';
import type { ComponentType } from '@diorama/engine/document/schema/schema';
import { FOLLOWED_SUFFIXES } from '@diorama/engine/import/update/status';
import { documentViewOf } from './contribution-points';
import type { Editor } from './editor';
import { select, selectedItems } from './selection';

/** A field that takes any JSON says nothing about what such a file is. */
export const takesKindOf = (field: Field, path: string): boolean =>
  field.kind === 'asset' &&
  hasSuffix(
    path,
    field.accepts.filter((suffix) => suffix !== '.json'),
  );

export function fileIcon(editor: Editor, path: string): string {
  if (hasSuffix(path, [SCENE_SUFFIX, PREFAB_SUFFIX]))
    return hasSuffix(path, [PREFAB_SUFFIX]) ? 'package' : 'clapperboard';
  if (hasSuffix(path, FOLLOWED_SUFFIXES)) return 'images';
  const { registry } = editor.project;
  const user = (): ComponentType | undefined =>
    registry.componentTypes.find(({ fields }) => Object.values(fields).some((field) => takesKindOf(field, path)));
  return registry.fileType(path)?.icon ?? user()?.icon ?? 'file';
}

export function showPanel(editor: Editor, id: string): void {
  editor.requests.emit({ type: 'showPanel', id });
}

export function inspectFile(editor: Editor, path: string): void {
  editor.store.setState({ inspectedFile: path });
}

/** A scene, a damaged file and whatever may be text get a tab. A data file or an asset shows in Properties. */
export function openFile(editor: Editor, path: string): void {
  const kind = editor.project.files.get(path)?.kind;
  if (kind === 'data' || kind === 'asset') {
    const hasView = documentViewOf(editor, path) !== undefined || (kind === 'asset' && mayBeText(path));
    if (hasView) editor.requests.emit({ type: 'openDocument', path });
    inspectFile(editor, path);
    editor.requests.emit({ type: 'showPanel', id: 'properties', leavesFocus: hasView || kind === 'asset' });
  } else if (kind !== undefined) {
    editor.requests.emit({ type: 'openDocument', path });
  }
}

/** Shows a scene, a data file or a damaged one as its JSON. */
export function openAsText(editor: Editor, path: string, line?: number): void {
  editor.revealing = { file: path, line };
  editor.requests.emit({ type: 'openDocument', path, asText: true });
}

/** Shows any file that has text in the code editor, with the caret on a line, and there a part selected. */
export function openInCode(editor: Editor, place: NonNullable<Editor['revealing']>): void {
  const { file: path } = place;
  const kind = editor.project.files.get(path)?.kind;
  const isCode = (kind === 'text' || kind === 'asset') && !documentViewOf(editor, path);
  editor.revealing = place;
  editor.requests.emit({ type: 'openDocument', path, asText: !isCode });
}

/** A component in the open scene that takes its values from this file. */
function userOf(editor: Editor, path: string): string | undefined {
  const { scene } = editor;
  const type = editor.project.registry.componentTypeForFile(path);
  for (const address of (type && scene?.withType(type.name)) ?? []) {
    const user = scene?.get(address)?.components.find(({ record }) => rooted(record.file ?? '') === path);
    if (user) return componentAddress(address, user.key);
  }
  return undefined;
}

/** Takes the user to where a problem can be fixed: its field, or its line. */
export function revealProblem(editor: Editor, problem: Omit<Problem, 'severity' | 'message'>): void {
  const { file, object: id, component: componentId } = problem;
  editor.revealing = problem;
  const user = editor.project.files.get(file)?.kind === 'data' ? userOf(editor, file) : undefined;
  if (user === undefined) openFile(editor, file);
  const object = id === undefined ? undefined : editor.index.scene(file)?.byId(`/${id}`);
  const component = object?.components.find((candidate) => candidate.id === componentId);
  if (object) select(editor, [component ? componentAddress(object.address, component.key) : object.address], file);
  if (user !== undefined) select(editor, [user]);
  if (object || user !== undefined) showPanel(editor, 'properties');
}

export function startRename(editor: Editor): void {
  showPanel(editor, 'outline');
  editor.store.setState({ renaming: selectedItems(editor).at(-1)?.address });
}
