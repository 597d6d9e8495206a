import { isJsonArray, type JsonObject } from '@diorama/engine/base/json';
import { invert, transformPoint } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { fileNameOf, folderOf, GUI_SUFFIX, hasSuffix, PREFAB_SUFFIX, stemOf } from '@diorama/engine/base/paths';
import type { Command } from '@diorama/engine/document/commands/command';
import { allComponentTypes } from '@diorama/engine/document/model/declared-types';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { type ResolvedObject, worldMatrixAt } from '@diorama/engine/document/model/expansion';
import { freeName } from '@diorama/engine/document/model/ids';
import type { Registry } from '@diorama/engine/document/model/registry';
import { type ComponentType, fitsIn } from '@diorama/engine/document/schema/schema';
import type { Anchor } from '../../ui/menu';
import { openPicker } from '../../ui/picker';
import type { Editor } from '../editor';
import { fileIcon, takesKindOf } from '../navigation';
import { select, selectCreated, selectedObjects, targetOf } from '../selection';
import { fittedToProject } from './new-values';

/** The component that shows or runs a file: a reference to it, or the first type with a field that takes it. */
export function componentForFile(registry: Registry, path: string, scenePath: string): JsonObject | undefined {
  const fileType = registry.componentTypeForFile(path);
  if (fileType && fitsIn(fileType, scenePath)) return { file: path };
  for (const { name, fields, valuesWhenDropped } of registry.componentTypes.filter((type) => fitsIn(type, scenePath))) {
    const match = Object.entries(fields).find(([, field]) => takesKindOf(field, path));
    if (match) return { type: name, [match[0]]: path, ...valuesWhenDropped };
  }
  return undefined;
}

/** The object that a file becomes when it is dropped into a scene. */
export function objectForFile(registry: Registry, path: string, scenePath: string): JsonObject | undefined {
  const id = stemOf(path).replaceAll('#', '').trim() || 'object';
  const isTemplate = [path, scenePath].every((each) => hasSuffix(each, [GUI_SUFFIX]));
  if (isTemplate || hasSuffix(path, [PREFAB_SUFFIX])) return { id, prefab: path };
  const component = componentForFile(registry, path, scenePath);
  return component && { id, components: [{ id: component.type ?? id, ...component }] };
}

/** Where a new instance belongs, if the scene has just one object that gathers others. Outside a Y-sort, nothing could walk behind it. */
export function soleGathererOf(scene: ExpandedScene): ResolvedObject | undefined {
  const types = scene.project.registry.componentTypes.filter(({ gathersObjects }) => gathersObjects);
  const [address, ...others] = types.flatMap(({ name }) => [...scene.withType(name)]);
  const object = address === undefined || others.length > 0 ? undefined : scene.get(address);
  return object && !object.scope && !object.values.prefab ? object : undefined;
}

export interface Destination {
  /** An address. */
  parent?: string | null;
  /** An id. */
  before?: string;
  /** In world space. By default, the parent's origin, or else the middle of the viewport. */
  at?: Vec2;
}

export function addObjects(
  editor: Editor,
  label: string,
  objects: JsonObject[],
  { parent = null, before, at }: Destination = {},
): void {
  const { scene } = editor;
  if (!scene) return;
  const viewpoint = editor.viewpoints.get(scene.path);
  const point = at ?? (parent === null && viewpoint ? [viewpoint.x, viewpoint.y] : undefined);
  const inverse = invert(worldMatrixAt(editor.project, scene.path, scene.scene, parent));
  const [x, y] =
    point && inverse ? transformPoint(inverse, point[0], point[1]).map((value) => Math.round(value) + 0) : [0, 0];
  const commands = objects.map(({ id, prefab, ...rest }): Command => {
    const object = {
      id,
      ...(prefab !== undefined && { prefab }),
      ...((x !== 0 || y !== 0) && { position: [x, y, 0] }),
      ...rest,
      ...(isJsonArray(rest.components) && {
        components: rest.components.map((component) =>
          fittedToProject(editor, asAdded(editor.project.registry, component as JsonObject)),
        ),
      }),
    };
    return { op: 'addObjects', objects: [object], parent: parent === null ? null : scene.get(parent)?.id, before };
  });
  selectCreated(editor, editor.edit(label, commands));
}

const asAdded = (registry: Registry, value: JsonObject): JsonObject => ({
  ...registry.componentType(String(value.type))?.valuesWhenAdded,
  ...value,
});

/** A new component as the editor makes it, after those that it needs and that are not among the types `present`. */
function withCompanions(registry: Registry, value: JsonObject, present: readonly unknown[]): JsonObject[] {
  const { addedWith = [] } = registry.componentType(String(value.type)) ?? {};
  const needed = addedWith.filter(({ type }) => !present.includes(type));
  return [...needed.flatMap((each) => withCompanions(registry, each, present)), asAdded(registry, value)];
}

/** Adds to every selected object, or with nothing selected to a new one, in the same undo step. */
function addComponent(editor: Editor, label: string, name: string, value: JsonObject): void {
  const additions = (object: string, present: unknown[] = []): Command[] =>
    withCompanions(editor.project.registry, value, present).map((each) => ({
      op: 'addComponent',
      object,
      value: fittedToProject(editor, each),
    }));
  const owners = selectedObjects(editor);
  if (owners.length > 0) {
    const commands = owners.flatMap((object) =>
      additions(
        targetOf({ object }).object,
        object.components.map(({ type }) => type?.name),
      ),
    );
    selectCreated(editor, editor.edit(label, commands));
    return;
  }
  const { scene } = editor;
  if (!scene) return;
  const { x = 0, y = 0 } = editor.viewpoints.get(scene.path) ?? {};
  const id = freeName(name, (taken) => !!scene.scene.byId(taken) || !!scene.scene.get(taken));
  const commands: Command[] = [
    { op: 'addObjects', objects: [{ id }] },
    { op: 'set', object: id, field: 'position', value: [Math.round(x) + 0, Math.round(y) + 0, 0] },
    ...additions(id),
  ];
  if (editor.edit(label, commands).ok) select(editor, [id]);
}

export function chooseComponent(editor: Editor, anchor?: Anchor): void {
  const items = allComponentTypes(editor.project)
    .filter((type) => fitsIn(type, editor.scene?.path ?? ''))
    .map(({ name, label, icon, doc, category }) => ({
      label,
      icon,
      description: doc,
      group: category,
      run: () => addComponent(editor, `Add ${label}`, name, { type: name }),
    }));
  openPicker({ anchor, placeholder: 'Add component', items });
}

export function chooseComponentFile(editor: Editor, anchor?: Anchor): void {
  const { files, registry } = editor.project;
  const fits = (type: ComponentType | undefined): boolean => !!type && fitsIn(type, editor.scene?.path ?? '');
  const paths = [...files.keys()].filter((path) => fits(registry.componentTypeForFile(path))).sort();
  const items = paths.map((file) => ({
    label: fileNameOf(file),
    icon: fileIcon(editor, file),
    detail: folderOf(file),
    run: () => addComponent(editor, `Add ${fileNameOf(file)}`, stemOf(file), { file }),
  }));
  openPicker({
    anchor,
    placeholder: 'Add component file',
    empty: 'No component files yet. Make one with New in Assets.',
    items,
  });
}
