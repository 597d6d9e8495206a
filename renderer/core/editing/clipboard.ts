import { isJsonArray, isJsonObject, type JsonObject, own } from '@diorama/engine/base/json';
import type { Command } from '@diorama/engine/document/commands/command';
import { freeComponentId, standaloneRecord } from '@diorama/engine/document/commands/components';
import { writeComponent, writeObject } from '@diorama/engine/document/io/scene-format';
import type { ResolvedComponent } from '@diorama/engine/document/model/expansion';
import { asStored } from '@diorama/engine/document/model/overrides';
import { counted } from '../../ui/format';
import { toast } from '../../ui/toast';
import type { Editor } from '../editor';
import {
  type Item,
  isInsidePrefab,
  selectCreated,
  selectedItems,
  selectedObjects,
  targetOf,
  topmost,
} from '../selection';
import { noteCopy, pastedDependencies } from './pasted-dependencies';
import { deleteSelection } from './scene-edits';
import { lastCopiedText, parseClipboard, writeClipboard } from './system-clipboard';

/** What is cut keeps its key, so that overrides of it hold when it is pasted back. A copy is something new. */
export function copySelection(editor: Editor, isCut = false): void {
  const { scene } = editor;
  if (!scene) return;
  const items = topmost(scene, selectedItems(editor));
  const roots = new Set(items.filter(({ component }) => !component).map(({ object }) => object.record));
  const objects = [...scene.scene.descendants()]
    .filter((record) => roots.has(record))
    .flatMap((root) => [{ ...root, parent: null, under: undefined }, ...scene.scene.descendants(root.key)]);
  const components = items.flatMap(({ component }) =>
    component
      ? [writeComponent({ ...standaloneRecord(editor.project, component), key: isCut ? component.key : component.id })]
      : [],
  );
  writeClipboard(
    objects.length > 0 ? { objects: objects.map((record) => writeObject(scene.scene, record)) } : { components },
  );
  const holders = items.flatMap(({ object, component }) =>
    component
      ? {
          ...object.record,
          values: {},
          overrides: undefined,
          components: [standaloneRecord(editor.project, component)],
        }
      : [],
  );
  noteCopy(lastCopiedText(), scene.path, objects.length > 0 ? objects : holders);
}

/** The clipboard holds objects or components, never both, so of a mixed selection the components stay. */
export function cutSelection(editor: Editor): void {
  const objects = selectedItems(editor).filter(({ component }) => !component);
  copySelection(editor, true);
  deleteSelection(editor, 'Cut', objects.length > 0 ? objects : undefined);
}

/** Objects go beside the selection with their own numbers, and components onto each selected object. */
export function pasteText(editor: Editor, text: string): void {
  const { scene } = editor;
  const { objects, components, values } = parseClipboard(text);
  const owners = selectedObjects(editor);
  if (!scene) return;
  const paste = (commands: Command[]): void => {
    const files = pastedDependencies(editor, text);
    const outcome = editor.edit('Paste', [...files, ...commands]);
    selectCreated(editor, outcome);
    if (outcome.ok && files.length > 0)
      toast('info', `${counted(files.length, 'file')} came along from the other project.`);
  };
  if (isJsonArray(objects)) {
    const beside = owners.filter((object) => !isInsidePrefab(object)).at(-1);
    const parent = beside && scene.parentOf(beside);
    const siblings = scene.childrenOf(parent?.address ?? null);
    const before = beside && scene.get(siblings[siblings.indexOf(beside.address) + 1] ?? '')?.id;
    paste([{ op: 'addObjects', objects: objects as JsonObject[], parent: parent?.id, before }]);
  } else if (isJsonArray(components) && owners.length > 0) {
    const commands = owners.flatMap((object) => {
      const taken = object.components.map(({ id }) => ({ id }));
      return components.filter(isJsonObject).map((component): Command => {
        const id = freeComponentId({ components: taken }, String(component.id));
        taken.push({ id });
        return { op: 'addComponent', object: object.id, value: { ...component, id } };
      });
    });
    paste(commands);
  } else if (isJsonObject(values)) {
    pasteValues(editor, selectedItems(editor), text);
  } else {
    toast(
      'info',
      components ? 'Select an object to paste the component onto.' : 'The clipboard holds no objects or components.',
    );
  }
}

export function copyValues({ type, values }: ResolvedComponent): void {
  const stored = asStored(type?.fields ?? {}, values);
  writeClipboard({ type: type?.name, values: stored });
}

/** Makes each component's values those that were copied, defaults included. Its file, and what lives there, stay. */
export function pasteValues(editor: Editor, items: readonly Item[], text = lastCopiedText()): void {
  const { type: typeName, values } = parseClipboard(text);
  const fitting = items.filter(({ component }) => component?.type && component.type.name === typeName);
  if (!isJsonObject(values) || fitting.length === 0) {
    toast(
      'info',
      typeof typeName === 'string'
        ? `The copied values are those of a ${typeName} component.`
        : 'Copy the values of a component first.',
    );
    return;
  }
  const commands = fitting.flatMap((item) =>
    Object.entries(item.component?.type?.storedFields ?? {})
      .filter(([name, field]) => name !== 'file' && !field.inFile)
      .map(
        ([name, field]): Command => ({
          op: 'set',
          ...targetOf(item),
          field: name,
          value: own(values, name) ?? field.default,
        }),
      ),
  );
  editor.edit('Paste values', commands);
}
